using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Errors;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Editor.Editing;

/// <summary>
/// Moves and turns parts on the parents that they have. Each list holds the part that was named, then the twins that
/// follow it.
/// </summary>
internal static class PartMoves
{
    public static readonly string[] MoveKeys = ["offset", "position", "height", "angle"];
    public static readonly string[] RotateKeys = ["axis", "degrees", "rotation"];

    private enum Axis { X, Y, Z }

    public static void Move(List<CraftPart> parts, JsonFields fields, EditorMode mode)
    {
        var part = parts[0];
        var mount = Mount.Read(fields);
        var offset = Mount.ReadOffset(fields, "offset");
        bool[] ways = [mount.HasHeightOrAngle, offset is not null, mount.Position is not null];
        if (ways.Count(isGiven => isGiven) != 1)
        {
            throw new CommandException(
                ErrorCode.InvalidArgument,
                "A move needs one way of saying where to.",
                "Give offset, or position, or height and angle.");
        }
        if (mount.HasHeightOrAngle) WithTwins(parts, () => Slide(part, mount, mode));
        else WithTwins(parts, () => part.Position = mount.Position ?? part.Position + offset!.Value);
    }

    /// <summary>About the joint that holds it.</summary>
    public static void Rotate(List<CraftPart> parts, JsonFields fields)
    {
        var hasTurn = fields.Source["axis"] is not null || fields.Source["degrees"] is not null;
        if (hasTurn && fields.Source["rotation"] is not null)
        {
            throw new CommandException(
                ErrorCode.InvalidArgument,
                "A turn needs one way of saying how far.",
                "Give axis and degrees, or rotation.");
        }
        var part = parts[0];
        var rotation = Mount.ReadRotation(fields, "rotation") ?? part.Rotation * ReadTurn(fields);
        var joint = JointOf(part);
        WithTwins(parts, () =>
        {
            part.Position = part.ToCraft(joint) - rotation * joint;
            part.Rotation = rotation.Unit;
        });
    }

    /// <summary>Lets <paramref name="move"/> pose the part anew, and takes along all that hangs on it.</summary>
    public static void WithChildren(CraftPart part, Action move)
    {
        var oldPosition = part.Position;
        var oldRotation = part.Rotation;
        move();
        var turn = part.Rotation * oldRotation.Inverse;
        foreach (var child in part.Children) Joints.Carry(child, oldPosition, turn, part.Position - oldPosition);
    }

    /// <summary>Does to each twin what <paramref name="move"/> does to the first part, mirrored if it is.</summary>
    private static void WithTwins(List<CraftPart> parts, Action move)
    {
        var part = parts[0];
        var twins = parts.Skip(1).Select(twin => (twin, Likeness.Between(part, twin))).ToList();
        WithChildren(part, move);
        foreach (var (twin, likeness) in twins) WithChildren(twin, () => likeness.Pose(twin, part));
    }

    /// <summary>Over its parent's side. A height or an angle that is left out stays as it is.</summary>
    private static void Slide(CraftPart part, Mount mount, EditorMode mode)
    {
        if (part is not { IsOnSurface: true, Parent: { } parent })
        {
            throw Mount.Refusal(
                $"{part.Id} is not on the side of a part, so it has no height or angle.",
                "Give an offset, or reattach it.");
        }
        var (height, angle) = new PartSurface(parent).Locate(part.ToCraft(JointOf(part)));
        var complete = mount with { Height = mount.Height ?? height, Angle = mount.Angle ?? angle };
        complete.Apply(part, parent, mode);
    }

    /// <summary>Where it meets its parent, in its own space.</summary>
    private static Vec3 JointOf(CraftPart part)
    {
        var node = part.IsOnSurface ? part.Info.SurfaceNode : part.StackNode(part.Node);
        return node?.Position ?? Vec3.Zero;
    }

    private static Quat ReadTurn(JsonFields fields)
    {
        var axis = fields.Choice<Axis>("axis") switch
        {
            Axis.X => Vec3.UnitX,
            Axis.Z => Vec3.UnitZ,
            _ => Vec3.UnitY,
        };
        var degrees = fields.Number("degrees", -360, 360) ?? throw fields.Missing("degrees");
        return Quat.AxisAngle(axis, degrees * Scalar.Degree);
    }
}
