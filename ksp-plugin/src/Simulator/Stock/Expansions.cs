using KspMcp.Core.Json;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Stock;

public enum Expansion { MakingHistory, BreakingGround }

/// <summary>The expansions' parts. Each expansion's are read when one of them is first wanted.</summary>
public static class Expansions
{
    public static IReadOnlyList<Expansion> All { get; } = [Expansion.MakingHistory, Expansion.BreakingGround];

    private static readonly Dictionary<Expansion, Lazy<Catalogue>> Catalogues =
        All.ToDictionary(expansion => expansion, expansion => new Lazy<Catalogue>(() => Read(expansion)));

    /// <summary>It finds a kerbal's part and a flag's too, which are on offer nowhere.</summary>
    public static PartInfo? Find(string name) => Eva.EvaParts.Find(name)
        ?? All.Select(expansion => Catalogues[expansion].Value.Find(name)).FirstOrDefault(part => part is not null);

    /// <summary>The catalogue of a player who has these expansions.</summary>
    public static Catalogue CatalogueWith(IEnumerable<Expansion> owned)
    {
        var added = owned.Distinct().SelectMany(expansion => Catalogues[expansion].Value.Parts);
        return new Catalogue(StockData.Catalogue.Parts.Concat(added), StockData.Catalogue.Resources, Find);
    }

    public static string FileOf(Expansion expansion) => $"parts-{WireName.Of(expansion)}.json";

    private static Catalogue Read(Expansion expansion)
    {
        var resources = StockData.Catalogue.Resources;
        return new Catalogue(PartReader.ReadParts(FileOf(expansion), resources), resources);
    }
}
