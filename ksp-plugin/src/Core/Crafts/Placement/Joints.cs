using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts.Placement;

/// <summary>Poses a part on its parent, by the game's rules for the two kinds of joint.</summary>
public static class Joints
{
    // Metres, and radians. A saved craft has single precision.
    private const double Coincident = 1e-4;

    /// <summary>Turns it the least that makes the two nodes face each other, and moves it until they meet.</summary>
    public static void SnapToStack(CraftPart part)
    {
        var parent = part.Parent!;
        var own = part.StackNode(part.Node)!;
        var theirs = parent.StackNode(part.ParentNode)!;
        var turn = Quat.FromTo(part.Rotation * own.Direction, parent.Rotation * -theirs.Direction);
        part.Rotation = (turn * part.Rotation).Unit;
        part.Position = parent.ToCraft(theirs.Position) - part.Rotation * own.Position;
    }

    /// <summary>Whether <see cref="SnapToStack"/> would leave it where it is.</summary>
    public static bool IsSnapped(CraftPart part)
    {
        if (part.Parent is not { } parent) return false;
        if (part.StackNode(part.Node) is not { } own) return false;
        if (parent.StackNode(part.ParentNode) is not { } theirs) return false;
        var gap = part.ToCraft(own.Position) - parent.ToCraft(theirs.Position);
        var misalignment = part.Rotation * own.Direction + parent.Rotation * theirs.Direction;
        return gap.Length < Coincident && misalignment.Length < Coincident;
    }

    /// <summary>Puts its surface node on a point of the parent. Both vectors are in the craft's space.</summary>
    /// <param name="rotation">Null to stand it on the surface, upright as its parent is.</param>
    public static void MountOnSurface(CraftPart part, Vec3 point, Vec3 outward, Quat? rotation = null)
    {
        part.Rotation = rotation ?? Standing(part, outward, part.Parent!.Rotation * Vec3.UnitY);
        part.Position = point - part.Rotation * part.Info.SurfaceNode!.Position;
    }

    /// <summary>The game's rotation for a part on a surface, with its top towards <paramref name="top"/>.</summary>
    public static Quat Standing(CraftPart part, Vec3 outward, Vec3 top) =>
        (Quat.Look(outward, top) * Quat.Look(part.Info.SurfaceNode!.Direction, Vec3.UnitY)).Unit;

    /// <summary>Moves a part with all that hangs on it: first a turn about a pivot, then a shift.</summary>
    public static void Carry(CraftPart top, Vec3 pivot, Quat turn, Vec3 shift)
    {
        foreach (var part in top.Subtree())
        {
            part.Position = pivot + turn * (part.Position - pivot) + shift;
            part.Rotation = (turn * part.Rotation).Unit;
        }
    }
}
