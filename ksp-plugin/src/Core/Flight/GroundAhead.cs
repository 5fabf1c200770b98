using KspMcp.Core.Guidance;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Flight;

/// <summary>What a warp with no guidance must stop short of.</summary>
public static class GroundAhead
{
    // Game seconds ahead at which the ground is looked at, and the metres by which the vessel must clear it.
    private const double LookAhead = 30;
    private const double Clearance = 100;

    /// <returns>A clause that says what it is; null if there is none, or the vessel is not in space.</returns>
    public static string? Of(IUniverse universe, VesselState state)
    {
        if (state.IsOnGround || state.AirDensity > 0) return null;
        var isFallingAmongPeaks = state.VerticalSpeed < 0 && state.Altitude < state.Body.HighestTerrain;
        var willStrike = isFallingAmongPeaks && state.Orbit.Periapsis < state.Body.Radius;
        if (willStrike) return "the vessel is falling towards the ground";
        return MeetsHill(universe, state) ? "high ground lies ahead" : null;
    }

    /// <summary>One step of fast warp could take it past them unseen.</summary>
    public static double SinksToPeaksAt(VesselState state) =>
        state.IsOnGround || state.Altitude <= state.Body.HighestTerrain
            ? double.PositiveInfinity
            : state.Ut + state.Orbit.TimeToRadius(state.Body.Radius + state.Body.HighestTerrain, rising: false);

    /// <summary>One place is enough, since it moves along the track with every step.</summary>
    private static bool MeetsHill(IUniverse universe, VesselState state)
    {
        var body = state.Body;
        if (state.Orbit.Periapsis > body.Radius + body.HighestTerrain) return false;
        var ut = state.Ut + LookAhead;
        var ahead = state.Orbit.At(ut).Position;
        if (ahead.Length > body.Radius + body.HighestTerrain) return false;
        var terrain = new Terrain(universe, body);
        return ahead.Length < terrain.Radius(terrain.Under(ahead, ut)) + Clearance;
    }
}
