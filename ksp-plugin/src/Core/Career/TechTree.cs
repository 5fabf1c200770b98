using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using static System.FormattableString;

namespace KspMcp.Core.Career;

/// <summary>The research of a save at one instant: what may come next, and the cheapest way to a node.</summary>
internal sealed class TechTree(IReadOnlyList<TechNode> nodes, SaveRules rules)
{
    public IReadOnlyList<TechNode> Nodes => nodes;

    /// <summary>Those whose parents are researched, the cheapest first.</summary>
    public IEnumerable<TechNode> Frontier =>
        nodes.Where(node => StateOf(node) == TechState.Available).OrderBy(node => node.Cost);

    /// <summary>By its id or its title, in any letter case.</summary>
    public TechNode? Find(string name) =>
        nodes.FirstOrDefault(node => WireName.AreAlike(node.Id, name) || WireName.AreAlike(node.Title, name));

    public CommandException Unknown(string name) => new(
        ErrorCode.UnknownTech,
        $"The tech tree has no node {Nearest.Quote(name)}.",
        Nearest.Hint(name, nodes.Select(node => node.Id)));

    public TechState StateOf(TechNode node)
    {
        if (node.IsResearched) return TechState.Researched;
        var parents = ParentsOf(node);
        var researched = parents.Count(parent => parent.IsResearched);
        var needed = node.NeedsAllParents ? parents.Count : Math.Min(1, parents.Count);
        return researched >= needed ? TechState.Available : TechState.Locked;
    }

    /// <summary>The nodes that are still to be researched for this one, in order, with itself last.</summary>
    public List<TechNode> WayTo(TechNode node) => WayTo(node, []);

    /// <summary>Why it cannot be researched now; null if it can, or has been.</summary>
    public CommandException? Obstacle(TechNode node)
    {
        if (node.IsResearched) return null;
        if (StateOf(node) == TechState.Locked)
        {
            var first = string.Join(", ", WayTo(node).Where(each => each != node).Select(each => each.Id));
            return new(ErrorCode.TechLocked, $"{node.Id} needs other nodes first.", $"Research {first}, in order.");
        }
        if (node.Cost > rules.MaxNodeCost)
        {
            return new(
                ErrorCode.TechLocked,
                Invariant($"{node.Id} costs {node.Cost}, and the research centre allows {rules.MaxNodeCost}."),
                "Upgrade ResearchAndDevelopment first.");
        }
        var science = rules.Science ?? 0;
        if (node.Cost <= science) return null;
        return new(
            ErrorCode.CannotAfford,
            Invariant($"{node.Id} costs {node.Cost}, and the save has {Math.Floor(science * 10) / 10} science."),
            "Earn more first: ksp_science, action survey, says where.");
    }

    /// <param name="known">So that each way is worked out once, and a loop in a mod's tree ends.</param>
    private List<TechNode> WayTo(TechNode node, Dictionary<string, List<TechNode>> known)
    {
        if (node.IsResearched) return [];
        if (known.TryGetValue(node.Id, out var way)) return way;
        known[node.Id] = [node];
        var ways = ParentsOf(node).ConvertAll(parent => WayTo(parent, known));
        var needed = node.NeedsAllParents ? ways : ways.OrderBy(each => each.Sum(step => step.Cost)).Take(1);
        way = [.. needed.SelectMany(each => each).Append(node).Distinct()];
        known[node.Id] = way;
        return way;
    }

    private List<TechNode> ParentsOf(TechNode node) => [.. nodes.Where(other => node.Parents.Contains(other.Id))];
}
