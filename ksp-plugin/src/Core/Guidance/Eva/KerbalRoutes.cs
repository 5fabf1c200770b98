using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Guidance.Eva.Phases;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>
/// The phases that take a kerbal from wherever they are to somewhere else. Each is chosen when the one before it has
/// ended, from what is then seen, so any route may be begun afresh at any moment.
/// </summary>
public sealed class KerbalRoutes(Spacewalker walker)
{
    // m/s². In weaker gravity a kerbal's boots hardly grip, and flying costs next to nothing.
    private const double WeakGravity = 1;

    // Metres from a place on the rungs within which the kerbal is on those rungs.
    private const double OnThem = 0.6;

    // Metres up to which a kerbal flies from one vessel to another rather than land between.
    private const double LongestHop = 15;

    private KerbalState Kerbal => walker.Kerbal;
    private bool IsOnLadder => Kerbal.Stance == Stance.OnLadder;

    /// <summary>A ladder that reaches the ground is the way to go.</summary>
    public bool PrefersLadder => !walker.CanFly || walker.Gravity > WeakGravity;

    public IEnumerable<KerbalPhase> UntilReady()
    {
        if (Kerbal.IsReady) yield break;
        yield return new KeyPress(walker, "coming_out", key: null, () => Kerbal.IsReady);
    }

    public bool IsOn(Neighbor vessel, Rungs rungs) =>
        IsOnLadder && walker.Held == vessel && rungs.DistanceTo(walker.Within(vessel)) < OnThem;

    /// <summary>Ends standing on the ground, or swimming.</summary>
    public IEnumerable<KerbalPhase> ToGround()
    {
        if (walker is { Held: { } vessel, HeldRungs: { } rungs })
        {
            var way = PrefersLadder ? vessel.WayUpTo(rungs.Hatch) : null;
            if (way is not null || !walker.CanFly)
            {
                vessel.ExtendLadders();
                var foot = way is null ? rungs.Places.Count - 1 : rungs.NearestTo(way.Foot);
                yield return new Climb(walker, vessel, rungs, foot);
            }
        }

        foreach (var phase in OffLadder()) yield return phase;

        var isHigh = walker.State.HeightAboveGround > 2 * KerbalFigures.HalfHeight;
        if (Kerbal.Stance == Stance.Floating && walker.CanFly && isHigh)
        {
            foreach (var phase in Clear(flies: true)) yield return phase;
        }

        foreach (var phase in OrFail(new Alight(walker), "the ground")) yield return phase;
    }

    /// <summary>Out of the zone of any vessel that the kerbal is in.</summary>
    public IEnumerable<KerbalPhase> Clear(bool flies)
    {
        foreach (var phase in OffLadder()) yield return phase;
        if (walker.Neighbors.Find(each => !each.IsGone && each.Zone.Holds(walker.Within(each))) is not { } vessel)
            yield break;

        var here = walker.Within(vessel);
        var gate = Waypoint.Along(vessel, vessel.Zone.Gate(here, isLevel: !flies) ?? vessel.Zone.Outside(here));
        KerbalPhase leaving = flies ? new JetpackFlight(walker, gate) : new Walk(walker, gate);
        foreach (var phase in OrFail(leaving, $"open space beside {vessel.Name}")) yield return phase;
    }

    /// <summary>From anywhere on the surface, on foot, round whatever stands between.</summary>
    public IEnumerable<KerbalPhase> WalkTo(Waypoint goal, string place) =>
        ToGround().Concat(Clear(flies: false)).Concat(OrFail(new Walk(walker, goal), place));

    /// <summary>Ends on the rungs, unless the game does not offer them.</summary>
    public IEnumerable<KerbalPhase> OntoRungs(Neighbor vessel, WayUp way)
    {
        vessel.ExtendLadders();
        foreach (var phase in WalkTo(Waypoint.Round(vessel, way.Gate), vessel.Name)) yield return phase;

        bool CanGrab() => Kerbal.CanGrab && way.Rungs.DistanceTo(walker.Within(vessel)) < OnThem;
        yield return new Walk(walker, Waypoint.Along(vessel, way.Spot)) { Until = CanGrab };

        // The rungs may be nearer the hull than they were thought to be.
        var beyond = way.Spot + (way.Spot - way.Gate).Unit * (2 * KerbalFigures.StandOff);
        if (!Kerbal.CanGrab)
            yield return new Walk(walker, Waypoint.Along(vessel, beyond)) { Until = () => Kerbal.CanGrab };
        if (Kerbal.CanGrab) yield return new KeyPress(walker, "grabbing", eva => eva.Grab(), () => IsOnLadder);
    }

    /// <summary>By jetpack to a point beside a vessel, along the clear line from its gate.</summary>
    /// <param name="isThere">Ends it early.</param>
    public IEnumerable<KerbalPhase> FlyTo(Neighbor vessel, Vec3 point, Func<bool> isThere)
    {
        var gate = vessel.Zone.Gate(point, isLevel: false) ?? vessel.Zone.Outside(point);
        var toGate = Waypoint.Round(vessel, gate);
        if (!IsInSight(vessel, point))
        {
            var walks = walker.IsOnSurface && (Kerbal.IsOnFoot || DistanceTo(toGate) > LongestHop);
            var approach = walks ? WalkTo(toGate, vessel.Name) : Clear(flies: true);
            foreach (var phase in approach) yield return phase;
            foreach (var phase in OrFail(new JetpackFlight(walker, toGate), vessel.Name)) yield return phase;
        }

        foreach (var phase in OffLadder()) yield return phase;
        var last = new JetpackFlight(walker, Waypoint.Along(vessel, point)) { Until = isThere };
        foreach (var phase in OrFail(last, vessel.Name)) yield return phase;
    }

    /// <exception cref="GuidanceFailure">The phase has got stuck.</exception>
    public IEnumerable<KerbalPhase> OrFail(KerbalPhase phase, string place)
    {
        yield return phase;
        if (!phase.IsStuck) yield break;

        throw new GuidanceFailure(
            FailureCause.Obstructed,
            $"{Kerbal.Name} is stuck on the way to {place}, in phase {phase.Name}.",
            "Try again, since the way is then planned afresh. If it recurs, ask the player to take over.");
    }

    private IEnumerable<KerbalPhase> OffLadder()
    {
        if (!IsOnLadder) yield break;

        var lettingGo = new KeyPress(walker, "letting_go", eva => eva.LetGo(), () => !IsOnLadder);
        foreach (var phase in OrFail(lettingGo, "open space")) yield return phase;
    }

    private double DistanceTo(Waypoint goal) => walker.Flat(goal.Position() - walker.State.Position).Length;

    /// <summary>The kerbal is by that vessel already, with nothing between.</summary>
    private bool IsInSight(Neighbor vessel, Vec3 point)
    {
        var here = walker.Within(vessel);
        var way = point - here;
        var reach = way.Unit * KerbalFigures.StandOff;
        if (way.Length < 2 * KerbalFigures.StandOff) return true;
        return vessel.Zone.Holds(here) && vessel.Clearance.IsClear(here + reach, point - reach, KeepOutZone.Berth);
    }
}
