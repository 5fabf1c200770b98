using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Devices;

namespace KspMcp.Simulator.Vessels;

/// <summary>The push that a decoupler or a port gives the two sides of a joint that it cuts.</summary>
/// <param name="Outward">From the parent towards the part that is cut off, in the craft's space.</param>
internal sealed record Ejection(CraftPart Decoupler, CraftPart Cut, CraftPart Parent, Vec3 Outward)
{
    /// <summary>To be asked while the joints still stand.</summary>
    public static IEnumerable<Ejection> By(CraftPart decoupler) =>
        Separation.CutBy(decoupler).Select(cut => new Ejection(decoupler, cut, cut.Parent!, OutwardOf(cut)));

    /// <param name="pieces">What the vessel has come apart into.</param>
    public void Push(List<SimVessel> pieces)
    {
        var impulse = Outward * (Release.ForceOf(Decoupler) * DecouplerInfo.ImpulsePerForce);
        Kick(pieces, Cut, impulse);
        Kick(pieces, Parent, -impulse);
    }

    private void Kick(List<SimVessel> pieces, CraftPart part, Vec3 impulse)
    {
        var body = pieces.First(piece => piece.Dynamics.Frame.Parts.Contains(part)).Dynamics.Body;
        body.Kick(impulse, Decoupler.Position - body.Masses.Center);
    }

    private static Vec3 OutwardOf(CraftPart part)
    {
        var parent = part.Parent!;
        if (part.Node == PartNode.Grapple)
            return parent.Info.Claw is null ? part.Rotation * -Vec3.UnitY : parent.Rotation * Vec3.UnitY;
        if (parent.StackNode(part.ParentNode) is { } node) return parent.Rotation * node.Direction;
        if (parent.Info.Port is { } port && !part.IsOnSurface) return parent.Rotation * port.Direction;
        return new PartSurface(parent).Nearest(part.Position).Outward;
    }
}
