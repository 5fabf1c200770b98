using KspMcp.Core.Commands;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Science;

/// <summary>
/// A body's biomes on a grid, by which the server finds a landing site and maps a rehearsal's ground.
/// </summary>
internal sealed class BiomeGridCommand(IHost host)
{
    public Command Command => Command.Of(ReadBiomeGrid.Declaration, Run);

    private BiomeGridReply Run(ReadBiomeGrid grid)
    {
        host.Scenes.RequireOpenSave();
        if (grid.Rows * grid.Columns > WireLimits.MostBiomeCells)
            throw grid.Source.Wrong("rows", Invariant($"few enough for {WireLimits.MostBiomeCells} cells"));
        var body = host.Universe.Require(grid.Body);
        var biomes = host.Science.BiomesOf(body).ToList();
        var cells =
            from row in Enumerable.Range(0, biomes.Count > 0 ? grid.Rows : 0)
            from column in Enumerable.Range(0, grid.Columns)
            let latitude = Scalar.Clamp(grid.South + row * grid.LatitudeStep, -90, 90)
            let longitude = Scalar.Wrap(grid.West + column * grid.LongitudeStep + 180, 360) - 180
            select Math.Max(0, biomes.IndexOf(host.Science.BiomeAt(body, latitude, longitude)!));
        return new BiomeGridReply { Biomes = biomes, Cells = [.. cells] };
    }
}
