using KspMcp.Core.Orbits;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Career;

/// <summary>Looks at the vessel that is flown, and reports what it has done.</summary>
internal sealed class FeatWatch(Programme programme)
{
    // Metres above the ground.
    private const double HighestHop = 500;

    private static readonly (Feat Visit, Feat Return)[] Returns =
    [
        (Feat.Flyby, Feat.FlybyReturn),
        (Feat.Orbit, Feat.OrbitReturn),
        (Feat.Landing, Feat.LandingReturn),
        (Feat.Splashdown, Feat.LandingReturn),
    ];

    private (SimVessel Vessel, Body Body)? last;

    public void Look(Fleet fleet, IReadOnlyList<Body> bodies)
    {
        if (fleet.Active is not { IsDebris: false, Plaque: null } vessel) return;
        if (vessel.Walker is { } walker && FeatOutside(walker, vessel.Dynamics) is { } deed)
            programme.Report(deed, vessel);

        // A hop by jetpack is no flight.
        if (vessel.Walker is not null && vessel.Dynamics.Systems.HeightAboveGround < HighestHop) return;

        var dynamics = vessel.Dynamics;
        var body = dynamics.Planet;
        var isHome = dynamics.Around.World.SpaceCenter is not null;
        if (last is var (before, left) && before == vessel && left.Parent == body)
            programme.Report(Feat.Escape, vessel, left);
        last = (vessel, body);

        if (!isHome) programme.Report(Feat.Flyby, vessel);
        if (FeatOf(vessel) is { } feat) programme.Report(feat, vessel);
        if (dynamics.Situation == Situation.Orbiting) LookForOthers(fleet, vessel);
        if (isHome && vessel.Kind != VesselKind.Kerbal) MeasureRecords(vessel);
        if (isHome && dynamics.IsStanding) ReportReturns(vessel, bodies);
    }

    private static Feat? FeatOutside(Eva.Walker walker, Dynamics kerbal)
    {
        if (walker.Stance is Stance.Standing or Stance.Swimming) return Feat.SurfaceEva;

        var isInSpace = kerbal.Around.Air.Density <= 0 && kerbal.Systems.HeightAboveGround >= HighestHop;
        return isInSpace ? Feat.Spacewalk : null;
    }

    private Feat? FeatOf(SimVessel vessel) => vessel.Dynamics.Situation switch
    {
        Situation.Flying => Feat.Flight,
        Situation.SubOrbital => Feat.Suborbit,
        Situation.Orbiting => Feat.Orbit,
        Situation.Landed when HasComeDown(vessel) => Feat.Landing,
        Situation.Splashed when HasComeDown(vessel) => Feat.Splashdown,
        _ => null,
    };

    private bool HasComeDown(SimVessel vessel)
    {
        var log = programme.Logbook.Of(vessel);
        var body = vessel.Dynamics.Planet.Name;
        return vessel.Dynamics.IsStanding && (log.Has(Feat.Flight, body) || log.Has(Feat.Suborbit, body));
    }

    private void LookForOthers(Fleet fleet, SimVessel vessel)
    {
        var launch = programme.Logbook.Of(vessel).Launch;
        var near = fleet.Vessels.Where(other => fleet.IsNear(other) && !other.IsDebris);
        var strangers = near.Where(other => other.Kind != VesselKind.Kerbal && vessel.Kind != VesselKind.Kerbal);
        if (strangers.Any(other => programme.Logbook.Of(other).Launch != launch))
            programme.Report(Feat.Rendezvous, vessel);
    }

    private void MeasureRecords(SimVessel vessel)
    {
        var dynamics = vessel.Dynamics;
        if (dynamics.Situation == Situation.Prelaunch) return;
        var milestones = programme.Milestones;
        programme.Report(Feat.FirstLaunch, vessel);
        if (dynamics.Altitude > dynamics.Planet.Atmosphere?.Depth) programme.Report(Feat.ReachSpace, vessel);
        milestones.Measure(RecordKind.Altitude, dynamics.Altitude);
        milestones.Measure(RecordKind.Speed, dynamics.Systems.Airspeed.Length);
        if (dynamics.Situation != Situation.Landed) return;
        milestones.Measure(RecordKind.Distance, Refund.DistanceFrom(dynamics.Around.World.SpaceCenter!.Pad, dynamics));
    }

    /// <summary>A crew that has changed ships brings its own past home.</summary>
    private void ReportReturns(SimVessel vessel, IReadOnlyList<Body> bodies)
    {
        var logs = vessel.Crew.Select(programme.Logbook.Of).Append(programme.Logbook.Of(vessel)).ToList();
        foreach (var body in bodies)
        {
            foreach (var (visit, back) in Returns)
            {
                var counts = body != vessel.Dynamics.Planet || visit == Feat.Orbit;
                if (counts && logs.Exists(log => log.Has(visit, body.Name))) programme.Report(back, vessel, body);
            }
        }
    }
}
