using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>Where a vessel is against a strip.</summary>
/// <param name="Along">Metres past its start.</param>
/// <param name="Aside">Metres to the right of its middle line.</param>
/// <param name="Direction">Its own, level where the vessel is, in the inertial frame.</param>
public readonly record struct StripFix(double Along, double Aside, Vec3 Direction, Vec3 Right)
{
    /// <summary>The course that meets the middle line so many metres on.</summary>
    public Vec3 CourseToLine(double ahead) => (Direction * ahead - Right * Aside).Unit;
}

/// <summary>A straight piece of ground to take off from or land on, used one way. Its ends are places.</summary>
/// <param name="Elevation">Of its start.</param>
public sealed record Strip(Body Body, Vec3 Start, Vec3 End, double Elevation, bool IsRunway)
{
    /// <summary>Metres from the runway's middle line to its edge.</summary>
    public const double HalfWidth = 35;

    // The stock game's runway: its ends in degrees, its altitude, and the radius of the planet that has it.
    private const double WestLatitude = -0.0485981, WestLongitude = -74.726413;
    private const double EastLatitude = -0.050185, EastLongitude = -74.490867;
    private const double RunwayElevation = 69, StockRadius = 600_000;

    // Metres beyond an end within which a vessel is still on it.
    private const double Apron = 60;

    public double Length => Start.AngleTo(End) * Body.Radius;

    /// <summary>From the west; null on any world but the stock game's home.</summary>
    public static Strip? Runway(IUniverse universe, Body body)
    {
        if (body != universe.Home || Math.Abs(body.Radius - StockRadius) > 1) return null;
        var terrain = new Terrain(universe, body);
        var west = terrain.Place(WestLatitude, WestLongitude);
        return new Strip(body, west, terrain.Place(EastLatitude, EastLongitude), RunwayElevation, IsRunway: true);
    }

    /// <param name="elevation">Of its other end.</param>
    public Strip Reversed(double elevation) => this with { Start = End, End = Start, Elevation = elevation };

    /// <summary>The place on its middle line so many metres past its start.</summary>
    public Vec3 PlaceAt(double along) => Quat.AxisAngle(Start.Cross(End), along / Body.Radius) * Start;

    public StripFix Locate(VesselState state)
    {
        var turn = Quat.AxisAngle(Vec3.UnitZ, Body.RotationAt(state.Ut));
        var left = turn * Start.Cross(End).Unit;
        var up = state.Up;
        var along = (turn * Start).AngleAbout(left, up.Across(left)) * Body.Radius;
        var direction = left.Cross(up).Unit;
        return new StripFix(along, -Math.Asin(up.Dot(left)) * Body.Radius, direction, direction.Cross(up));
    }

    public bool Holds(in StripFix fix) =>
        Math.Abs(fix.Aside) <= HalfWidth && fix.Along >= -Apron && fix.Along <= Length + Apron;
}
