using KspMcp.Core.Errors;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Mining;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Mining;

/// <summary>
/// A save's ore, and what has been scanned. Each biome has a mean within the game's bounds, about which places vary.
/// The game's own pattern for a seed is not reproduced.
/// </summary>
public sealed class OreField
{
    /// <summary>In a save's programme, a scenario and a snapshot.</summary>
    public const string Key = "ore";

    // The game's bounds on the abundance, and the share of a biome's mean by which a place may differ from it.
    private const double Poorest = 0.01, Richest = 0.15, Variance = 0.5;

    // Patches of richer and poorer ground in one radius of the body.
    private const double PatchesPerRadius = 6;

    private readonly SimHost host;
    private readonly double scale;
    private readonly int? seed;
    private readonly HashSet<string> surveyed;
    private readonly HashSet<(string Body, string Biome)> analysed = [];

    // Those that were given, as a rehearsal is given the game's.
    private readonly Dictionary<(string Body, string Biome), double> means = [];

    /// <param name="scale">The difficulty's multiplier.</param>
    public OreField(SimHost host, JsonFields? json, double scale)
    {
        if (json?.Integer("format_version", 1) > OreKnowledge.FormatVersion)
        {
            throw new CommandException(
                ErrorCode.NewerFormat, "This ore was saved by a later release of KSP MCP.", "Update the simulator.");
        }
        json?.AllowOnly("format_version", "seed", "surveyed", "biomes");
        this.host = host;
        this.scale = scale;
        seed = json?.Integer("seed");
        surveyed = [.. json?.Texts("surveyed") ?? []];
        foreach (var row in json?.Objects("biomes") ?? [])
        {
            var place = (row.Word("body"), row.Word("biome"));
            if (row.Number("mean", 0, 1) is { } mean) means[place] = mean;
            if (row.Is("analysed")) analysed.Add(place);
        }
    }

    public IEnumerable<string> Surveyed => surveyed.OrderBy(name => name, StringComparer.Ordinal);

    private int Seed => seed ?? unchecked((int)host.Scatter.GroundError.Seed);

    public bool IsSurveyed(Body body) => surveyed.Contains(body.Name);
    public bool IsAnalysed(Body body, string biome) => analysed.Contains((body.Name, biome));
    public void Survey(Body body) => surveyed.Add(body.Name);
    public void Analyse(Body body, string biome) => analysed.Add((body.Name, biome));

    public double Mean(Body body, string biome)
    {
        if (!body.HasSurface) return 0;
        if (means.TryGetValue((body.Name, biome), out var given)) return given;
        var chance = new SplitMix64(((long)Seed << 32) + ValueNoise.SeedOf($"{body.Name} {biome}"));
        return scale * Scalar.Lerp(Poorest, Richest, chance.NextFraction());
    }

    public double At(Body body, string biome, double latitude, double longitude)
    {
        var place = body.PositionOf(latitude, longitude, 0, ut: 0).Unit * PatchesPerRadius;
        var noise = ValueNoise.Octave(place, unchecked(ValueNoise.SeedOf(body.Name) + (uint)Seed), index: 0);
        var mean = Mean(body, biome);
        return Scalar.Clamp(mean * (1 + Variance * noise), Math.Min(mean, scale * Poorest), Math.Max(mean, Richest));
    }

    public JsonObject Write()
    {
        var places = means.Keys.Union(analysed).OrderBy(place => $"{place.Body} {place.Biome}", StringComparer.Ordinal);
        return new JsonObject
        {
            ["format_version"] = OreKnowledge.FormatVersion,
            ["seed"] = Seed,
            ["surveyed"] = Surveyed.ToList(),
            ["biomes"] = places.Select(Write).ToList(),
        };
    }

    private JsonObject Write((string Body, string Biome) place) => new()
    {
        ["body"] = place.Body,
        ["biome"] = place.Biome,
        ["mean"] = means.TryGetValue(place, out var mean) ? mean : null,
        ["analysed"] = analysed.Contains(place),
    };
}
