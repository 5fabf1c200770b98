"""One mission's share of a history in which several took turns."""

from dataclasses import replace
from itertools import groupby

from server.grader.history import Timeline
from server.grader.reports import Report


def share_of(timeline: Timeline, report: Report) -> Timeline:
    """Every vessel is still there, but nothing is flown or spent in the turns of other missions.

    A turn lasts from one visit to the space centre to the next. It is the mission's if it flies a vessel that the
    report names.
    """
    own = {step["vessel_id"] for step in report["steps"] if step.get("vessel_id")}
    share = []
    for _, moments in groupby(timeline, key=lambda moment: moment.active is None):
        turn = list(moments)
        is_own = any(moment.active in own for moment in turn)
        share += turn if is_own else [replace(moment, active=None, delta_v=0) for moment in turn]
    return share
