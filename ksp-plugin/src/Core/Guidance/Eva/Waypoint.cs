using KspMcp.Core.Guidance.Eva.Laws;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>A point for a kerbal to make for.</summary>
/// <param name="Position">Where it is now, in the inertial frame.</param>
/// <param name="Vessel">That it moves with; null for a place on the ground.</param>
/// <param name="IsAcrossOpen">The way there is not known to be clear, so vessels are steered round.</param>
public sealed record Waypoint(Func<Vec3> Position, Neighbor? Vessel, bool IsAcrossOpen)
{
    /// <summary>At the end of a line that is known to be clear.</summary>
    public static Waypoint Along(Neighbor vessel, Vec3 point) => new(() => vessel.ToInertial(point), vessel, false);

    public static Waypoint Round(Neighbor vessel, Vec3 point) => Along(vessel, point) with { IsAcrossOpen = true };

    /// <summary>From the kerbal to the point to steer for now.</summary>
    public Vec3 Aim(Spacewalker walker)
    {
        if (Vessel is { IsGone: true })
        {
            throw new GuidanceFailure(
                FailureCause.Unreachable, $"{Vessel.Name} is gone, or out of range.", "See ksp_flight_vessels.");
        }

        var here = walker.State.Position;
        var straight = Position() - here;
        if (!IsAcrossOpen) return straight;

        Vec3? axis = walker.IsOnSurface ? walker.State.Up : null;
        Vec3? nearest = null;
        foreach (var vessel in walker.Neighbors.Where(each => !each.IsGone))
        {
            var from = walker.Flat(here - vessel.ToInertial(vessel.Zone.Center));
            var detour = Detour.Round(from, from + walker.Flat(straight), vessel.Zone.Radius, axis);
            if (detour is { } aim && !(nearest?.Length <= aim.Length)) nearest = aim;
        }
        return nearest is { } round ? round + (straight - walker.Flat(straight)) : straight;
    }
}
