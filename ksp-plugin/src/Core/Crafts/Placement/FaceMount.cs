using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Crafts.Placement;

/// <summary>Joins a part to its parent's left, right, top, bottom, front or back, and turns it for its work.</summary>
internal static class FaceMount
{
    // Metres that a part may stand off the skin, or be sunk into it.
    private const double FarthestOffSkin = 1;

    // Metres from the centre line within which a wheel is on neither side.
    private const double OnCentreLine = 0.01;

    // Two unit vectors whose product is greater point much the same way.
    private const double SameWayCosine = 0.7;

    /// <summary>Each as right, up and forward.</summary>
    public static readonly IReadOnlyDictionary<Place, Vec3> Faces = new Dictionary<Place, Vec3>
    {
        [Place.Right] = Vec3.UnitX,
        [Place.Left] = -Vec3.UnitX,
        [Place.Top] = Vec3.UnitY,
        [Place.Bottom] = -Vec3.UnitY,
        [Place.Front] = Vec3.UnitZ,
        [Place.Back] = -Vec3.UnitZ,
    };

    public static void Apply(Mount mount, CraftPart part, CraftPart parent, EditorMode mode)
    {
        SurfaceMount.RequireAllowed(part, parent);
        var craftAxes = CraftAxes.For(part, parent, mode);
        var axes = craftAxes.Along(parent);
        var face = axes.ToCraft(Faces[mount.Place!.Value]);
        var shift = axes.ToCraft(mount.Shift ?? Vec3.Zero);
        var (onSkin, outward) = new PartSurface(parent).OnFace(face, shift.Across(face))
            ?? throw OffTheEdge(part, parent, axes);
        if (Math.Abs(shift.Dot(face)) > FarthestOffSkin)
        {
            throw Mount.Refusal(
                $"{part.Id} would stand too far from the skin of {parent.Id}.",
                Invariant($"Shift it by at most {FarthestOffSkin} m that way, or put it on a girder."));
        }
        var point = onSkin + face * shift.Dot(face);

        part.AttachTo(parent, null, PartNode.Surface);
        Quat Usual()
        {
            if (CraftAxes.Rolls(part.Info)) return Upright(part, point, face, craftAxes);
            if (CraftAxes.IsWing(part.Info)) return Edgewise(part, face, axes, mount);
            var length = parent.Rotation * Vec3.UnitY;
            return Joints.Standing(part, outward, IsAlong(face, length) ? NotAlong(face, axes) : length);
        }
        Joints.MountOnSurface(part, point, outward, mount.Rotation ?? Usual());
    }

    /// <summary>A wheel's pose: it hangs straight down and rolls forward, with its hub away from the craft.</summary>
    /// <param name="outward">From the skin, which decides the side for a wheel on the centre line.</param>
    public static Quat Upright(CraftPart wheel, Vec3 point, Vec3 outward, CraftAxes axes)
    {
        var offCentre = (point - wheel.Root.Position).Dot(axes.Right);
        var side = IsAlong(outward, axes.Right) ? outward.Dot(axes.Right) : offCentre + OnCentreLine;

        // Gear that hangs under its mount has no inside or outside.
        var hub = wheel.Info.Bounds.Center.X - wheel.Info.SurfaceNode!.Position.X;
        var isTurnedRound = Math.Abs(hub) > OnCentreLine && hub * side < 0;
        return Quat.Look(isTurnedRound ? -axes.Forward : axes.Forward, axes.Up);
    }

    /// <summary>A wing's pose: its span stands out from the face, and its leading edge is forward.</summary>
    private static Quat Edgewise(CraftPart wing, Vec3 face, CraftAxes axes, Mount mount)
    {
        // On a trailing edge, a control surface lies in the plane of its wing.
        if (IsAlong(face, axes.Forward) && wing.Parent is { } parent && CraftAxes.IsWing(parent.Info))
            return Quat.Look(parent.Rotation * Vec3.UnitZ, axes.Forward);

        var span = IsAlong(face, axes.Forward) ? axes.Right : face;
        var upperSide = IsAlong(span, axes.Up) ? axes.Right : axes.Up;
        var dihedral = Quat.AxisAngle(span.Cross(upperSide), mount.Dihedral ?? 0);
        var incidence = Quat.AxisAngle(axes.Forward.Cross(upperSide), mount.Incidence ?? 0);
        return dihedral * incidence * Joints.Standing(wing, span, axes.Forward);
    }

    private static bool IsAlong(Vec3 way, Vec3 axis) => Math.Abs(way.Dot(axis)) > SameWayCosine;

    private static Vec3 NotAlong(Vec3 face, CraftAxes axes) => IsAlong(face, axes.Forward) ? axes.Up : axes.Forward;

    private static Exception OffTheEdge(CraftPart part, CraftPart parent, CraftAxes axes)
    {
        double Reach(Vec3 way) => (parent.Rotation.Inverse * way).Abs.Dot(parent.Info.Bounds.Size) / 2;
        return Mount.Refusal(
            $"{part.Id} is shifted off the edge of {parent.Id}.",
            Invariant($"From its middle, that reaches at most {Reach(axes.Right):F2} m right, ")
                + Invariant($"{Reach(axes.Up):F2} m up and {Reach(axes.Forward):F2} m forward."));
    }
}
