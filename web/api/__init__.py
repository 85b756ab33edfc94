"""The JSON API. Each module's `router` comes from `web.structs.api_router`."""
