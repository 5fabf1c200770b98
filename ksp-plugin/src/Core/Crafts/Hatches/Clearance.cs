using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts.Hatches;

/// <summary>
/// How much room a craft's parts leave for a kerbal, in the craft's space. A stack part is a cylinder or a cone, and
/// any other is its box. Legs count as lowered, and ladders are in nobody's way.
/// </summary>
public sealed class Clearance(IEnumerable<CraftPart> parts)
{
    // Metres between the points at which a line is tried.
    private const double Stride = 0.2;

    // Metres, of a landing leg.
    private const double StrutRadius = 0.15;

    private readonly Shape[] shapes = [.. parts.Where(IsSolid).Select(part => new Shape(part))];

    /// <summary>The parts that come within a distance of a point.</summary>
    public IEnumerable<CraftPart> Near(Vec3 point, double distance) =>
        shapes.Where(shape => shape.IsWithin(point, distance)).Select(shape => shape.Part);

    public bool IsClear(Vec3 point, double distance)
    {
        foreach (var shape in shapes)
        {
            if (shape.IsWithin(point, distance)) return false;
        }
        return true;
    }

    public bool IsClear(Vec3 from, Vec3 to, double distance) =>
        Line(from, to, Stride).All(point => IsClear(point, distance));

    /// <summary>Evenly spaced points, with both ends.</summary>
    public static IEnumerable<Vec3> Line(Vec3 from, Vec3 to, double longestStride)
    {
        var strides = Math.Max(1, (int)Math.Ceiling((to - from).Length / longestStride));
        return Enumerable.Range(0, strides + 1).Select(index => from + (to - from) * index / strides);
    }

    private static bool IsSolid(CraftPart part) =>
        part.Info is { IsStrut: false, IsFuelLine: false, IsLaunchClamp: false } && !Rungs.IsLadder(part.Info);

    private sealed class Shape
    {
        private readonly Vec3 center, half;

        // Of a round part's two ends; null for a box.
        private readonly (double Bottom, double Top)? radii;

        public Shape(CraftPart part)
        {
            Part = part;
            var box = part.Info.Bounds;
            var isRound = part.Info is { StackNodes.Count: > 0, Port: not { Direction.Y: 0 } };
            half = box.Size / 2;
            if (part.Info.IsLandingGear && !CraftAxes.Rolls(part.Info)) half = Slimmed(half);
            center = part.ToCraft(isRound ? Vec3.UnitY * box.Center.Y : box.Center);
            if (isRound) radii = (RadiusAt(-half.Y), RadiusAt(half.Y));
        }

        public CraftPart Part { get; }

        public bool IsWithin(Vec3 point, double distance)
        {
            var offset = point - center;
            var farthest = half.Length + distance;
            return offset.LengthSquared < farthest * farthest && Distance(Part.Rotation.Inverse * offset) < distance;
        }

        /// <summary>A leg's box is as wide as its foot, which a kerbal steps over.</summary>
        private Vec3 Slimmed(Vec3 whole) => Math.Abs(Part.Info.SurfaceNode?.Direction.X ?? 0) > Math.Sqrt(0.5)
            ? new Vec3(whole.X, whole.Y, Math.Min(whole.Z, StrutRadius))
            : new Vec3(Math.Min(whole.X, StrutRadius), whole.Y, whole.Z);

        private double Distance(Vec3 local)
        {
            var beyond = local.Abs - half;
            var pastEnd = Math.Max(0, beyond.Y);
            if (radii is not var (bottom, top))
                return new Vec3(Math.Max(0, beyond.X), pastEnd, Math.Max(0, beyond.Z)).Length;

            var radius = Scalar.Lerp(bottom, top, Scalar.Clamp((local.Y / half.Y + 1) / 2, 0, 1));
            return Scalar.Hypot(Math.Max(0, local.Across(Vec3.UnitY).Length - radius), pastEnd);
        }

        private double RadiusAt(double height) =>
            Part.ToLocal(new PartSurface(Part).At(height, 0).Point).Across(Vec3.UnitY).Length;
    }
}
