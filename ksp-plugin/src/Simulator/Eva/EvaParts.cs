using KspMcp.Core.Parts;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Eva;

/// <summary>
/// The parts that a kerbal and a flag are. The kerbal's own mass comes with its one seat, and includes a full pack, so
/// the part weighs less than nothing by that propellant. Of a flag there is only the foot.
/// </summary>
public static class EvaParts
{
    private const string KerbalName = "kerbalEVA", FlagName = "flag";

    private static readonly Lazy<List<PartInfo>> Parts =
        new(() => [.. PartReader.ReadParts("parts-eva.json", StockData.Catalogue.Resources)]);

    public static PartInfo Kerbal => Find(KerbalName)!;
    public static PartInfo Flag => Find(FlagName)!;

    /// <summary>The game has a part for each suit, and one stands for them all here.</summary>
    public static PartInfo? Find(string name)
    {
        var own = name.StartsWith(KerbalName, StringComparison.Ordinal) ? KerbalName : name;
        return own is KerbalName or FlagName ? Parts.Value.Find(part => part.Name == own) : null;
    }
}
