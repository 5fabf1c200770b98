using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

namespace KspMcp.Game.Flight;

/// <summary>How the game has joined a part to its parent.</summary>
/// <param name="IsReversed">
/// The parent is mounted on the child's surface. Docking turns round the joints up to the absorbed vessel's root.
/// </param>
/// <param name="ParentNode">Null where the joint is at no stack node, as is <paramref name="ChildNode"/>.</param>
internal readonly record struct ParentJoint(bool IsDocked, bool IsReversed, string? ParentNode, string? ChildNode)
{
    // Stands for the node that a reversed surface joint lacks on the child.
    private const string NoNode = "";

    /// <summary>One of the two is a claw that holds the other.</summary>
    public bool IsGrappled { get; init; }

    public void Join(CraftPart parent, CraftPart child)
    {
        if (IsGrappled) child.AttachTo(parent, PartNode.Grapple, PartNode.Grapple);
        else if (parent.Info.IsDockingPort && IsDocked) child.AttachTo(parent, parent.PortNode, child.PortNode);
        else if (IsReversed) child.AttachTo(parent, PartNode.Surface, NoNode);
        else child.AttachTo(parent, ParentNode, ChildNode ?? PartNode.Surface);
    }
}
