"""The refusal of a request that the parts at hand cannot meet."""

from server.astro.refusal import RefusalError


class PartsFallShortError(RefusalError):
    """`advice` replaces its hint with what would make the request possible."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message, "Ask for less.")
