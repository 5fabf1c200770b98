namespace KspMcp.Core.Crafts;

/// <summary>What staging cuts off a craft. The piece that holds the root flies on.</summary>
public static class Separation
{
    /// <summary>The parts whose joint to their parent breaks when <paramref name="part"/> is activated.</summary>
    public static List<CraftPart> CutBy(CraftPart part)
    {
        if (part.Info.IsLaunchClamp) return part.Parent is null ? [] : [part];
        var neighbors = ReleasedNodes(part).Select(part.NeighborAt).OfType<CraftPart>();
        return [.. neighbors.Select(neighbor => neighbor == part.Parent ? part : neighbor)];
    }

    /// <summary>
    /// For each part, the stage in which it leaves, or −1 if it never does. Stages from
    /// <paramref name="currentStage"/> up have passed.
    /// </summary>
    public static Dictionary<CraftPart, int> DropStages(Craft craft, int currentStage = int.MaxValue)
    {
        var parts = craft.Parts();
        var drops = parts.ToDictionary(part => part, _ => -1);
        foreach (var part in parts.Where(part => part.IsStaged && part.Stage < currentStage))
        {
            foreach (var cut in CutBy(part)) drops[cut] = Math.Max(drops[cut], part.Stage);
        }

        // A part leaves with its parent, if not before.
        foreach (var part in parts)
        {
            if (part.Parent is { } parent) drops[part] = Math.Max(drops[part], drops[parent]);
        }
        return drops;
    }

    private static IEnumerable<string> ReleasedNodes(CraftPart part) => part.Info switch
    {
        { IsDockingPort: true } => [part.PortNode],
        { Claw: not null } => [Parts.PartNode.Grapple],
        { Decoupler.Node: { } node } => [node],
        { Decoupler: not null } => part.Info.StackNodes.Select(node => node.Name),
        _ => [],
    };

    /// <summary>A copy, without what the stages down to one of them drop.</summary>
    public static Craft Remainder(Craft craft, int currentStage, int stage)
    {
        var rest = craft.Copy();
        var drops = DropStages(rest, currentStage);
        foreach (var part in rest.Parts().Where(part => drops[part] >= stage)) part.Detach();
        return rest;
    }
}
