"""The refusals of a request that the parts at hand, or a career's limits, cannot meet."""

from collections.abc import Collection

from server.astro.refusal import RefusalError


class PartsFallShortError(RefusalError):
    """`advice` replaces its hint with what would make the request possible."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message, "Ask for less.")


class OverLimitsError(RefusalError):
    def __init__(self, reasons: str, limits: Collection[str]) -> None:
        """`limits` are the codes of those that the nearest design breaks."""
        super().__init__(
            "over_career_limit",
            f"No design fits this save's funds and buildings. The nearest: {reasons}",
            "Ask for less payload, crew or margin, or a nearer goal. ksp_status gives the limits.",
        )
        self.limits = limits
