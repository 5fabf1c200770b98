using KspMcp.Core.Commands;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Mining;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Navigation;

/// <summary>The running game's own bodies, so that planet packs work; and the height of the ground on one.</summary>
public sealed class BodiesCommand(IHost host)
{
    // So that a page stays under 20 kB.
    private const int BodiesPerPage = 24;

    // Below this eccentricity, the direction of the periapsis is rounding noise.
    private const double Circular = 1e-10;

    // Steps of altitude in which the air is described.
    private const int Layers = 30;

    public Command Command => Command.Of(ListBodies.Declaration, Run);

    public static BodyRow Describe(Body body) => new()
    {
        Name = body.Name,
        Parent = body.Parent?.Name,
        Radius = body.Radius,
        Mu = body.Mu,
        SurfaceGravity = Math.Round(body.SurfaceGravity, 4),
        SphereOfInfluence = body.SphereOfInfluence,
        RotationPeriod = Scalar.Turn / body.RotationRate,
        InitialRotation = Degrees(body.InitialRotation),
        HasSurface = body.HasSurface,
        HasOcean = body.HasOcean,
        HasOxygen = body.HasOxygen,
        HighestTerrain = body.HighestTerrain,
        LowestOrbit = OrbitLimits.LowestTarget(body),
        Atmosphere = body.Atmosphere is { } air ? AtSeaLevel(air) : null,
        WarpAltitudes = body.WarpAltitudes,
        Orbit = body.Orbit is { } orbit ? Elements(orbit) : null,
    };

    private BodiesReply Run(ListBodies request)
    {
        host.Scenes.RequireOpenSave();
        var universe = host.Universe;
        var chosen = request.Body is { } name ? universe.Require(name) : null;
        var bodies = chosen is null ? universe.Bodies : [chosen];
        var page = new Page(request.Offset ?? 0, BodiesPerPage);

        double HeightAt(Coordinates place) =>
            universe.TerrainHeight(chosen ?? throw request.Source.Missing("body"), place.Latitude, place.Longitude);

        if (request.Ore && chosen is null) throw request.Source.Missing("body");
        return new BodiesReply
        {
            Ut = universe.Ut,
            Home = universe.Home.Name,
            Bodies = [.. page.Of(bodies).Select(body => request.WithLayers ? WithLayers(body) : Describe(body))],
            NextOffset = page.NextOffset(bodies.Count),
            TerrainAltitudes = request.TerrainAt?.Select(HeightAt).ToList(),
            Surveyed = request.Ore ? host.Mining.IsSurveyed(chosen!) : null,
            Ore = request.Ore ? request.TerrainAt?.Select(place => OreAt(chosen!, place)).ToList() : null,
        };
    }

    private OreRow OreAt(Body body, Coordinates place) => new()
    {
        Abundance = host.KnownOre(body, place.Latitude, place.Longitude) is { } ore ? Math.Round(ore, 4) : null,
    };

    private static BodyRow WithLayers(Body body)
    {
        if (body.Atmosphere is not { } air) return Describe(body);
        var layers = Enumerable.Range(0, Layers + 1)
            .Select(level => Math.Min(air.Depth - 1, air.Depth * level / Layers))
            .Select(altitude => new Vec3(air.Pressure(altitude), air.Density(altitude), air.SpeedOfSound(altitude)));
        return Describe(body) with { Atmosphere = AtSeaLevel(air) with { Layers = [.. layers] } };
    }

    private static AtmosphereFigures AtSeaLevel(IAtmosphere air) =>
        new() { Depth = air.Depth, Pressure = Math.Round(air.Pressure(0), 4), Density = Math.Round(air.Density(0), 4) };

    // A circle has no periapsis to count from, so there the anomaly counts from the ascending node.
    private static BodyElements Elements(Conic orbit)
    {
        var isCircle = orbit.Eccentricity < Circular;
        var ascendingNode = Quat.AxisAngle(Vec3.UnitZ, orbit.AscendingNode) * Vec3.UnitX;
        var timeToOrigin = isCircle ? orbit.TimeTo(ascendingNode) : orbit.TimeToPeriapsis;
        var meanAnomaly = Scalar.Wrap(-timeToOrigin / orbit.Period * Scalar.Turn, Scalar.Turn);
        return new BodyElements
        {
            SemiMajorAxis = Math.Round(orbit.SemiMajorAxis, 3),
            Eccentricity = Math.Round(orbit.Eccentricity, 12),
            Inclination = Degrees(orbit.Inclination),
            Lan = Degrees(orbit.AscendingNode),
            ArgumentOfPeriapsis = isCircle ? 0 : Degrees(orbit.ArgumentOfPeriapsis),
            MeanAnomaly = Degrees(meanAnomaly),
            Epoch = orbit.Epoch,
            Period = Math.Round(orbit.Period, 3),
        };
    }

    private static double Degrees(double radians) => Math.Round(radians / Scalar.Degree, 11);
}
