using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Physics;

namespace KspMcp.Simulator.Vessels;

/// <summary>A claw of one vessel, and the part of another that it has taken hold of.</summary>
public sealed record Catch(SimVessel Catcher, CraftPart Claw, SimVessel Caught, CraftPart Held)
{
    /// <summary>Hangs the guest's parts on the host's, where they are. The host is either of the two.</summary>
    public DockedVessel JoinTo(SimVessel host)
    {
        var (hostPart, guest, guestPart) = host == Catcher ? (Claw, Caught, Held) : (Held, Catcher, Claw);
        var root = guest.Dynamics.Frame.Craft.Root!;
        var (near, far) = (host.Dynamics.Body, guest.Dynamics.Body);
        Docking.MakeIdsUnique(host, guest);
        Docking.MakeRoot(guestPart);
        var turn = UnityAxes.Swap(near.Orientation.Inverse * far.Orientation);
        var place = near.Masses.Center + near.ToCraft(far.Position - near.Position);
        Joints.Carry(guestPart, far.Masses.Center, turn, place - far.Masses.Center);
        guestPart.AttachTo(hostPart, PartNode.Grapple, PartNode.Grapple);
        hostPart.DockedAs = host.Name;
        guestPart.DockedAs = guest.Name;
        return new DockedVessel(guestPart.Id, root.Id, guest.Name, guest.Stage, host.Stage);
    }
}

/// <summary>An armed claw grabs a part that its tip meets slowly and squarely. Any other touch is a bump.</summary>
public static class Claws
{
    // m/s. A claw that has just let go is not closing, and so does not grab again.
    private const double LeastClosingSpeed = 0.02;

    /// <summary>Between the active vessel and one near it, whichever has the claw.</summary>
    public static Catch? Find(SimVessel active, List<SimVessel> near)
    {
        foreach (var other in near)
        {
            if (other != active && (Between(active, other) ?? Between(other, active)) is { } found) return found;
        }
        return null;
    }

    private static Catch? Between(SimVessel catcher, SimVessel other)
    {
        foreach (var claw in catcher.Dynamics.Frame.FreeClaws)
        {
            if (claw.IsDeployed && PartMet(new Port(catcher, claw), other) is { } held)
                return new Catch(catcher, claw, other, held);
        }
        return null;
    }

    private static CraftPart? PartMet(Port claw, SimVessel other)
    {
        var limits = claw.Part.Info.Claw!;
        var body = other.Dynamics.Body;
        var tip = body.Masses.Center + body.ToCraft(claw.Position - body.Position);
        var relative = claw.Point.Velocity - BodyPoint.At(body, tip).Velocity;
        if (relative.Length > limits.MostSpeed || relative.Dot(claw.Direction) < LeastClosingSpeed) return null;

        var axis = body.ToCraft(claw.Direction);
        var point = new Solid(claw.Part, tip, Quat.Identity, Vec3.Zero, null);
        foreach (var solid in other.Dynamics.Frame.Hull.Collider.Solids)
        {
            if ((solid.Center - tip).Length > solid.Radius + limits.Range) continue;
            if (Gjk.Between(solid, point)?.Offset is not { } toSkin) continue;
            if (toSkin.Length - Solid.Skin < limits.Range && toSkin.Unit.Dot(axis) > limits.LeastCosine)
                return solid.Part;
        }
        return null;
    }
}
