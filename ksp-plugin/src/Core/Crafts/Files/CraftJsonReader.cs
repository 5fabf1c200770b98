using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Crafts.Staging;
using KspMcp.Core.Errors;
using KspMcp.Core.Json;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Crafts.Files;

/// <summary>Craft JSON to a posed tree. Parts may come in any order.</summary>
public static class CraftJsonReader
{
    public const int FormatVersion = 1;

    private const string Twins = "twins";

    /// <param name="mode">For a craft that names no editor.</param>
    /// <exception cref="CommandException">It is not one tree of real parts on real nodes.</exception>
    public static Craft Read(JsonFields json, Catalogue catalogue, EditorMode mode = EditorMode.VAB)
    {
        if (json.Integer("format_version", 1) > FormatVersion)
        {
            throw new CommandException(
                ErrorCode.NewerFormat,
                "This craft was written by a later release of KSP MCP.",
                "Update the server and the plugin.");
        }
        json.AllowOnly("format_version", "name", "description", "editor_mode", "parts");
        var craft = new Craft { Mode = mode };
        CraftTitle.Read(json, craft);

        var refusals = new Refusals();
        var (entries, unread) = ReadEntries(json, catalogue, refusals);
        var given = ById(entries.Select(entry => entry.Part), refusals);
        var singles = entries.FindAll(IsSingle);
        RequireBare(singles, entries, refusals);
        entries = Assemble(entries.FindAll(entry => !IsSingle(entry)), given, unread, craft.Mode, refusals);
        craft.Root = entries[0].Part;
        ApplySymmetry(craft, entries, given);
        MountSingles(craft, singles);
        Complete(craft, [.. entries, .. singles], given);
        Floor.Lift(craft);
        return craft;
    }

    /// <returns>The entries that could be read, and the ids of the others.</returns>
    private static (List<PartEntry>, HashSet<string>) ReadEntries(
        JsonFields json, Catalogue catalogue, Refusals refusals)
    {
        var count = json.List("parts")?.Count ?? throw json.Missing("parts");
        Craft.RequireWithinLimit(count);
        if (count == 0)
        {
            throw new CommandException(
                ErrorCode.EmptyCraft, "The craft has no parts.", "List its parts; ksp_editor_new empties the editor.");
        }
        var entries = new List<PartEntry>();
        var unread = new HashSet<string>();
        foreach (var fields in json.Objects("parts")!)
        {
            refusals.Try(() => fields.AllowOnly([.. PartEntry.Keys, Twins]));
            var isRead = refusals.Try(() => fields.Flag(Twins))
                && refusals.Try(() => entries.Add(PartEntry.Read(fields, catalogue)));
            if (!isRead && fields.Source["id"] is string id) unread.Add(id);
        }
        return (entries, unread);
    }

    private static Dictionary<string, CraftPart> ById(IEnumerable<CraftPart> parts, Refusals refusals)
    {
        var byId = new Dictionary<string, CraftPart>(StringComparer.Ordinal);
        foreach (var part in parts)
        {
            if (byId.ContainsKey(part.Id)) refusals.Add(PartIds.Duplicate(part.Id));
            else byId[part.Id] = part;
        }
        return byId;
    }

    /// <summary>
    /// Mounts each part on its parent, from the root outward. One whose parent is at fault stands loose, so that the
    /// faults beyond it are found too.
    /// </summary>
    /// <returns>The entries, each before its children.</returns>
    private static List<PartEntry> Assemble(
        List<PartEntry> entries,
        Dictionary<string, CraftPart> given,
        HashSet<string> unread,
        EditorMode mode,
        Refusals refusals)
    {
        var roots = entries.FindAll(entry => entry.ParentId is null);
        var loose = entries.FindAll(entry => entry.ParentId is { } id && !given.ContainsKey(id));
        foreach (var entry in loose.Where(entry => !unread.Contains(entry.ParentId!)))
            refusals.Add(UnknownId(given, entry, "parent_id"));
        if (roots.Count > 1) refusals.Add(Disconnected(roots));

        var children = entries.Where(entry => given[entry.Part.Id] == entry.Part).ToLookup(entry => entry.ParentId);
        List<PartEntry> placed = [.. roots, .. loose];
        foreach (var root in placed) root.PlaceAsRoot(mode);
        for (var i = 0; i < placed.Count; i++)
        {
            var parent = placed[i].Part;
            foreach (var child in given[parent.Id] == parent ? children[parent.Id] : [])
            {
                refusals.Try(() => child.Mount.Apply(child.Part, parent, mode));
                placed.Add(child);
            }
        }
        refusals.ThrowIfAny();
        if (placed.Count < entries.Count) throw Cycle(entries.Except(placed).ToList());
        return placed;
    }

