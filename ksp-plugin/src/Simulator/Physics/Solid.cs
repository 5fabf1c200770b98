using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;

namespace KspMcp.Simulator.Physics;

/// <summary>
/// What another vessel can hit of one part: a cylinder or a cone for a stack part, and else its box. It is held as a
/// core and a skin, so that two parts that press into each other still have a distance and a normal between them.
/// </summary>
/// <param name="Half">The core's half size, along its own axes.</param>
/// <param name="Radii">Those of a round core's two ends; null for a box.</param>
public readonly record struct Solid(
    CraftPart Part, Vec3 Center, Quat Rotation, Vec3 Half, (double Bottom, double Top)? Radii)
{
    /// <summary>Metres.</summary>
    public const double Skin = 0.03;

    /// <summary>Metres from its centre within which all of it lies.</summary>
    public double Radius { get; } = Skin + Half.Length;

    /// <summary>A path along which it is smeared out, to find what it would hit on the way.</summary>
    public Vec3 Sweep { get; init; }

    /// <summary>Struts and fuel lines have no collider. A folded leg lies flat, and a clamp swings clear.</summary>
    public static bool Exists(CraftPart part) =>
        part.Info is { IsStrut: false, IsFuelLine: false, IsLaunchClamp: false }
        && part is not { Info.Folds: true, IsDeployed: false };

    public static Solid Of(CraftPart part)
    {
        var box = part.Info.Bounds;
        var half = new Vec3(Core(box.Size.X / 2), Core(box.Size.Y / 2), Core(box.Size.Z / 2));
        var hasSidePort = part.Info.Port is { Direction.Y: 0 };
        if (part.Info.StackNodes.Count == 0 || hasSidePort)
            return new Solid(part, part.ToCraft(box.Center), part.Rotation, half, null);

        var bottom = RadiusAt(part, -box.Size.Y / 2);
        var top = RadiusAt(part, box.Size.Y / 2);
        // With nothing to carry, it is a nose cone or the like, and tapers as much as its side view says.
        if (part.StackNode("top") is null) top = bottom * (2 * Silhouette.Fill(part.Info, 0) - 1);
        // A claw's fingers close round what it meets, and do not collide.
        if (part.Info.Claw is not null) top = 0;
        var widest = Core(Math.Max(bottom, top));
        var center = part.ToCraft(Vec3.UnitY * box.Center.Y);
        return new Solid(part, center, part.Rotation, new Vec3(widest, half.Y, widest), (Core(bottom), Core(top)));
    }

    /// <summary>In another craft's space.</summary>
    public Solid Moved(Quat turn, Vec3 shift) =>
        this with { Center = turn * Center + shift, Rotation = turn * Rotation };

    /// <summary>The point of its core that lies farthest along a direction.</summary>
    public Vec3 Support(Vec3 direction)
    {
        var local = Rotation.Inverse * direction;
        var point = Radii is { } radii ? OnRim(local, radii.Bottom, radii.Top) : Corner(local);
        return Center + Rotation * point + (direction.Dot(Sweep) > 0 ? Sweep : Vec3.Zero);
    }

    /// <summary>That point alone, as a solid.</summary>
    public Solid PointAlong(Vec3 direction) => new(Part, Support(direction), Rotation, Vec3.Zero, null);

    private Vec3 Corner(Vec3 direction) =>
        Half.Scale(new Vec3(Math.Sign(direction.X), Math.Sign(direction.Y), Math.Sign(direction.Z)));

    private Vec3 OnRim(Vec3 direction, double bottom, double top)
    {
        var outward = direction.Across(Vec3.UnitY).Unit;
        var low = outward * bottom - Vec3.UnitY * Half.Y;
        var high = outward * top + Vec3.UnitY * Half.Y;
        return high.Dot(direction) > low.Dot(direction) ? high : low;
    }

    private static double Core(double reach) => Math.Max(0, reach - Skin);

    private static double RadiusAt(CraftPart part, double height) =>
        part.ToLocal(new PartSurface(part).At(height, 0).Point).Across(Vec3.UnitY).Length;
}
