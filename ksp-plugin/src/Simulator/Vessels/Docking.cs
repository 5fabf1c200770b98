using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Physics;

namespace KspMcp.Simulator.Vessels;

/// <summary>
/// What a vessel was before it docked to a heavier one, so that it is that again when it leaves. As in the game, its id
/// is then new.
/// </summary>
public sealed record DockedVessel(string PortId, string RootId, string Name, int Stage, int HostStage);

/// <summary>A docking port or a claw of a vessel in flight.</summary>
public readonly record struct Port(SimVessel Vessel, CraftPart Part)
{
    // Metres. A face that lies deeper than this in its part's box was measured stowed, or under its cover.
    private const double Stowed = 0.02;

    public RigidBody Body => Vessel.Dynamics.Body;

    /// <summary>The middle of its face, in the craft's space.</summary>
    public Vec3 Face
    {
        get
        {
            var box = Part.Info.Bounds;
            if (Part.Info.Port is not { } port) return Part.ToCraft(ClawInfo.TipIn(box));
            var depth = (box.Center - port.Position).Dot(port.Direction) + box.Size.Dot(port.Direction.Abs) / 2;
            return Part.ToCraft(port.Position + port.Direction * (depth > Stowed ? depth : 0));
        }
    }

    public BodyPoint Point => BodyPoint.At(Body, Face);

    /// <summary>The way that it faces, in the craft's space.</summary>
    public Vec3 Axis => Part.Rotation * (Part.Info.Port?.Direction ?? Vec3.UnitY);

    /// <summary>Of its face, in the inertial frame, as is <see cref="Direction"/>.</summary>
    public Vec3 Position => Point.Position;

    public Vec3 Direction => Body.ToInertial(Axis);

    public double GapTo(Port mate) => (Position - mate.Position).Length;
}

/// <summary>Makes one tree of two.</summary>
public static class Docking
{
    // Stands for the node that a surface joint lacks, on a part that has become the child.
    private const string NoNode = "";

    /// <summary>Hangs the guest's parts on the host's port.</summary>
    public static DockedVessel Join(Port host, Port guest)
    {
        var root = guest.Vessel.Dynamics.Frame.Craft.Root!;
        MakeIdsUnique(host.Vessel, guest.Vessel);
        MakeRoot(guest.Part);
        var intoHost = UnityAxes.Swap(host.Body.Orientation.Inverse * guest.Body.Orientation);
        var squared = Quat.FromTo(intoHost * guest.Axis, -host.Axis) * intoHost;
        var face = guest.Face;
        Joints.Carry(guest.Part, face, squared, host.Face - face);
        guest.Part.AttachTo(host.Part, host.Part.PortNode, guest.Part.PortNode);
        host.Part.DockedAs = host.Vessel.Name;
        guest.Part.DockedAs = guest.Vessel.Name;
        return new DockedVessel(guest.Part.Id, root.Id, guest.Vessel.Name, guest.Vessel.Stage, host.Vessel.Stage);
    }

    /// <summary>Turns round the joints between a part and its root.</summary>
    public static void MakeRoot(CraftPart part)
    {
        var joints = new List<(CraftPart Child, CraftPart Parent, string? ParentNode, string Node)>();
        for (var each = part; each.Parent is { } parent; each = parent)
            joints.Add((each, parent, each.ParentNode, each.Node!));
        joints.ForEach(joint => joint.Child.Detach());
        foreach (var (child, parent, parentNode, node) in joints)
            parent.AttachTo(child, node == NoNode ? null : node, parentNode ?? NoNode);
    }

    /// <summary>An id that both have gains a suffix on the guest.</summary>
    public static void MakeIdsUnique(SimVessel host, SimVessel guest)
    {
        var parts = host.Dynamics.Frame.Parts.Concat(guest.Dynamics.Frame.Parts).ToList();
        var ids = PartNaming.Unique(parts.ConvertAll(part => (part.Id, Rank: 0)));
        string Renamed(string id)
        {
            var index = parts.FindLastIndex(part => part.Id == id);
            return index < 0 ? id : ids[index];
        }
        var docked = guest.DockedVessels
            .Select(each => each with { PortId = Renamed(each.PortId), RootId = Renamed(each.RootId) });
        guest.DockedVessels = [.. docked];
        for (var i = 0; i < ids.Length; i++) parts[i].Id = ids[i];
    }
}