    /// <summary>Makes the copies that symmetry asks for, with their fuel lines and struts.</summary>
    private static void ApplySymmetry(Craft craft, List<PartEntry> entries, Dictionary<string, CraftPart> given)
    {
        var symmetry = new Symmetry(given.Values);
        var links = entries.FindAll(entry => entry.TargetId is { } target && given.ContainsKey(target));
        foreach (var entry in entries.Where(entry => entry.Fields.Text("twin_of") is not null))
        {
            var first = Find(given, entry, "twin_of");
            symmetry.Join(entry.Part, first);
            entry.Part.IsMirrored = first.IsMirrored != (entry.Fields.Flag("mirrored") ?? false);
        }
        foreach (var entry in links) entry.Part.LinkTo(given[entry.TargetId!]);

        // What hangs on a mirrored part is mirrored with it, whether or not it asks to be.
        HashSet<CraftPart?> mirrored = [];
        foreach (var entry in entries.Where(entry => entry.Mirrors || mirrored.Contains(entry.Part.Parent)))
            mirrored.Add(entry.Part);

        // Children go first, so that a parent's copies carry theirs.
        foreach (var entry in Enumerable.Reverse(entries))
        {
            if (entry.Mirrors && !mirrored.Contains(entry.Part.Parent)) symmetry.Mirror(entry.Part);
            else symmetry.Spread(entry.Part, entry.Symmetry);
        }
        symmetry.AimLinks(craft);
    }

    /// <summary>It hangs on its parent alone, and not on that part's twins too.</summary>
    private static bool IsSingle(PartEntry entry) => entry.ParentId is not null && entry.Fields.Flag(Twins) == false;

    private static void RequireBare(List<PartEntry> singles, List<PartEntry> entries, Refusals refusals)
    {
        var named = new HashSet<string?>(
            entries.SelectMany(entry => new[] { entry.ParentId, entry.TargetId, entry.Fields.Text("twin_of") }));
        foreach (var entry in singles)
        {
            var asksForMore = entry.Symmetry > 1 || entry.Mirrors || entry.TargetId is not null;
            if (!asksForMore && entry.Fields.Text("twin_of") is null && !named.Contains(entry.Part.Id)) continue;
            refusals.Add(Mount.Refusal(
                $"{entry.Part.Id} has twins: false, which is for one part with no symmetry, no link and nothing on it.",
                "Leave that out, or add the part afterwards with ksp_editor_edit."));
        }
    }

    /// <summary>Once the copies are made, so that any of those can be the parent.</summary>
    private static void MountSingles(Craft craft, List<PartEntry> singles)
    {
        var refusals = new Refusals();
        var all = ById(craft.Parts(), refusals);
        foreach (var entry in singles)
            refusals.Try(() => entry.Mount.Apply(entry.Part, Find(all, entry, "parent_id"), craft.Mode));
        refusals.ThrowIfAny();
    }

    /// <summary>Links what ends on a copy, and works out the shells and the stages that were left out.</summary>
    private static void Complete(Craft craft, List<PartEntry> entries, Dictionary<string, CraftPart> given)
    {
        var refusals = new Refusals();
        var all = ById(craft.Parts(), refusals);
        foreach (var entry in entries.Where(entry => entry.TargetId is { } target && !given.ContainsKey(target)))
            refusals.Try(() => entry.Part.LinkTo(Find(all, entry, "target_id")));
        refusals.ThrowIfAny();

        var copies = all.Values.Where(part => !given.ContainsKey(part.Id)).ToLookup(part => part.SymmetryGroup);
        HashSet<CraftPart> WithCopies(IEnumerable<PartEntry> some) =>
            [.. some.SelectMany(entry => copies[entry.Part.SymmetryGroup].Append(entry.Part))];

        foreach (var fairing in WithCopies(entries.Where(entry => entry.LacksShell))) FairingShell.Fit(fairing);
        AutoStaging.Assign(craft, WithCopies(entries.Where(entry => entry.LacksStage)));
    }

    /// <summary>The part whose id the entry gives under <paramref name="key"/>.</summary>
    private static CraftPart Find(Dictionary<string, CraftPart> byId, PartEntry entry, string key) =>
        byId.TryGetValue(entry.Fields.Text(key)!, out var part) ? part : throw UnknownId(byId, entry, key);

    private static CommandException UnknownId(Dictionary<string, CraftPart> byId, PartEntry entry, string key)
    {
        var id = entry.Fields.Text(key)!;
        var dot = id.LastIndexOf('.');
        var original = id.Substring(0, Math.Max(0, dot));
        var hint = key == "parent_id" && !IsSingle(entry) && byId.ContainsKey(original)
            ? $"Copies are made last. Hang it on {original} for each to get one, or give it twins: false."
            : Nearest.Hint(id, byId.Keys);
        return new CommandException(
            ErrorCode.UnknownPartId,
            $"The {key} of {entry.Part.Id} is {Nearest.Quote(id)}, and no part has that id.",
            hint);
    }

    private static CommandException Disconnected(List<PartEntry> roots)
    {
        var names = Nearest.Some(roots.Select(entry => entry.Part.Id));
        return new CommandException(
            ErrorCode.Disconnected,
            Invariant($"{roots.Count} parts have no parent ({names}), and a craft is one tree."),
            "Give every part but the root a parent_id.");
    }

    /// <param name="stranded">Those that no path from the root reaches. Their parents must lead into a cycle.</param>
    private static CommandException Cycle(List<PartEntry> stranded)
    {
        var parents = stranded.ToDictionary(entry => entry.Part.Id, entry => entry.ParentId!);
        var path = new List<string>();
        var seen = new HashSet<string>();
        var id = stranded[0].Part.Id;
        while (seen.Add(id))
        {
            path.Add(id);
            id = parents[id];
        }
        return new CommandException(
            ErrorCode.Cycle,
            $"These parts are each other's parents, in a cycle: {Nearest.Some(path.Skip(path.IndexOf(id)))}.",
            "Leave parent_id out of the root, and hang every other part on a path to it.");
    }
}
