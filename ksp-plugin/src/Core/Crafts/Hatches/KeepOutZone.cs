using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts.Hatches;

/// <summary>
/// The room round a craft that a kerbal enters only along a straight line that is known to be clear: a sphere in
/// space, and an upright cylinder on the ground. All is in the craft's space.
/// </summary>
public sealed class KeepOutZone
{
    /// <summary>Metres that a kerbal's middle keeps from any part on such a line.</summary>
    public const double Berth = 0.35;

    // Metres by which the zone is wider than the craft, and by which a gate lies outside the zone.
    private const double Margin = 0.8, GateMargin = 0.4;

    // Metres at the inner end of a line that need not be clear. A kerbal reaches across them.
    private const double ArmsLength = 0.35;

    // Radians by which a line may turn from the way that is wanted: to the side, and up or down. The least come first.
    private static readonly double[] Sweeps =
        [.. new[] { 0, 20, -20, 40, -40, 60, -60, 85, -85, 120, -120, 180 }.Select(angle => angle * Scalar.Degree)];

    private static readonly double[] Rises = [0, 30 * Scalar.Degree, 60 * Scalar.Degree, -45 * Scalar.Degree];

    private readonly Clearance clearance;

    /// <param name="up">Null in space.</param>
    public KeepOutZone(List<CraftPart> parts, Clearance clearance, Vec3? up)
    {
        this.clearance = clearance;
        Up = up;
        var outline = parts.Where(part => !part.Info.IsLaunchClamp).DefaultIfEmpty(parts[0])
            .SelectMany(Outline.Of)
            .ToList();
        Center = Outline.Bounds(outline).Center;
        Radius = outline.Max(point => Flat(point - Center).Length) + Margin;
        GroundLevel = up is { } vertical ? outline.Min(point => point.Dot(vertical)) : double.NegativeInfinity;
    }

    public Vec3? Up { get; }
    public Vec3 Center { get; }
    public double Radius { get; }

    /// <summary>Of the craft's lowest point, along <see cref="Up"/>.</summary>
    public double GroundLevel { get; }

    public bool Holds(Vec3 point) => Flat(point - Center).Length < Radius;

    /// <summary>The middle of a kerbal who stands on the ground under a point.</summary>
    public Vec3 Standing(Vec3 point) =>
        Up is { } up ? point.Across(up) + up * (GroundLevel + KerbalFigures.HalfHeight) : point;

    /// <summary>Where the straightest clear line out from a point leaves the zone; null if there is none.</summary>
    /// <param name="isLevel">It is to be walked.</param>
    public Vec3? Gate(Vec3 point, bool isLevel)
    {
        foreach (var way in Ways(point, isLevel))
        {
            var gate = Exit(point, way);
            if (clearance.IsClear(point + way * ArmsLength, gate, Berth)) return gate;
        }
        return null;
    }

    /// <summary>The gate straight out from a point, whatever lies between.</summary>
    public Vec3 Outside(Vec3 point) => Exit(point, Outward(point));

    private Vec3 Flat(Vec3 vector) => Up is { } up ? vector.Across(up) : vector;

    // A craft is long along its y, so out from that axis is the likeliest to be clear.
    private Vec3 Outward(Vec3 point)
    {
        var axis = Up ?? Vec3.UnitY;
        var outward = (point - Center).Across(axis);
        return outward.Length > Berth / 2 ? outward.Unit : axis.AnyPerpendicular;
    }

    private IEnumerable<Vec3> Ways(Vec3 point, bool isLevel)
    {
        var axis = Up ?? Vec3.UnitY;
        var outward = Outward(point);
        var rises = Rises.Where(rise => rise == 0 || (!isLevel && (rise > 0 || Up is null)));
        var fan =
            from rise in rises
            from sweep in Sweeps
            select Quat.AxisAngle(axis, sweep) * outward * Math.Cos(rise) + axis * Math.Sin(rise);
        return Up is null ? fan.Concat([axis, -axis]) : fan;
    }

    private Vec3 Exit(Vec3 point, Vec3 way)
    {
        // The larger root of |offset + t·heading| = radius.
        var offset = Flat(point - Center);
        var heading = Flat(way);
        var radius = Math.Max(Radius + GateMargin, offset.Length);
        var half = offset.Dot(heading);
        var discriminant = half * half + heading.LengthSquared * (radius * radius - offset.LengthSquared);
        var root = Math.Sqrt(Math.Max(0, discriminant));
        return point + way * ((root - half) / heading.LengthSquared);
    }
}
