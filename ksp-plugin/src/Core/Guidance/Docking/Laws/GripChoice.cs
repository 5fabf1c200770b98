using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Guidance.Docking.Laws;

/// <summary>A place on a craft's skin, with the way out from it, in the craft's space.</summary>
public readonly record struct Grip(Vec3 Point, Vec3 Outward);

/// <summary>
/// Where a claw should take hold: square on a large part, with nothing standing in the way, and as nearly in line with
/// the centre of mass as may be, so that a touch does not spin the target.
/// </summary>
public static class GripChoice
{
    // The largest parts, whose sides and ends are looked at.
    private const int MostParts = 12;

    // Metres by which a part may stand out past the grip, and that are kept clear round the vessel.
    private const double Flush = 0.1, Clearance = 0.15;

    // Each as metres of lever: a part in the way; a grip that faces away, to be flown round to; an engine's bell.
    private const double ObstacleCost = 100, WayRoundCost = 0.5, EngineCost = 2;

    /// <param name="towardsClaw">A unit vector in the target's space.</param>
    public static Grip Best(Craft target, CraftPart claw, Vec3 towardsClaw)
    {
        var parts = target.Parts();
        var center = Craft.CenterOfMass(parts);
        var profile = ProfileBehind(claw);
        double Cost(CraftPart part, Grip grip) =>
            ObstacleCost * parts.Count(other => other != part && IsInTheWay(other, grip, profile))
            + (center - grip.Point).Across(grip.Outward).Length
            + WayRoundCost * (1 - grip.Outward.Dot(towardsClaw))
            + (part.Engine is null ? 0 : EngineCost);

        var grips =
            from part in parts.OrderByDescending(Thickness).Take(MostParts)
            where Thickness(part) >= parts.Max(Thickness) / 2
            from grip in GripsOn(part)
            orderby Cost(part, grip)
            select grip;
        return grips.First();
    }

    private static double Thickness(CraftPart part) =>
        Enumerable.Range(0, 3).Min(axis => part.Info.Bounds.Size[axis]);

    /// <summary>The middles of its four sides, and of an end that has a node, which is flat.</summary>
    private static IEnumerable<Grip> GripsOn(CraftPart part)
    {
        var surface = new PartSurface(part);
        for (var quarter = 0; quarter < 4; quarter++)
        {
            var (point, outward) = surface.At(height: 0, angle: quarter * Scalar.Turn / 4);
            yield return new Grip(point, outward);
        }
        foreach (var node in part.StackNodes.Where(node => part.NeighborAt(node.Name) is null))
            yield return new Grip(part.ToCraft(node.Position), part.Rotation * node.Direction);
    }

    /// <summary>Each corner of the claw's own craft, as metres behind its tip and from its axis.</summary>
    private static List<(double Behind, double Aside)> ProfileBehind(CraftPart claw)
    {
        var tip = claw.ToCraft(ClawInfo.TipIn(claw.Info.Bounds));
        var axis = claw.Rotation * Vec3.UnitY;
        var offsets = claw.Root.Subtree().SelectMany(Outline.Of).Select(point => point - tip);
        return [.. offsets.Select(offset => (-offset.Dot(axis), offset.Across(axis).Length))];
    }

    private static bool IsInTheWay(CraftPart part, Grip grip, List<(double Behind, double Aside)> profile)
    {
        var standsOut = part.Corners().Max(corner => (corner - grip.Point).Dot(grip.Outward));
        if (standsOut < Flush) return false;
        var width = profile.Where(each => each.Behind < standsOut).Select(each => each.Aside).DefaultIfEmpty().Max();

        // The point of the line of approach that is level with the part's middle, or as near as may be.
        var level = (part.ToCraft(part.Info.Bounds.Center) - grip.Point).Dot(grip.Outward);
        var onLine = grip.Point + grip.Outward * Math.Max(Flush, level);
        var beyond = (part.ToLocal(onLine) - part.Info.Bounds.Center).Abs - part.Info.Bounds.Size / 2;
        var gap = new Vec3(Math.Max(0, beyond.X), Math.Max(0, beyond.Y), Math.Max(0, beyond.Z));
        return gap.Length < width + Clearance;
    }
}
