using KspMcp.Core.Maths;
using KspMcp.Simulator.Stock;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Career;

/// <summary>What a recovery pays back for parts and fuel.</summary>
public static class Refund
{
    private const double AtSpaceCenter = 0.98, AtAntipode = 0.1;

    // Metres from a launch site within which a vessel stands on it.
    private const double SiteRadius = 30;

    public static double For(SimVessel vessel)
    {
        var dynamics = vessel.Dynamics;
        var center = dynamics.Around.World.SpaceCenter!;
        var fromPad = DistanceFrom(center.Pad, dynamics);
        var isOnSite = Math.Min(fromPad, DistanceFrom(center.Runway, dynamics)) < SiteRadius;
        var share = isOnSite ? 1 : ShareAt(fromPad, dynamics.Planet.Radius);
        return share * dynamics.Frame.Parts.Sum(part => part.Cost);
    }

    public static double ShareAt(double distance, double radius) =>
        Scalar.Lerp(AtSpaceCenter, AtAntipode, distance / (Math.PI * radius));

    /// <summary>Metres along the ground.</summary>
    public static double DistanceFrom(LaunchSite site, Dynamics vessel)
    {
        var planet = vessel.Planet;
        var place = planet.PositionOf(site.Latitude, site.Longitude, 0, vessel.Ut).Unit;
        var here = vessel.Body.Position.Unit;
        return planet.Radius * Math.Atan2(place.Cross(here).Length, place.Dot(here));
    }
}
