using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Parts;
using KspMcp.Game.Flight;

namespace KspMcp.Game.Fleet;

/// <summary>What <see cref="PartTree"/> gives, of a vessel whose parts are only saved.</summary>
internal static class SavedTree
{
    public static CraftPart Read(ProtoVessel vessel, List<ListedPart> listed, Catalogue catalogue)
    {
        var parts = vessel.protoPartSnapshots;
        var claws = parts.FindAll(part => part.FindModule(ClawInfo.ModuleName) is not null);
        List<CraftPart> copies = [];
        for (var i = 0; i < parts.Count; i++)
        {
            var kind = listed[i].Kind ?? throw Missing(vessel, parts[i]);
            copies.Add(SavedPart.Copy(parts[i], listed[i].Id, kind, catalogue));
            copies[i].DockedAs = SavedPart.DockedAs(parts[i], claws);
        }
        for (var i = 0; i < parts.Count; i++)
        {
            var parent = parts[i].parentIdx;
            if (i != vessel.rootIndex) JointBetween(parts, parent, i).Join(copies[parent], copies[i]);
            if (FarEnd(parts, parts[i]) is { } far) copies[i].Target = copies[far];
        }
        var control = parts.FindIndex(part => part.flightID == vessel.refTransform);
        copies[control >= 0 ? control : vessel.rootIndex].IsControlPoint = true;
        return copies[vessel.rootIndex];
    }

    private static ParentJoint JointBetween(List<ProtoPartSnapshot> parts, int parentIndex, int childIndex)
    {
        var parent = parts[parentIndex];
        var child = parts[childIndex];
        return new ParentJoint(
            IsDocked: SavedPart.IsDockedTo(parent, child) || SavedPart.IsDockedTo(child, parent),
            IsReversed: parent.srfAttachNode?.partIdx == childIndex && child.srfAttachNode?.partIdx != parentIndex,
            ParentNode: parent.attachNodes.Find(node => node.partIdx == childIndex)?.id,
            ChildNode: child.attachNodes.Find(node => node.partIdx == parentIndex)?.id)
        { IsGrappled = SavedClaws.AreGrappled(parent, child) };
    }

    /// <summary>The index of the part at which a strut or a fuel line ends.</summary>
    private static int? FarEnd(List<ProtoPartSnapshot> parts, ProtoPartSnapshot link)
    {
        if (SavedPart.TargetCraftId(link) is not { } craftId) return null;
        // A craft id is unique only among the parts that were launched together.
        var index = parts.FindIndex(part => part.craftID == craftId && part.missionID == link.missionID);
        return index >= 0 ? index : null;
    }

    private static CommandException Missing(ProtoVessel vessel, ProtoPartSnapshot part) => new(
        ErrorCode.UnknownPart,
        $"{DisplayText.Of(vessel.vesselName)} has a {part.partName}, which this game lacks.",
        "Ask the player to install the mod that has it.");
}
