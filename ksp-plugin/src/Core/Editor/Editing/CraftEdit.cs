using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Crafts.Staging;
using KspMcp.Core.Errors;
using KspMcp.Core.Json;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Editor.Editing;

internal enum Operation
{
    Add, Remove, Move, Rotate, Reattach, SetRoot, SetStage, SetActionGroup, Set, Crew, AutoStage, Rename, Undo,
}

/// <summary>Carries out operations on a copy of a craft, so that a refusal halfway changes nothing.</summary>
internal sealed class CraftEdit
{
    private readonly Catalogue catalogue;
    private readonly Craft craft;

    // Parts whose stages are to be worked out.
    private readonly HashSet<CraftPart> unstaged = [];

    // Fairings whose shells follow their payloads, as opposed to those that a user has shaped.
    private readonly HashSet<CraftPart> fitted;

    public CraftEdit(Craft original, Catalogue catalogue)
    {
        this.catalogue = catalogue;
        craft = original.Copy();
        var fairings = craft.Parts().Where(part => part.Info.Fairing is not null);
        fitted = [.. fairings.Where(fairing => fairing.Shell.SequenceEqual(FairingShell.Fitted(fairing)))];
    }

    /// <summary>The ids of the parts that were made.</summary>
    public List<string> Added { get; } = [];

    public List<string> Removed { get; } = [];

    public void Apply(Operation operation, JsonFields fields)
    {
        switch (operation)
        {
            case Operation.Add: Add(fields); break;
            case Operation.Remove: Chosen(fields).ForEach(Remove); break;
            case Operation.Move: PartMoves.Move(Chosen(fields, PartMoves.MoveKeys), fields, craft.Mode); break;
            case Operation.Rotate: PartMoves.Rotate(Chosen(fields, PartMoves.RotateKeys), fields); break;
            case Operation.Reattach: Reattachment.Move(craft, Chosen(fields, Reattachment.Keys), fields); break;
            case Operation.SetRoot: Reattachment.SetRoot(craft, Chosen(fields)[0]); break;
            case Operation.SetStage: Set(fields, "stage"); break;
            case Operation.Crew: Set(fields, "crew"); break;
            case Operation.Set: Set(fields, ["target_id", .. PartSettings.Keys]); break;
            case Operation.SetActionGroup: SetActionGroup(fields); break;
            case Operation.AutoStage: ClearStages(fields); break;
            case Operation.Rename: Rename(fields); break;
            default:
                throw new CommandException(
                    ErrorCode.InvalidArgument,
                    "undo takes back an earlier call, so it cannot follow another operation.",
                    "Put undo first in the list.");
        }
    }

    /// <summary>Mends what the operations left loose, and works out the shells and stages still open.</summary>
    public Craft Finish()
    {
        HashSet<CraftPart> aboard = [.. craft.Parts()];
        foreach (var link in aboard)
        {
            if (link.Target is { } target && !(aboard.Contains(target) && link.CanReach(target))) link.Target = null;
        }
        foreach (var family in aboard.GroupBy(part => part.SymmetryGroup))
        {
            if (family.Count() == 1) family.Single().SymmetryGroup = 0;
        }
        foreach (var fairing in fitted.Where(aboard.Contains)) FairingShell.Fit(fairing);
        unstaged.IntersectWith(aboard);
        AutoStaging.Assign(craft, unstaged);
        Floor.Lift(craft);
        return craft;
    }

    /// <summary>An operation that says nothing would otherwise be reported as done.</summary>
    private static void RequireOneOf(JsonFields fields, params string[] keys)
    {
        if (keys.All(key => fields.Source[key] is null)) throw fields.Missing(string.Join(" or ", keys));
    }

    private static bool TwinsFollow(JsonFields fields) => fields.Flag("twins") ?? true;

    /// <summary>The part that the operation names, then the twins that follow it.</summary>
    /// <param name="keys">The operation's own fields.</param>
    private List<CraftPart> Chosen(JsonFields fields, params string[] keys)
    {
        fields.AllowOnly(["op", "part_id", "twins", .. keys]);
        var part = craft.Require(fields.Text("part_id") ?? throw fields.Missing("part_id"));
        return TwinsFollow(fields) ? Symmetry.Family(craft, part) : [part];
    }

