"""Errors are codes with parameters. Only the site and the command line put them into words."""

Parameter = str | int


class Problem(Exception):
    def __init__(self, code: str, /, **parameters: Parameter) -> None:
        super().__init__(code, parameters)
        self.code = code
        self.parameters = parameters


class Refused(Problem):
    """A well-formed command that the rules do not allow now. Nothing has changed."""


class Malformed(Problem):
    """Input that cannot be read as what it should be."""
