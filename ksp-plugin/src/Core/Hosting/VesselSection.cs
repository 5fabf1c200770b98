using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Hosting;

/// <summary>One of the vessels that have docked to make a larger one.</summary>
/// <param name="Name">The one that it came with. Of two that share a name, the later gains ~2.</param>
public sealed record VesselSection(string Name, List<CraftPart> Parts)
{
    /// <summary>The root's comes first. A vessel that holds no other is one section.</summary>
    public static List<VesselSection> Of(Craft craft)
    {
        List<List<CraftPart>> groups = [];
        Dictionary<CraftPart, List<CraftPart>> groupOf = [];
        foreach (var part in craft.Parts())
        {
            var beginsOne = part.Parent is null || IsDockedToParent(part);
            groupOf[part] = beginsOne ? [] : groupOf[part.Parent!];
            groupOf[part].Add(part);
            if (beginsOne) groups.Add(groupOf[part]);
        }
        var guests = groups.Skip(1).Select(parts => parts[0].DockedAs!).ToList();
        var own = guests.Contains(craft.Name) ? NameBeforeDocking(groups[0], craft.Name) : craft.Name;
        var names = PartNaming.Unique([.. guests.Prepend(own).Select(name => (name, Rank: 0))]);
        return [.. names.Zip(groups, (name, parts) => new VesselSection(name, parts))];
    }

    public bool IsNamed(string name) => Name.Equals(name.Trim(), StringComparison.OrdinalIgnoreCase);

    private static bool IsDockedToParent(CraftPart part) =>
        part is { DockedAs: not null, Parent.DockedAs: not null }
        && (part.Node == PartNode.Grapple || part is { Info.Port: not null, Parent.Info.Port: not null });

    /// <summary>Of the root's section, where the whole goes by the name of a guest.</summary>
    private static string NameBeforeDocking(List<CraftPart> parts, string whole) =>
        parts.Select(part => part.DockedAs).FirstOrDefault(name => name is not null && name != whole) ?? whole;
}
