using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Science;

/// <summary>The stock experiments, and each stock body's multipliers and biomes, read on first use.</summary>
public static class StockScience
{
    private static readonly Lazy<Dictionary<string, Experiment>> Experiments =
        new(() => DataFile.Rows("experiments.json").ToDictionary(row => row.Name(), ReadExperiment));

    private static readonly Lazy<Dictionary<string, (BodyScience Values, BiomeMap? Map)>> Bodies =
        new(() => DataFile.Rows("body-science.json").ToDictionary(row => row.Name(), ReadBody));

    // For a body of a planet pack, in a rehearsal. The altitudes are the game's defaults.
    private static readonly BodyScience Plain = new(1, 1, 1, 1, 1, 1, HighAirFrom: 18_000, HighSpaceFrom: 250_000);

    public static Experiment? FindExperiment(string id) => Experiments.Value.TryGetValue(id, out var it) ? it : null;

    public static BodyScience Of(string body) => Bodies.Value.TryGetValue(body, out var it) ? it.Values : Plain;

    /// <returns>Null for a body that has no biomes.</returns>
    public static BiomeMap? MapOf(string body) => Bodies.Value.TryGetValue(body, out var it) ? it.Map : null;

    private static Experiment ReadExperiment(JsonFields row) => new(
        row.Name(),
        row.Figure("base_value"),
        row.Figure("cap"),
        row.Figure("data_scale"),
        row.Is("needs_atmosphere"),
        (int)row.Figure("situation_mask"),
        (int)row.Figure("biome_mask"));

    private static (BodyScience, BiomeMap?) ReadBody(JsonFields row)
    {
        var values = new BodyScience(
            row.Figure("landed_data_value"),
            row.Figure("splashed_data_value"),
            row.Figure("flying_low_data_value"),
            row.Figure("flying_high_data_value"),
            row.Figure("in_space_low_data_value"),
            row.Figure("in_space_high_data_value"),
            row.Figure("flying_altitude_threshold_m"),
            row.Figure("space_altitude_threshold_m"));
        return (values, row.Object("map") is { } map ? new BiomeMap(map) : null);
    }
}
