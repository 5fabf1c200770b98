using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Errors;
using KspMcp.Core.Json;

namespace KspMcp.Core.Editor.Editing;

/// <summary>The edits that give parts other parents.</summary>
internal static class Reattachment
{
    public static readonly string[] Keys = ["parent_id", .. Mount.Keys];

    /// <summary>
    /// Twins go to the new parent's twins where it has as many, and else round it, or across it if they are a mirrored
    /// pair. On a stack node of a single parent, the part leaves them behind.
    /// </summary>
    /// <param name="parts">The part that was named, then the twins that follow it.</param>
    public static void Move(Craft craft, List<CraftPart> parts, JsonFields fields)
    {
        var part = parts[0];
        var parent = craft.Require(fields.Text("parent_id") ?? throw fields.Missing("parent_id"));
        var parents = Symmetry.Family(craft, parent);
        if (parts.SelectMany(each => each.Subtree()).Intersect(parents).Any())
        {
            throw new CommandException(
                ErrorCode.Cycle,
                $"{parent.Id} is or hangs on {part.Id} or a twin, and so cannot hold it.",
                "Choose a parent outside that branch.");
        }
        part.Detach();
        PartMoves.WithChildren(part, () => Mount.Read(fields).Apply(part, parent, craft.Mode));

        var hasParentEach = parents.Count == parts.Count;
        if (parts.Count == 1 || !(hasParentEach || part.IsOnSurface))
        {
            part.SymmetryGroup = 0;
            return;
        }

        // All first, since one twin may hold the node that another is to take.
        foreach (var twin in parts.Skip(1)) twin.Detach();
        var isMirroredPair = parts.Count == 2 && parts[1].IsMirrored != part.IsMirrored;
        Likeness ToTwin(int index)
        {
            if (hasParentEach) return Likeness.Between(parent, parents[index]);
            return isMirroredPair ? Symmetry.MirrorFor(part) : Likeness.Round(parent, index, parts.Count);
        }
        for (var i = 1; i < parts.Count; i++)
            AttachAlike(parts[i], hasParentEach ? parents[i] : parent, part, ToTwin(i));
    }

    /// <summary>Turns round each joint between a part and the old root. Nothing moves.</summary>
    public static void SetRoot(Craft craft, CraftPart root)
    {
        var joints = new List<(CraftPart Child, CraftPart Parent, string ChildNode, string ParentNode)>();
        for (var part = root; part.Parent is { } parent; part = parent)
        {
            var parentNode = part.ParentNode ?? throw Mount.Refusal(
                $"{part.Id} is on the side of {parent.Id}, and that joint cannot be turned round.",
                "Choose a part that is stacked on the root.");
            joints.Add((part, parent, part.Node!, parentNode));

            // Twins hang alike on their parents, and this one no longer will.
            part.SymmetryGroup = 0;
        }
        root.Detach();
        foreach (var joint in joints) joint.Parent.AttachTo(joint.Child, joint.ChildNode, joint.ParentNode);
        craft.Root = root;
    }

    /// <summary>Joins a twin to a parent as the model is joined to its own.</summary>
    private static void AttachAlike(CraftPart twin, CraftPart parent, CraftPart model, Likeness likeness)
    {
        var node = likeness.NodeOf(parent, model.Parent!, model.ParentNode);
        if (node is not null && (parent.NeighborAt(node) ?? twin.NeighborAt(model.Node!)) is { } other)
        {
            throw new CommandException(
                ErrorCode.NodeOccupied,
                $"{other.Id} is in the way of {twin.Id} on {parent.Id}.",
                "Free that node, or give twins: false.");
        }
        twin.AttachTo(parent, node, model.Node!);
        PartMoves.WithChildren(twin, () => likeness.Pose(twin, model));
    }
}
