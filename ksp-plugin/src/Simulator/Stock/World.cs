using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Simulator.Stock;

/// <summary>Degrees, and metres above the sea.</summary>
public sealed record LaunchSite(double Latitude, double Longitude, double Altitude);

/// <param name="Runway">Its west end, where a craft starts.</param>
/// <param name="GroundAltitude">Of the plain that it stands on.</param>
public sealed record SpaceCenter(LaunchSite Pad, LaunchSite Runway, LaunchSite RunwayEnd, double GroundAltitude);

/// <summary>A body with what only the simulator knows of it: the air at each place and hour, and the ground.</summary>
public sealed class World
{
    // Metres from the pad: the space centre's plain is flat this far, and has blended into the map by the next.
    private const double PlainRadius = 2500, PlainEdge = 4000;

    // Metres from a launch site: the built surface is level this far, and ramps down to the plain by the next.
    private const double DeckRadius = 30, DeckEdge = 70;

    // The air is warmest this long after noon.
    private const double WarmestHour = 45 * Scalar.Degree;

    private readonly ITerrain? map;
    private readonly List<World> moons = [];

    public World(Body body, World? parent, IAir? atmosphere, ITerrain? map, SpaceCenter? spaceCenter)
    {
        Body = body;
        Parent = parent;
        Atmosphere = atmosphere;
        this.map = map;
        SpaceCenter = spaceCenter;
        parent?.moons.Add(this);
    }

    public Body Body { get; }
    public World? Parent { get; }
    public IReadOnlyList<World> Moons => moons;
    public IAir? Atmosphere { get; }
    public SpaceCenter? SpaceCenter { get; }
    internal ITerrain? Terrain => map;

    /// <summary>From this body's centre.</summary>
    public Vec3 SunPosition(double ut) =>
        Parent is not null && Body.Orbit is { } orbit ? Parent.SunPosition(ut) - orbit.At(ut).Position : Vec3.Zero;

    public Air AirAt(Vec3 position, Vec3 sunPosition)
    {
        var radius = position.Length;
        if (Atmosphere is null || radius - Body.Radius >= Atmosphere.Depth) return default;
        var equatorialDot = sunPosition.X * position.X + sunPosition.Y * position.Y;
        var hourAngle = Math.Atan2(sunPosition.Cross(position).Z, equatorialDot);
        var daylight = (1 + Math.Cos(hourAngle - WarmestHour)) / 2;
        var latitude = Math.Asin(position.Z / radius) / Scalar.Degree;
        return Atmosphere.At(radius - Body.Radius, latitude, daylight);
    }

    /// <summary>What a terrain query gives, which knows nothing of buildings.</summary>
    public double TerrainHeight(double latitude, double longitude) => Ground(latitude, longitude, GroundError.None);

    /// <summary>What a vessel meets, the pad and runway too.</summary>
    public double SolidHeight(double latitude, double longitude, GroundError error)
    {
        var ground = Ground(latitude, longitude, error);
        if (SpaceCenter is null) return ground;
        ground = WithDeck(ground, SpaceCenter.Pad, latitude, longitude);
        return WithDeck(ground, AbeamOnRunway(SpaceCenter, longitude), latitude, longitude);
    }

    /// <summary>The point of the runway's middle line that is nearest. It runs east, within half a degree.</summary>
    private static LaunchSite AbeamOnRunway(SpaceCenter center, double longitude)
    {
        var (west, east) = (center.Runway, center.RunwayEnd);
        var past = Scalar.WrapSigned((longitude - west.Longitude) * Scalar.Degree) / Scalar.Degree;
        var share = Scalar.Clamp(past / (east.Longitude - west.Longitude), 0, 1);
        return share == 0 ? west : west with
        {
            Latitude = Scalar.Lerp(west.Latitude, east.Latitude, share),
            Longitude = Scalar.Lerp(west.Longitude, east.Longitude, share),
        };
    }

    private double Ground(double latitude, double longitude, GroundError error)
    {
        var mapped = map?.At(latitude, longitude) ?? 0;
        var open = mapped + error.At(Body, latitude, longitude, mapped);
        if (SpaceCenter is null) return open;
        var openness = Beyond(SpaceCenter.Pad, latitude, longitude, PlainRadius, PlainEdge);
        return Scalar.Lerp(SpaceCenter.GroundAltitude, open, openness);
    }

    private double WithDeck(double ground, LaunchSite site, double latitude, double longitude) =>
        Scalar.Lerp(site.Altitude, ground, Beyond(site, latitude, longitude, DeckRadius, DeckEdge));

    /// <summary>0 within one distance of a site, rising to 1 at another.</summary>
    private double Beyond(LaunchSite site, double latitude, double longitude, double near, double far)
    {
        // The sites are on the equator, where degrees are square.
        var north = (latitude - site.Latitude) * Scalar.Degree;
        var east = Scalar.WrapSigned((longitude - site.Longitude) * Scalar.Degree);
        var distance = Math.Sqrt(north * north + east * east) * Body.Radius;
        return Scalar.Clamp((distance - near) / (far - near), 0, 1);
    }
}
