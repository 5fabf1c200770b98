using System.IO;
using System.IO.Compression;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Science;

/// <summary>
/// A body's biomes on a grid, unpacked when the first is asked for. Columns run east from 180° W, and rows south from
/// the pole.
/// </summary>
public sealed class BiomeMap(JsonFields source)
{
    private readonly Lazy<byte[]> pixels = new(() => Unpack(source.Word("file")));
    private readonly int columns = (int)source.Figure("width");
    private readonly int rows = (int)source.Figure("height");

    public IReadOnlyList<string> Biomes { get; } = source.Texts("biomes") ?? [];

    /// <summary>Degrees in.</summary>
    public string At(double latitude, double longitude)
    {
        var column = (int)(Scalar.Wrap(longitude + 180, 360) / 360 * columns) % columns;
        var row = (int)Scalar.Clamp((90 - latitude) / 180 * rows, 0, rows - 1);
        return Biomes[pixels.Value[row * columns + column]];
    }

    private static byte[] Unpack(string file)
    {
        using var packed = new GZipStream(DataFile.Open(file), CompressionMode.Decompress);
        using var stream = new MemoryStream();
        packed.CopyTo(stream);
        return stream.ToArray();
    }
}
