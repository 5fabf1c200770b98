using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Snapshots;

/// <summary>
/// A snapshot's bodies. One that is as in the stock game keeps the simulator's own air and map, which know more than
/// the snapshot does.
/// </summary>
internal sealed class SnapshotWorlds
{
    // Metres of radius and kPa at sea level within which a body, and its air, are taken to be the stock ones.
    private const double SameRadius = 1;
    private const double SamePressure = 0.01;

    private readonly JsonFields snapshot;
    private readonly IReadOnlyList<JsonFields> rows;
    private readonly Dictionary<string, World> made = new(StringComparer.Ordinal);

    private SnapshotWorlds(JsonFields snapshot)
    {
        this.snapshot = snapshot;
        rows = snapshot.Each("bodies");
    }

    /// <param name="terrainSources">Gains, for each body, where its ground comes from.</param>
    public static List<World> Read(JsonFields snapshot, JsonObject terrainSources)
    {
        var reader = new SnapshotWorlds(snapshot);
        var worlds = reader.rows.Select(row => reader.WorldOf(row, depth: 0)).ToList();
        foreach (var world in worlds) terrainSources[world.Body.Name] = SourceOf(world.Terrain);
        return worlds;
    }

    private static string SourceOf(ITerrain? terrain) => terrain switch
    {
        TerrainPatch => "sampled",
        MappedGround => "stock_map",
        _ => "synthetic",
    };

    private World WorldOf(JsonFields row, int depth)
    {
        var name = row.Name();
        if (made.TryGetValue(name, out var known)) return known;
        var parent = ParentOf(row, depth);
        var stock = StockData.Worlds.FirstOrDefault(
            each => each.Body.Name == name && Math.Abs(each.Body.Radius - row.Figure("radius")) < SameRadius);
        var air = ReadAir(row, stock?.Atmosphere);
        var body = ReadBody(row, parent?.Body, air);
        var terrain = stock is null ? RoughGround.For(body) : stock.Terrain;
        foreach (var patch in snapshot.Each("terrain").Where(patch => patch.Word("body") == name))
            terrain = new TerrainPatch(patch, terrain);
        var spaceCenter = name == snapshot.Word("home") ? StockData.World("Kerbin").SpaceCenter : null;
        var world = new World(body, parent, air, terrain, spaceCenter);
        made[name] = world;
        return world;
    }

    private World? ParentOf(JsonFields row, int depth)
    {
        if (row.Text("parent") is not { } name) return null;
        var parent = rows.FirstOrDefault(each => each.Name() == name);
        // More parents than there are bodies means that they go round in a circle.
        if (parent is null || depth >= rows.Count) throw row.Wrong("parent", "another body");
        return WorldOf(parent, depth + 1);
    }

    private static IAir? ReadAir(JsonFields row, IAir? stock)
    {
        if (row.Object("atmosphere") is not { } air) return null;
        var depth = air.Figure("depth");
        if (stock?.Depth == depth && Math.Abs(stock.Pressure(0) - air.Figure("pressure")) < SamePressure) return stock;
        var samples = row.List("air")!.Cast<List<object?>>()
            .Select(sample => new Vec3((double)sample[0]!, (double)sample[1]!, (double)sample[2]!));
        return new SampledAir(depth, [.. samples], row.Is("has_oxygen"));
    }

    private static Conic ReadOrbit(JsonFields orbit, Body parent) => Conic.FromElements(
        parent.Mu,
        orbit.Figure("semi_major_axis"),
        orbit.Figure("eccentricity"),
        orbit.Figure("inclination") * Scalar.Degree,
        orbit.Figure("lan") * Scalar.Degree,
        orbit.Figure("argument_of_periapsis") * Scalar.Degree,
        orbit.Figure("mean_anomaly") * Scalar.Degree,
        orbit.Figure("epoch"));

    private static Body ReadBody(JsonFields row, Body? parent, IAir? air) => new()
    {
        Name = row.Name(),
        Mu = row.Figure("mu"),
        Radius = row.Figure("radius"),
        SphereOfInfluence = row.Number("sphere_of_influence") ?? double.PositiveInfinity,
        RotationRate = Scalar.Turn / row.Number("rotation_period") ?? 0,
        InitialRotation = row.Figure("initial_rotation") * Scalar.Degree,
        Parent = parent,
        Orbit = parent is not null && row.Object("orbit") is { } orbit ? ReadOrbit(orbit, parent) : null,
        Atmosphere = air,
        HasSurface = row.Is("has_surface"),
        HasOcean = row.Is("has_ocean"),
        HasOxygen = row.Is("has_oxygen"),
        HighestTerrain = row.Figure("highest_terrain"),
        WarpAltitudes = row.Figures("warp_altitudes"),
    };
}
