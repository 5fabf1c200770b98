using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts.Placement;

/// <summary>What takes a part to the place of its twin: a turn and a shift, and for a mirror a reflection.</summary>
/// <param name="From">A point, which is taken to <paramref name="To"/>.</param>
/// <param name="Turn">For a mirror, half a turn about its normal: a reflection is that turn, negated.</param>
public readonly record struct Likeness(Vec3 From, Vec3 To, Quat Turn, bool Reflects)
{
    // A surface node that leans less than this towards x does not face that way at all.
    private const double NoLean = 1e-3;

    /// <summary>To one of so many places round a parent.</summary>
    public static Likeness Round(CraftPart parent, int index, int count)
    {
        var pivot = parent.ToCraft(new PartSurface(parent).Axis);
        var turn = Quat.AxisAngle(parent.Rotation * Vec3.UnitY, Scalar.Turn * index / count);
        return new Likeness(pivot, pivot, turn, Reflects: false);
    }

    /// <summary>To the other side of a parent. As in the game, the mirror faces the root's x.</summary>
    public static Likeness Across(CraftPart parent)
    {
        var middle = parent.ToCraft(new PartSurface(parent).Axis);
        return new Likeness(middle, middle, HalfTurn(parent.Root.Rotation * Vec3.UnitX), Reflects: true);
    }

    public static Likeness Between(CraftPart part, CraftPart twin)
    {
        var reflects = part.IsMirrored != twin.IsMirrored;
        var flip = reflects ? HalfTurn(FlippedAxis(part)) : Quat.Identity;
        return new Likeness(part.Position, twin.Position, twin.Rotation * flip * part.Rotation.Inverse, reflects);
    }

    public Vec3 Of(Vec3 point) => To + Turn * (Reflects ? From - point : point - From);

    /// <summary>How a twin is turned, if the part is turned so.</summary>
    public Quat Of(CraftPart part, Quat rotation) =>
        (Reflects ? Turn * rotation * HalfTurn(FlippedAxis(part)) : Turn * rotation).Unit;

    /// <summary>Gives a twin the pose and the hand that match a part's.</summary>
    public void Pose(CraftPart twin, CraftPart part)
    {
        twin.Position = Of(part.Position);
        twin.Rotation = Of(part, part.Rotation);
        twin.IsMirrored = part.IsMirrored != Reflects;
    }

    /// <summary>The twin's stack node that matches one of the part's. A mirror swaps the left and the right.</summary>
    public string? NodeOf(CraftPart twin, CraftPart part, string? name)
    {
        if (!Reflects || part.StackNode(name) is not { } node) return name;
        var place = Of(part.ToCraft(node.Position));
        double Gap(Parts.PartNode each) => Math.Round((twin.ToCraft(each.Position) - place).Length, digits: 3);
        return twin.StackNodes.OrderBy(Gap).ThenBy(each => each.Name != name).First().Name;
    }

    /// <summary>
    /// The game cannot mirror a part's model. It turns the twin so that one of its axes points the other way: z if
    /// it is mounted by its x side, as wings and rover wheels are, and else x.
    /// </summary>
    private static Vec3 FlippedAxis(CraftPart part) =>
        part.IsOnSurface && Math.Abs(part.Info.SurfaceNode?.Direction.X ?? 0) > NoLean ? Vec3.UnitZ : Vec3.UnitX;

    private static Quat HalfTurn(Vec3 axis) => new(axis.X, axis.Y, axis.Z, 0);
}
