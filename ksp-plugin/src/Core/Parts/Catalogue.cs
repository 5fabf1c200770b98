using KspMcp.Core.Errors;

namespace KspMcp.Core.Parts;

/// <summary>Every kind of part and resource that the host knows.</summary>
public sealed class Catalogue
{
    private const int MostHints = 3;

    // Letters. Fewer would be found in most titles.
    private const int ShortestTitleSearch = 3;

    private readonly Dictionary<string, PartInfo> byName = new(StringComparer.Ordinal);
    private readonly Func<string, PartInfo?>? findUnlisted;
    private readonly Lazy<PartTitles> titles;

    /// <param name="findUnlisted">Finds by name a part that is not on offer, though a craft may hold it.</param>
    public Catalogue(
        IEnumerable<PartInfo> parts, IEnumerable<ResourceInfo> resources, Func<string, PartInfo?>? findUnlisted = null)
    {
        this.findUnlisted = findUnlisted;
        Parts = [.. parts.OrderBy(part => part.Name, StringComparer.Ordinal)];
        Resources = [.. resources];
        foreach (var part in Parts) byName[part.Name] = part;
        titles = new(() => new PartTitles(Parts.Where(part => !part.Hidden && !part.Retired)));
    }

    public IReadOnlyList<PartInfo> Parts { get; }
    public IReadOnlyList<ResourceInfo> Resources { get; }

    /// <summary>Takes any letter case, and a config's name, which has underscores where a .craft has dots.</summary>
    public PartInfo? Find(string name)
    {
        var dotted = name.Replace('_', '.');
        if (byName.TryGetValue(dotted, out var part)) return part;
        var inOtherCase = Parts.FirstOrDefault(each => each.Name.Equals(dotted, StringComparison.OrdinalIgnoreCase));
        return inOtherCase ?? findUnlisted?.Invoke(dotted);
    }

    /// <summary>As a person names it: by its name, or by words that one title alone has.</summary>
    public PartInfo? FindByNameOrTitle(string name) => Find(name) ?? titles.Value.Find(name);

    public PartInfo RequireByNameOrTitle(string name) => FindByNameOrTitle(name) ?? Require(name);

    /// <summary>A part's title is as likely a slip as a misspelt name, so the hint goes by both.</summary>
    public PartInfo Require(string name)
    {
        if (Find(name) is { } part) return part;
        var offered = Parts.Where(each => !each.Hidden).ToList();
        var byTitle = offered.Where(each => TitleHolds(each, name)).Select(each => each.Name);
        var bySpelling = Nearest.To(name, offered.Select(each => each.Name));
        var nearest = byTitle.Concat(bySpelling).Distinct().Take(MostHints);
        throw new CommandException(
            ErrorCode.UnknownPart,
            $"There is no part {Nearest.Quote(name)}.",
            $"The nearest: {string.Join(", ", nearest)}. Search with ksp_parts_list.");
    }

    public ResourceInfo? FindResource(string name) =>
        Resources.FirstOrDefault(resource => string.Equals(resource.Name, name, StringComparison.OrdinalIgnoreCase));

    private static bool TitleHolds(PartInfo part, string words) =>
        words.Length >= ShortestTitleSearch && part.Title.IndexOf(words, StringComparison.OrdinalIgnoreCase) >= 0;
}
