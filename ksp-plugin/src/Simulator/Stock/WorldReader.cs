using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Simulator.Stock;

/// <summary>Rows of bodies.json, in which a parent comes before its moons.</summary>
internal static class WorldReader
{
    public static IReadOnlyList<World> ReadAll()
    {
        var worlds = new List<World>();
        foreach (var row in DataFile.Rows("bodies.json"))
        {
            var parent = row.Text("parent") is { } name ? worlds.First(world => world.Body.Name == name) : null;
            var air = row.Object("atmosphere") is { } curves ? new StockAtmosphere(curves) : null;
            var body = ReadBody(row, parent?.Body, air);
            var map = row.Object("height_map") is { } source
                ? new MappedGround(body, new HeightMap(source))
                : RoughGround.For(body, row.Number("mean_ground_m"));
            worlds.Add(new World(body, parent, air, map, ReadSpaceCenter(row)));
        }
        return worlds;
    }

    private static SpaceCenter? ReadSpaceCenter(JsonFields row)
    {
        if (row.Object("launch_sites") is not { } sites) return null;
        var pad = sites.Object("LaunchPad")!;
        var runway = sites.Object("Runway")!;
        var end = ReadSite(runway) with
        {
            Latitude = runway.Figure("end_lat_deg"),
            Longitude = runway.Figure("end_lon_deg"),
        };
        return new SpaceCenter(ReadSite(pad), ReadSite(runway), end, pad.Figure("ground_alt_m"));
    }

    private static LaunchSite ReadSite(JsonFields row) =>
        new(row.Figure("lat_deg"), row.Figure("lon_deg"), row.Figure("surface_alt_m"));

    private static Conic ReadOrbit(JsonFields orbit, Body parent) => Conic.FromElements(
        parent.Mu,
        orbit.Figure("semi_major_axis_m"),
        orbit.Figure("eccentricity"),
        orbit.Figure("inclination_deg") * Scalar.Degree,
        orbit.Figure("lan_deg") * Scalar.Degree,
        orbit.Figure("arg_periapsis_deg") * Scalar.Degree,
        orbit.Figure("mean_anomaly_at_epoch_rad"),
        orbit.Figure("epoch_s"));

    private static Body ReadBody(JsonFields row, Body? parent, StockAtmosphere? air) => new()
    {
        Name = row.Name(),
        Mu = row.Figure("mu_m3_s2"),
        Radius = row.Figure("radius_m"),
        SphereOfInfluence = row.Number("soi_m") ?? double.PositiveInfinity,
        RotationRate = Scalar.Turn / row.Figure("rotation_period_s"),
        InitialRotation = row.Figure("initial_rotation_deg") * Scalar.Degree,
        Parent = parent,
        Orbit = parent is not null && row.Object("orbit") is { } orbit ? ReadOrbit(orbit, parent) : null,
        Atmosphere = air,
        HasSurface = row.Is("has_surface"),
        HasOcean = row.Is("ocean"),
        HasOxygen = row.Object("atmosphere")?.Is("oxygen") ?? false,
        HighestTerrain = row.Number("highest_terrain_m") ?? 0,
        WarpAltitudes = row.Figures("timewarp_altitude_limits_m"),
    };
}
