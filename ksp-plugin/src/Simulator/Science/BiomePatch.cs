using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Science;

/// <summary>The game's own biomes on one of a rehearsal's grids of terrain.</summary>
internal sealed class BiomePatch(JsonFields grid)
{
    private readonly double[] cells = grid.Figures("biome_cells");

    public string Body { get; } = grid.Word("body");
    public IReadOnlyList<string> Biomes { get; } = grid.Texts("biomes") ?? [];

    /// <summary>The finest first.</summary>
    public static List<BiomePatch> In(JsonFields snapshot) =>
    [
        .. from grid in snapshot.Each("terrain").Reverse()
           where grid.List("biome_cells") is { Count: > 0 }
           select new BiomePatch(grid),
    ];

    /// <returns>Null outside the grid.</returns>
    public string? At(double latitude, double longitude)
    {
        var columns = grid.Figure("columns");
        var row = Math.Round((latitude - grid.Figure("south")) / grid.Figure("latitude_step"));
        var column = Math.Round(Scalar.Wrap(longitude - grid.Figure("west"), 360) / grid.Figure("longitude_step"));
        var isInside = row >= 0 && row < grid.Figure("rows") && column < columns;
        return isInside ? Biomes[(int)cells[(int)(row * columns + column)]] : null;
    }
}
