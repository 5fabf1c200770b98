using KspMcp.Core.Maths;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Science;

/// <summary>
/// The space centre's own biomes. No source outlines them, so each is a plain shape, and no building has one.
/// </summary>
internal static class SiteBiomes
{
    // Metres.
    private const double PadRadius = 70, RunwayLength = 2467, RunwayWidth = 70, RunwayLeadIn = 50;

    // Metres from the pad to the edges of the grounds, which lie between it and the runway.
    private const double GroundsWest = 1800, GroundsEast = 700, GroundsSouth = 400, GroundsNorth = 600;

    /// <returns>Null away from the space centre.</returns>
    public static string? At(World world, double latitude, double longitude)
    {
        if (world.SpaceCenter is not { } center) return null;
        (double East, double North) From(LaunchSite site) => (
            Scalar.WrapSigned((longitude - site.Longitude) * Scalar.Degree) * world.Body.Radius,
            (latitude - site.Latitude) * Scalar.Degree * world.Body.Radius);

        var (east, north) = From(center.Pad);
        if (east * east + north * north < PadRadius * PadRadius) return "LaunchPad";
        var (along, aside) = From(center.Runway);
        if (along is > -RunwayLeadIn and < RunwayLength && Math.Abs(aside) < RunwayWidth / 2) return "Runway";
        return east is > -GroundsWest and < GroundsEast && north is > -GroundsSouth and < GroundsNorth ? "KSC" : null;
    }
}