    private void Add(JsonFields fields)
    {
        fields.AllowOnly(["op", "twins", .. PartEntry.Keys.Where(key => key is not ("twin_of" or "mirrored"))]);
        var entry = PartEntry.Read(fields, catalogue);
        Attach(entry);
        var made = WithCopies(entry);
        Added.AddRange(made.Select(part => part.Id));
        if (entry.LacksStage) unstaged.UnionWith(made);
        if (entry.LacksShell) fitted.UnionWith(made);
    }

    private void Attach(PartEntry entry)
    {
        var part = entry.Part;
        var others = craft.Parts();
        if (others.Exists(other => other.Id == part.Id)) throw PartIds.Duplicate(part.Id);
        Craft.RequireWithinLimit(others.Count + 1);
        if (craft.Root is null && entry.ParentId is null)
        {
            entry.PlaceAsRoot(craft.Mode);
            craft.Root = part;
        }
        else
        {
            var parent = craft.Require(entry.ParentId ?? throw entry.Fields.Missing("parent_id"));
            entry.Mount.Apply(part, parent, craft.Mode);
        }
        if (entry.TargetId is { } target) part.LinkTo(craft.Require(target));
    }

    /// <summary>Copies a new part round or across its parent, and onto each twin of that parent.</summary>
    private List<CraftPart> WithCopies(PartEntry entry)
    {
        var symmetry = new Symmetry(craft.Parts());
        var onParent = symmetry.Spread(entry.Part, entry.Symmetry);

        // On a mirrored parent, the copy that its twin gets below is the mirror image.
        var followsParent = TwinsFollow(entry.Fields) && Symmetry.MirrorImage(entry.Part.Parent ?? entry.Part) != null;
        if (entry.Mirrors && !followsParent) onParent.Add(symmetry.Mirror(entry.Part));
        List<CraftPart> made = [.. onParent];
        if (entry.Part.Parent is { } parent && TwinsFollow(entry.Fields))
        {
            foreach (var twin in Symmetry.Family(craft, parent).Skip(1))
                foreach (var part in onParent) made.Add(symmetry.CopyTo(part, twin));
        }
        symmetry.AimLinks(craft);
        return made;
    }

    private void Remove(CraftPart part)
    {
        if (part == craft.Root && part.Children.Count > 0)
        {
            throw new CommandException(
                ErrorCode.InvalidArgument,
                $"{part.Id} is the root, and all else hangs on it.",
                "To empty the editor, call ksp_editor_new.");
        }
        Removed.AddRange(part.Subtree().Select(each => each.Id));
        if (part == craft.Root) craft.Root = null;
        part.Detach();
    }

    private void Set(JsonFields fields, params string[] keys)
    {
        var parts = Chosen(fields, keys);
        RequireOneOf(fields, keys);
        foreach (var part in parts) SetOne(part, fields);
        if (fields.Text("target_id") is { } target) Symmetry.LinkAlike(craft, parts, craft.Require(target));
    }

    private void SetOne(CraftPart part, JsonFields fields)
    {
        var wasStaged = part.IsStaged;
        var snapped = part.Children.Append(part).Where(Joints.IsSnapped).ToList();
        PartSettings.Read(fields, part);

        // A variant may move the part's nodes.
        foreach (var loose in snapped.FindAll(each => !Joints.IsSnapped(each)))
            PartMoves.WithChildren(loose, () => Joints.SnapToStack(loose));

        if (fields.Source["stage"] is not null) unstaged.Remove(part);
        else if (part.IsStaged && !wasStaged) unstaged.Add(part);
        if (fields.Source["shell"] is not null) fitted.Remove(part);
    }

    private void SetActionGroup(JsonFields fields)
    {
        var parts = Chosen(fields, "action", "groups");
        var action = fields.Text("action") ?? throw fields.Missing("action");
        foreach (var part in parts) ActionBindings.Read(part, action, fields, "groups");
    }

    private void ClearStages(JsonFields fields)
    {
        fields.AllowOnly("op");
        unstaged.UnionWith(craft.Parts());
        foreach (var part in unstaged) part.Stage = -1;
    }

    private void Rename(JsonFields fields)
    {
        fields.AllowOnly("op", "name", "description");
        RequireOneOf(fields, "name", "description");
        CraftTitle.Read(fields, craft);
    }
}
