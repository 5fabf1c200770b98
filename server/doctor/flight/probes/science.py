"""The probes of experiments. Each makes a crew report, and throws it away."""

from collections.abc import Iterator

from server.doctor.finding import Finding
from server.doctor.flight.crafts import POD
from server.doctor.flight.flight import Flight
from server.doctor.flight.gauge import fact
from server.mission.outing import work
from server.wire.controls import SetWarp
from server.wire.science import ResetInstruments, RunExperiments

ON_THE_PAD = "crewReport@KerbinSrfLandedLaunchPad"


def on_pad(flight: Flight) -> Iterator[Finding]:
    biome = flight.pilot.state().biome
    subject = _report(flight)
    yield fact("science", subject is not None, "A crew report was made.", "No crew report was made.").about(
        "quiet_experiment"
    )
    is_right = (biome, subject) == ("LaunchPad", ON_THE_PAD)
    yield fact("science", is_right, f"The pad's biome is {biome}, and the report's subject {subject}.").about(
        "site_biome"
    )


def under_warp(flight: Flight) -> Iterator[Finding]:
    flight.pilot.act(SetWarp(rate_index=1, mode="rails"))
    subject = _report(flight)
    flight.pilot.act(SetWarp(rate_index=0))
    seen, wrong = "A crew report was made under warp.", "No crew report was made under warp."
    yield fact("science", subject is not None, seen, wrong).about("science_in_warp")


def _report(flight: Flight) -> str | None:
    """Its subject."""
    rows = work(flight.pilot, RunExperiments(part_id=POD)).subjects
    if rows:
        work(flight.pilot, ResetInstruments(part_id=POD))
    return rows[0].id if rows else None
