using KspMcp.Core.Errors;
using KspMcp.Core.Guidance.Eva.Phases;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>To get into a vessel: by its ladder, or by jetpack if there is none or the climb fails.</summary>
public sealed record BoardGoal(Spacewalker Walker, Doorway Door) : EvaGoal(Walker)
{
    private bool isAboard;

    private Neighbor Vessel => Door.Vessel;
    private bool IsAtHatch => Walker.Kerbal.AtHatch == (Vessel.Id, Door.CabinId);

    /// <param name="cabinId">Whose hatch to prefer to the nearest.</param>
    public static BoardGoal Read(Spacewalker walker, VesselSummary target, string? cabinId = null)
    {
        var vessel = walker.Require(target);
        if (walker.IsOnSurface != vessel.Zone.Up.HasValue)
            throw Refusal($"Only one of {walker.Kerbal.Name} and {vessel.Name} is on the ground.", "Board another.");

        var routes = new KerbalRoutes(walker);
        var doors = Doorway.For(walker.Kerbal.Name, vessel);
        bool IsAtHand(Doorway door) =>
            routes.IsOn(vessel, vessel.RungsOf(door.Hatch)) || walker.Kerbal.AtHatch == (vessel.Id, door.CabinId);
        bool CanBeReached(Doorway door) => walker.CanFly || vessel.WayUpTo(door.Hatch) is not null;
        var chosen = doors.Find(door => door.CabinId == cabinId && CanBeReached(door))
            ?? doors.Find(IsAtHand)
            ?? doors.Find(CanBeReached);
        return new BoardGoal(walker, chosen ?? throw OutOfReach(walker, vessel));
    }

    public override bool IsMetByDocking(IFleet fleet, IVessel? joined) => isAboard = joined?.Id == Vessel.Id;

    public override string Outcome(VesselState state) => $"{Kerbal} is aboard {Vessel.Name}.";

    public override GoalStatus Report() =>
        new() { Eva = new EvaStatus { Kerbal = Kerbal, Aboard = isAboard ? Vessel.Id : null } };

    protected override IEnumerable<KerbalPhase> Route()
    {
        Door.MakeRoomFor(Kerbal);
        foreach (var phase in ByLadder()) yield return phase;
        if (!IsAtHatch && Walker.CanFly)
        {
            foreach (var phase in Routes.FlyTo(Vessel, Door.Hatch.Hold, () => IsAtHatch)) yield return phase;

            var onSkin = Waypoint.Along(Vessel, Door.Hatch.Point);
            if (!IsAtHatch) yield return new JetpackFlight(Walker, onSkin) { Until = () => IsAtHatch };
        }

        if (!IsAtHatch) throw NotOffered();

        // Once the kerbal is in, the run ends from outside.
        yield return new KeyPress(Walker, "boarding", eva => eva.Board(), () => false) { Beside = Vessel };
        throw new GuidanceFailure(
            FailureCause.Obstructed,
            $"The game did not let {Kerbal} into {Door.CabinId}.",
            "Ask the player whether a dialog is open, and board again.");
    }

    private static CommandException OutOfReach(Spacewalker walker, Neighbor vessel) => new(
        ErrorCode.NoWayBack,
        $"{walker.Kerbal.Name} cannot fly here, and no ladder within reach leads to a hatch of {vessel.Name}.",
        "On Kerbin, recover the kerbal with ksp_flight_recover. Elsewhere, send a vessel that can be reached.");

    private IEnumerable<KerbalPhase> ByLadder()
    {
        var rungs = Vessel.RungsOf(Door.Hatch);
        var isOnTheWay = IsAtHatch || Routes.IsOn(Vessel, rungs);
        var isInFlight = Walker.CanFly && Walker.Kerbal.Stance == Stance.Floating;
        if (!isOnTheWay && !isInFlight && Routes.PrefersLadder && Vessel.WayUpTo(Door.Hatch) is { } way)
        {
            foreach (var phase in Routes.OntoRungs(Vessel, way)) yield return phase;
        }

        if (Walker.Held == Vessel) yield return new Climb(Walker, Vessel, rungs, goal: 0) { Until = () => IsAtHatch };
    }

    private GuidanceFailure NotOffered() => new(
        FailureCause.Unreachable,
        $"{Kerbal} could not get to the hatch of {Door.CabinId}.",
        "Board again, since the way is then planned afresh. If it recurs, ask the player to take over.");
}
