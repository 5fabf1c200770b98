using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Crafts.Placement;

/// <summary>
/// A part's side, without its model: a stack part is a cylinder or a cone about its y axis, and any other is its box.
/// Vectors are in the craft's space, and heights run along the part from the middle of its box.
/// </summary>
public sealed class PartSurface(CraftPart part)
{
    // Metres: the radius of a size 0 node. Each size above adds twice as much.
    private const double SmallestRadius = 0.3125;

    // Metres. A surface node nearer the axis than this is on an end of the part, and tells nothing of its side.
    private const double OnAxis = 0.1;

    // m²: a vector whose square is smaller has no direction worth the name.
    private const double Negligible = 1e-12;

    // A section that is wider one way than the other by this factor is an oval.
    private const double Oval = 1.15;

    private readonly Box box = part.Info.Bounds;

    public double HalfHeight => box.Size.Y / 2;

    /// <summary>Where the line through its middle crosses y = 0, in its own space.</summary>
    public Vec3 Axis => IsRound ? Vec3.Zero : box.Center.Across(Vec3.UnitY);

    private bool IsRound => part.Info.StackNodes.Count > 0;

    private double BoxRadius => Math.Min(box.Size.X, box.Size.Z) / 2;

    /// <param name="angle">
    /// Radians round the part, from its +x or, if it is on a surface itself, from the way that it faces.
    /// </param>
    public (Vec3 Point, Vec3 Outward) At(double height, double angle) =>
        At(height, Quat.AxisAngle(Vec3.UnitY, angle) * Front());

    /// <summary>The height and angle of the point of the surface that is nearest to a place.</summary>
    public (double Height, double Angle) Locate(Vec3 point)
    {
        var local = part.ToLocal(point) - Axis;
        var front = Front();
        return (HeightNearest(local), Math.Atan2(front.Cross(local).Y, front.Dot(local)));
    }

    public (Vec3 Point, Vec3 Outward) Nearest(Vec3 point)
    {
        var local = part.ToLocal(point);
        var outward = (local - Axis).Across(Vec3.UnitY);
        return At(HeightNearest(local), outward.LengthSquared > Negligible ? outward.Unit : Front());
    }

    /// <summary>Where a line from beside the part's middle leaves its skin; null if that misses the part.</summary>
    /// <param name="face">The line's direction, along one of the part's own axes.</param>
    /// <param name="shift">From the middle to the line, at right angles to it.</param>
    public (Vec3 Point, Vec3 Outward)? OnFace(Vec3 face, Vec3 shift)
    {
        var way = part.Rotation.Inverse * face;
        var start = part.Rotation.Inverse * shift;
        var half = box.Size / 2;
        if (Enumerable.Range(0, 3).Any(axis => Math.Abs(start[axis]) > half[axis])) return null;

        // A part with nodes in its sides, such as a rover's body, is a box.
        var isBox = !IsRound || part.StackNodes.Any(node => Math.Abs(node.Direction.Y) < OnAxis);
        if (isBox || Math.Abs(way.Y) > OnAxis)
            return (part.ToCraft(box.Center + start + way * way.Abs.Dot(half)), face);

        // In units of its two radii the section is a circle.
        var isOval = Math.Max(half.X, half.Z) > Oval * Math.Min(half.X, half.Z);
        var radii = isOval ? half : new Vec3(1, 1, 1) * Radius(start.Y);
        var perRadius = new Vec3(1 / radii.X, 0, 1 / radii.Z);
        var aside = start.Scale(perRadius);
        if (aside.Length > 1) return null;
        var onCircle = aside + way * Math.Sqrt(1 - aside.LengthSquared);
        var point = onCircle.Scale(radii) + Vec3.UnitY * (box.Center.Y + start.Y);
        return (part.ToCraft(point), part.Rotation * onCircle.Scale(perRadius).Unit);
    }

    private double HeightNearest(Vec3 local) => Scalar.Clamp(local.Y - box.Center.Y, -HalfHeight, HalfHeight);

    /// <param name="direction">From the axis, in the part's own space.</param>
    private (Vec3 Point, Vec3 Outward) At(double height, Vec3 direction)
    {
        var reach = IsRound ? Radius(height) : ReachToBox(direction);
        var taper = IsRound ? (Radius(-HalfHeight) - Radius(HalfHeight)) / box.Size.Y : 0;
        var point = Axis + Vec3.UnitY * (box.Center.Y + height) + direction * reach;
        var normal = (direction + Vec3.UnitY * taper).Unit;
        return (part.ToCraft(point), part.Rotation * normal);
    }

    private double ReachToBox(Vec3 direction) =>
        Math.Min(box.Size.X / 2 / Math.Abs(direction.X), box.Size.Z / 2 / Math.Abs(direction.Z));

    /// <summary>The direction of angle 0, in the part's own space.</summary>
    private Vec3 Front()
    {
        if (!part.IsOnSurface || part.Info.SurfaceNode is not { } node) return Vec3.UnitX;
        var outward = (Quat.Look(node.Direction, Vec3.UnitY).Inverse * Vec3.UnitZ).Across(Vec3.UnitY);
        return outward.LengthSquared > Negligible ? outward.Unit : Vec3.UnitX;
    }

    /// <summary>A part whose end nodes differ in size is a cone.</summary>
    private double Radius(double height)
    {
        if (part.StackNode("top") is { } top && part.StackNode("bottom") is { } bottom && top.Size != bottom.Size)
            return Scalar.Lerp(EndRadius(bottom, top), EndRadius(top, bottom), height / box.Size.Y + 0.5);
        if (Cone.TopWidth(part.Info) is { } topWidth)
            return Scalar.Lerp(BoxRadius, topWidth / 2, height / box.Size.Y + 0.5);

        // A tank's box takes in its pipes, while its surface node lies on the true skin.
        var nodeRadius = part.Info.SurfaceNode?.Position.Across(Vec3.UnitY).Length ?? 0;
        return nodeRadius > OnAxis ? nodeRadius : BoxRadius;
    }

    private double EndRadius(PartNode end, PartNode otherEnd) =>
        end.Size > otherEnd.Size ? BoxRadius : Math.Min(BoxRadius, SmallestRadius * Math.Max(1, 2 * end.Size));
}
