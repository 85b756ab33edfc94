"""API routes that take and give msgspec structs, and their OpenAPI description.

    router = api_router("things")

    @router.post("/things", status_code=201)
    async def add_thing(club: TheClub, thing: NewThing) -> Thing: ...

The return annotation is the answer's schema. A parameter annotated with a struct is the JSON body.
"""

import inspect
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute, iter_route_contexts
from msgspec import Struct

from domain.errors import Malformed

JSON = "application/json"

_FILE = {"schema": {"type": "string", "format": "binary"}}
# The `openapi_extra` of a route that reads its body as it comes.
TAKES_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": _FILE}}}


class Error(Struct, frozen=True):
    """`code` is stable. `message` is for people, in the language of the request."""

    code: str
    message: str


def api_router(tag: str) -> APIRouter:
    return APIRouter(prefix="/api", tags=[tag], route_class=StructRoute)


def gives(media_type: str) -> dict[str, Any]:
    """The options of a route that answers with a file."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: _FILE}}}}


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type=JSON)


class StructRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        signature = inspect.signature(endpoint)
        self.answer_type = signature.return_annotation
        self.body_type: type[Struct] | None = None
        parameters = []
        for parameter in signature.parameters.values():
            wanted = parameter.annotation
            if isinstance(wanted, type) and issubclass(wanted, Struct):
                self.body_type = wanted
                parameter = parameter.replace(annotation=Annotated[wanted, Depends(_body(wanted))])
            parameters.append(parameter)
        encoding: Any = _encoding(endpoint, options.get("status_code") or 200)
        encoding.__signature__ = inspect.Signature(parameters, return_annotation=Response)
        encoding.__name__, encoding.__doc__ = endpoint.__name__, endpoint.__doc__
        super().__init__(path, encoding, **options)


def describe(app: FastAPI) -> dict[str, Any]:
    """FastAPI describes the paths and parameters, and msgspec the bodies."""
    document = get_openapi(title="sandayi", version=version("sandayi"), routes=app.routes)
    bodies: list[tuple[dict[str, Any], Any]] = []
    for context in iter_route_contexts(app.routes):
        route = context.original_route
        if not isinstance(route, StructRoute):
            continue
        for method in route.methods or ():
            operation = document["paths"][route.path_format][method.lower()]
            responses = operation["responses"]
            responses.pop("422", None)
            responses["4XX"] = {"description": "Refused. Nothing has changed."}
            bodies.append((responses["4XX"], Error))
            if route.answer_type not in (None, Response):
                bodies.append((responses[str(route.status_code or 200)], route.answer_type))
            if route.body_type:
                operation["requestBody"] = {"required": True}
                bodies.append((operation["requestBody"], route.body_type))
    schemas, components = msgspec.json.schema_components(
        [kind for _, kind in bodies], ref_template="#/components/schemas/{name}"
    )
    for (body, _), schema in zip(bodies, schemas, strict=True):
        body["content"] = {JSON: {"schema": schema}}
    known = document.setdefault("components", {}).setdefault("schemas", {})
    for unused in ("HTTPValidationError", "ValidationError"):
        known.pop(unused, None)
    known.update(components)
    return document


def _body(wanted: type[Struct]) -> Callable[..., Any]:
    async def decode(request: Request) -> Struct:
        try:
            return msgspec.json.decode(await request.body(), type=wanted)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Malformed("bad_body", detail=str(error)[:200]) from None

    return decode


def _encoding(handler: Callable[..., Any], status: int) -> Callable[..., Any]:
    async def endpoint(**arguments: Any) -> Response:
        if inspect.iscoroutinefunction(handler):
            answer = await handler(**arguments)
        else:
            answer = await run_in_threadpool(lambda: handler(**arguments))
        if isinstance(answer, Response):
            return answer
        return Response(status_code=204) if status == 204 else json_response(answer, status)

    return endpoint
