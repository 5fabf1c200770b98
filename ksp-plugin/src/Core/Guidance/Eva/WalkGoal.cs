using KspMcp.Core.Guidance.Eva.Phases;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>To walk to a place; with none, to get clear of the vessel, where the game allows a save and warp.</summary>
/// <param name="Place">As <see cref="Terrain"/> has it.</param>
public sealed record WalkGoal(Spacewalker Walker, Vec3? Place) : EvaGoal(Walker)
{
    /// <summary>Metres. Beyond it the game unloads the vessel that was left.</summary>
    public const double LongestWalk = WireLimits.LongestWalk;

    // m/s against its vessel at which a kerbal is left floating.
    private const double Adrift = 0.005;

    private Terrain Ground => new(Walker.Host.Universe, Walker.State.Body);

    public static WalkGoal Read(Spacewalker walker, WalkKerbal request)
    {
        RequirePack(walker);
        RequireWayBack(walker);
        if (request is { Latitude: null, Longitude: null }) return new WalkGoal(walker, Place: null);

        var state = walker.State;
        var terrain = new Terrain(walker.Host.Universe, state.Body);
        var place = terrain.Place(
            request.Latitude ?? throw request.Source.Missing("latitude"),
            request.Longitude ?? throw request.Source.Missing("longitude"));
        if (!walker.IsOnSurface) throw Refusal($"{walker.Kerbal.Name} is not on the ground.", "Use action fly.");

        var distance = place.AngleTo(terrain.Under(state.Position, state.Ut)) * state.Position.Length;
        if (distance <= LongestWalk) return new WalkGoal(walker, place);

        throw Refusal(
            Invariant($"That place is {distance:F0} m away, and one walk may be {LongestWalk} m."),
            "Walk there in parts, or land nearer.");
    }

    public override string Outcome(VesselState state)
    {
        if (!Walker.IsOnSurface) return $"{Kerbal} floats clear of the vessel.";

        var (latitude, longitude) = state.Body.CoordinatesOf(state.Position, state.Ut);
        return Invariant($"{Kerbal} is at latitude {latitude:F5}, longitude {longitude:F5}.");
    }

    protected override IEnumerable<KerbalPhase> Route() => Walker.IsOnSurface ? OnFoot() : InSpace();

    private IEnumerable<KerbalPhase> OnFoot()
    {
        var state = Walker.State;
        var way = Routes.ToGround().Concat(Routes.Clear(flies: false));
        if (Place is { } place)
        {
            var goal = new Waypoint(() => Ground.Up(place, state.Ut) * state.Position.Length, null, IsAcrossOpen: true);
            way = Routes.WalkTo(goal, "that place");
        }

        return way.Concat(Routes.OrFail(new Alight(Walker), "a standstill"));
    }

    private IEnumerable<KerbalPhase> InSpace()
    {
        foreach (var phase in Routes.Clear(flies: true)) yield return phase;
        if (Walker.Neighbors.FirstOrDefault() is not { } vessel) yield break;

        var here = Waypoint.Along(vessel, Walker.Within(vessel));
        yield return new JetpackFlight(Walker, here) { EndSpeed = Adrift };
    }
}
