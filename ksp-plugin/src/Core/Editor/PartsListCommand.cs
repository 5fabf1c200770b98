using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Editor;

/// <summary>Searches the catalogue.</summary>
internal sealed class PartsListCommand(IHost host)
{
    // Of a reply's 20 kB, what is left after the categories and a hint.
    private const int PageBytes = 19_000;

    /// <summary>How well a part answers a search, the best first.</summary>
    private enum Match { ExactName, NameOrTitle, Details, None }

    public PartsReply Run(ListParts request)
    {
        host.Scenes.RequireOpenSave();
        var parts = host.Catalogue.Parts.Where(part => !part.Hidden || request.IncludeHidden == true).ToList();
        var categories = parts.Select(PartRows.Category).Distinct().ToList();
        categories.Sort(StringComparer.Ordinal);
        if (request.Category is { Length: > 0 } wanted)
        {
            var category = RequireCategory(wanted, categories);
            parts = parts.FindAll(part => PartRows.Category(part) == category);
        }
        var search = request.Search?.Trim() ?? "";
        if (request.IncludeHidden == true && Unlisted(search) is { } unlisted) parts.Add(unlisted);
        var found = Search(parts, search);

        var offset = request.Offset ?? 0;
        var asked = found.Skip(offset).Take(request.Limit).ToList();
        var rules = host.Rules;
        var rows = asked.Select(part => PartRows.Of(part, host.Editor.IsUnlocked(part), rules));
        var page = Page.Fill(rows, PageBytes, row => row.ToJson());
        var reply = new PartsReply
        {
            Parts = page,
            Total = found.Count,
            NextOffset = page.Count < found.Count - offset ? offset + page.Count : null,
            Categories = offset == 0 && search.Length == 0 ? categories : null,
        };
        if (found.Count == 0) return reply with { Hint = Nearest.Hint(search, parts.Select(part => part.Name)) };
        if (page.Count == asked.Count) return reply;
        return reply with { Truncated = true, Hint = "Call again with offset set to next_offset." };
    }

    /// <summary>A part that a craft may hold, though it is of an expansion that the player lacks.</summary>
    private PartInfo? Unlisted(string name)
    {
        if (name.Length == 0 || host.Catalogue.Find(name) is not { } part) return null;
        return host.Catalogue.Parts.Any(listed => listed.Name == part.Name) ? null : part with { Hidden = true };
    }

    private static string RequireCategory(string wanted, List<string> categories) =>
        categories.Find(category => WireName.AreAlike(category, wanted)) ?? throw new CommandException(
            ErrorCode.UnknownCategory,
            $"There is no category {Nearest.Quote(wanted)}.",
            $"The categories: {string.Join(", ", categories)}.");

    private static List<PartInfo> Search(List<PartInfo> parts, string search)
    {
        // A part's config has underscores where its name has dots.
        var dotted = search.Replace('_', '.');
        var words = dotted.Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries);
        var byMatch = parts.ToLookup(part => Rate(part, dotted, words));
        return [.. byMatch[Match.ExactName], .. byMatch[Match.NameOrTitle], .. byMatch[Match.Details]];
    }

    /// <summary>Every word must occur.</summary>
    private static Match Rate(PartInfo part, string search, string[] words)
    {
        bool HasAllWords(string text) => words.All(word => text.IndexOf(word, StringComparison.OrdinalIgnoreCase) >= 0);

        if (part.Name.Equals(search, StringComparison.OrdinalIgnoreCase)) return Match.ExactName;
        var label = $"{part.Name} {part.Title}";
        if (HasAllWords(label)) return Match.NameOrTitle;
        var resources = part.Tanks.Select(tank => tank.Resource.Name);
        var details = string.Join(" ", [label, PartRows.Category(part), .. part.Modules, .. resources]);
        return HasAllWords(details) ? Match.Details : Match.None;
    }
}
