using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Career;

/// <summary>The nodes that are researched, and the parts that are bought.</summary>
public sealed class Research
{
    private const string FirstNode = "start";

    private static readonly Lazy<List<TechNode>> Tree =
        new(() => [.. DataFile.Rows("tech-tree.json").Select(ReadNode)]);

    private static readonly Lazy<Dictionary<string, double>> EntryCosts =
        new(() => DataFile.Rows("entry-costs.json").ToDictionary(row => row.Name(), row => row.Figure("funds")));

    // Null where all of it is researched, and even parts that are in no node may be used.
    private readonly SortedSet<string>? researched;

    // Null where parts have no entry costs.
    private readonly SortedSet<string>? bought;

    /// <param name="isFromStart">With no list of <c>researched</c>, only the first node is; else all are.</param>
    public Research(JsonFields json, bool isFromStart, bool hasEntryCosts)
    {
        var ids = json.Texts("researched") ?? (isFromStart ? [] : null);
        if (ids is null) return;
        if (ids.Any(id => !Tree.Value.Exists(node => node.Id == id)))
            throw json.Wrong("researched", "a list of the ids of nodes, such as basicRocketry");
        researched = new([FirstNode, .. ids], StringComparer.Ordinal);
        if (hasEntryCosts) bought = new(json.Texts("bought") ?? [], StringComparer.Ordinal);
    }

    /// <summary>Parts that a contract lends, whatever is researched.</summary>
    public HashSet<string> Lent { get; } = [];

    public IReadOnlyList<TechNode> Nodes => Tree.Value.ConvertAll(node => node with { IsResearched = Has(node.Id) });

    public bool Has(string node) => researched?.Contains(node) ?? true;

    public bool IsUnlocked(PartInfo part) => (Has(part.Tech) && EntryCost(part) == 0) || Lent.Contains(part.Name);

    public double EntryCost(PartInfo part)
    {
        if (bought is null || bought.Contains(part.Name) || part.Tech == FirstNode) return 0;
        return EntryCosts.Value.TryGetValue(part.Name, out var cost) ? cost : 0;
    }

    public void Add(string node) => researched?.Add(node);

    public void Buy(PartInfo part) => bought?.Add(part.Name);

    public void WriteTo(JsonObject json)
    {
        json["researched"] = researched?.ToList();
        json["bought"] = bought?.ToList();
    }

    private static TechNode ReadNode(JsonFields row) => new(
        row.Name(),
        row.Word("title"),
        row.Figure("cost"),
        row.Texts("parents") ?? [],
        NeedsAllParents: row.Word("needs") == "all",
        IsResearched: false);
}
