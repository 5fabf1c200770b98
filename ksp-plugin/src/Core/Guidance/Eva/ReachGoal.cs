using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance.Eva.Phases;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>
/// To get within reach of a part: on the rungs if they pass it, else by jetpack, else on foot. With no part, to get to
/// the vessel's side.
/// </summary>
/// <param name="Reach">Metres from the part's origin.</param>
public sealed record ReachGoal(Spacewalker Walker, Neighbor Vessel, CraftPart? Part, double Reach) : EvaGoal(Walker)
{
    // Metres by which the point that is made for is nearer than it need be.
    private const double Slack = 0.2;

    // The share of the propellant that must be left for a flight to a part. The rest is for getting back.
    private const double LeastFuel = 0.4;

    // m/s against the vessel at which a kerbal is left floating.
    private const double Adrift = 0.01;

    private const int Bearings = 12;

    // The share of the reach by which a point to fly to may be above or below the part.
    private static readonly double[] Rises = [0, 0.5, -0.5, 0.9];

    public static ReachGoal Read(Spacewalker walker, VesselSummary target, FlyKerbal request)
    {
        var vessel = walker.Require(target);
        var part = request.PartId is { } id ? new PartLookup(vessel.Craft).Require(id) : null;
        var goal = new ReachGoal(walker, vessel, part, request.Reach);
        if (part is null)
        {
            RequirePack(walker);
            RequireWayBack(walker);
        }
        else if (goal.WayTo(part) is null)
        {
            throw new CommandException(
                ErrorCode.Unreachable,
                Invariant($"{walker.Kerbal.Name} cannot get within {request.Reach} m of {part.Id}."),
                "If the jetpack is low, board to fill it. In the editor, put the part beside the hatch or the ladder.");
        }

        return goal;
    }

    public override string Outcome(VesselState state) => $"{Kerbal} has been to {Part?.Id ?? Vessel.Name}.";

    protected override IEnumerable<KerbalPhase> Route()
    {
        var way = Part is null ? ToSide() : WayTo(Part) ?? throw OutOfReach();
        foreach (var phase in way) yield return phase;
    }

    /// <summary>Null if there is none. Nothing is done until it is unfolded.</summary>
    private IEnumerable<KerbalPhase>? WayTo(CraftPart part)
    {
        var isSettled = Walker.Kerbal.Stance != Stance.Floating;
        if (isSettled && IsInReach(part)) return [];

        bool Passes(Rungs rungs) => rungs.DistanceTo(part.Position) < Reach - Slack;
        foreach (var rungs in Vessel.Hatches.Select(Vessel.RungsOf).Where(Passes))
        {
            if (Routes.IsOn(Vessel, rungs)) return ByRungs(part, rungs, way: null);
            if (Routes.PrefersLadder && Vessel.WayUpTo(rungs.Hatch) is { } way) return ByRungs(part, rungs, way);
        }

        var mayFly = Walker.CanFly && Walker.Kerbal.Fuel >= LeastFuel;
        if (mayFly && PointBeside(part, isOnFoot: false) is { } inAir) return ByJetpack(inAir);

        var mayWalk = Vessel.Zone.Up is not null && Vessel.Hatches.Exists(hatch => Vessel.WayUpTo(hatch) is not null);
        return mayWalk && PointBeside(part, isOnFoot: true) is { } onGround ? OnFoot(part, onGround) : null;
    }

    private bool IsInReach(CraftPart part) => (Walker.Within(Vessel) - part.Position).Length <= Reach;

    /// <summary>Of the points round a part that have a clear way in, the nearest to the kerbal.</summary>
    private Vec3? PointBeside(CraftPart part, bool isOnFoot)
    {
        var zone = Vessel.Zone;
        var axis = zone.Up ?? Vec3.UnitY;
        var radius = Reach - Slack;
        var center = isOnFoot ? zone.Standing(part.Position) : part.Position;
        var here = Walker.Within(Vessel);
        var points =
            from rise in isOnFoot ? [(center - part.Position).Dot(axis) / radius] : Rises
            where Math.Abs(rise) < 1
            from bearing in Enumerable.Range(0, Bearings)
            let outward = Quat.AxisAngle(axis, Scalar.Turn * bearing / Bearings) * axis.AnyPerpendicular
            let point = part.Position + (outward * Math.Sqrt(1 - rise * rise) + axis * rise) * radius
            where (point - zone.Standing(point)).Dot(axis) > -Slack
            where Vessel.Clearance.IsClear(point, KeepOutZone.Berth)
            orderby (point - here).LengthSquared
            select (Vec3?)point;
        return points.FirstOrDefault(point => zone.Gate(point!.Value, isOnFoot) is not null);
    }

    private IEnumerable<KerbalPhase> ByRungs(CraftPart part, Rungs rungs, WayUp? way)
    {
        Vessel.ExtendLadders();
        foreach (var phase in way is null ? [] : Routes.OntoRungs(Vessel, way)) yield return phase;
        yield return new Climb(Walker, Vessel, rungs, rungs.NearestTo(part.Position));
        if (!IsInReach(part)) throw OutOfReach();
    }

    private IEnumerable<KerbalPhase> OnFoot(CraftPart part, Vec3 point)
    {
        var gate = Waypoint.Round(Vessel, Vessel.Zone.Gate(point, isLevel: true)!.Value);
        foreach (var phase in Routes.WalkTo(gate, Vessel.Name)) yield return phase;
        yield return new Walk(Walker, Waypoint.Along(Vessel, point));
        yield return new Alight(Walker);
        if (!IsInReach(part)) throw OutOfReach();
    }

    private IEnumerable<KerbalPhase> ByJetpack(Vec3 point)
    {
        foreach (var phase in Routes.FlyTo(Vessel, point, () => false)) yield return phase;

        var there = Waypoint.Along(Vessel, point);
        yield return Walker.IsOnSurface
            ? new Hover(Walker, there)
            : new JetpackFlight(Walker, there) { EndSpeed = Adrift };
        foreach (var phase in Walker.IsOnSurface ? Routes.ToGround() : []) yield return phase;
    }

    private IEnumerable<KerbalPhase> ToSide()
    {
        var front = Vessel.Hatches.FirstOrDefault()?.Hold ?? Vessel.Zone.Center;
        var side = Waypoint.Round(Vessel, Vessel.Zone.Outside(front));
        if (Walker.IsOnSurface) return Routes.WalkTo(side, Vessel.Name).Append(new Alight(Walker));

        var flight = new JetpackFlight(Walker, side);
        return Routes.Clear(flies: true)
            .Concat(Routes.OrFail(flight, Vessel.Name))
            .Append(new JetpackFlight(Walker, side) { EndSpeed = Adrift });
    }

    private GuidanceFailure OutOfReach() => new(
        FailureCause.Unreachable,
        $"{Kerbal} could not get within reach of {Part?.Id}.",
        "Board, or ask the player to take the kerbal there.");
}
