using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Crafts.Placement;

/// <summary>Joins a part to the side of its parent: by a whole pose, by a point, or by a height and an angle.</summary>
internal static class SurfaceMount
{
    public static void Apply(Mount mount, CraftPart part, CraftPart parent, EditorMode mode)
    {
        var position = mount.HasHeightOrAngle ? null : mount.Position;

        // A whole pose is kept as it is given: the game's own craft hold joints that its editor would not make today.
        if (position is not null && (mount.Rotation is not null || !mount.Snap))
        {
            part.AttachTo(parent, null, PartNode.Surface);
            part.Position = position.Value;
            part.Rotation = mount.Rotation ?? Quat.Identity;
            return;
        }

        var surface = new PartSurface(parent);
        var height = mount.Height ?? 0;
        RequireAllowed(part, parent);
        if (Math.Abs(height) > surface.HalfHeight)
        {
            var end = surface.HalfHeight;
            throw Mount.Refusal(
                Invariant($"A height of {height} m puts {part.Id} off the end of {parent.Id}."),
                Invariant($"Heights run from its middle: give one from {-end:F2} to {end:F2}."));
        }

        part.AttachTo(parent, null, PartNode.Surface);
        var angle = (mount.Angle ?? 0) + (mount.Place == Place.Outside ? OutwardAngle(parent) : 0);
        var (point, outward) = position is { } given ? surface.Nearest(given) : surface.At(height, angle);
        var rotation = mount.Rotation;
        if (mode == EditorMode.SPH && CraftAxes.Rolls(part.Info))
            rotation ??= FaceMount.Upright(part, point, outward, CraftAxes.For(part, parent, mode));
        Joints.MountOnSurface(part, position ?? point, outward, rotation);
    }

    /// <summary>Round a part of a strapped-on column, the angle that faces away from what the column is on.</summary>
    private static double OutwardAngle(CraftPart part)
    {
        var held = part;
        while (held is { IsOnSurface: false, Parent: { } parent }) held = parent;
        var outward = new PartSurface(held).At(height: 0, angle: 0).Outward;
        return new PartSurface(part).Locate(part.Position + outward).Angle;
    }

    public static void RequireAllowed(CraftPart part, CraftPart parent)
    {
        if (part.Info.SurfaceNode is null || !part.Info.Rules.MountsOnSurface)
        {
            throw Mount.Refusal(
                $"{part.Label} cannot be mounted on a surface.",
                $"Stack it on one of its nodes: {StackMount.FreeNodes(part)}.");
        }
        if (!parent.Info.Rules.AllowsSurface)
        {
            throw Mount.Refusal(
                $"{parent.Label} takes nothing on its surface.", $"Put {part.Id} on another part, such as a tank.");
        }
    }
}
