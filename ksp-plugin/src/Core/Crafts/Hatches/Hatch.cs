using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts.Hatches;

/// <summary>
/// A cabin's door, in the craft's space. No figures give the hatches' places. The game's own craft have their ladders
/// on a cabin's −z side, so the hatch is taken to be half way up that side.
/// </summary>
/// <param name="Point">On the cabin's skin.</param>
public sealed record Hatch(CraftPart Cabin, Vec3 Point, Vec3 Outward)
{
    /// <summary>Of one craft, since each takes several walks over the parts. Other cabins are reached inside.</summary>
    public const int MostJudged = 12;

    // Metres in front of a hatch that must be free, and to either side of that line.
    private const double FreeDepth = 1, FreeRadius = 0.15;

    // Metres from a cabin's axis within which a hatch is on one of its ends.
    private const double OnAxis = 0.25;

    // Its doors are on its two ends, so a stack covers them.
    private const string CrewCabin = "MK1CrewCabin";

    /// <summary>Where the middle of a kerbal is who holds on to it.</summary>
    public Vec3 Hold => Point + Outward * KerbalFigures.StandOff;

    public bool IsOnEnd => Cabin.ToLocal(Point).Across(Vec3.UnitY).Length < OnAxis;

    /// <summary>None for a part with no seats, or for an open seat.</summary>
    /// <param name="seen">Where the host shows the hatch, in the part's own space.</param>
    public static List<Hatch> Of(CraftPart part, Vec3? seen = null)
    {
        if (part.Info.Seats == 0 || part.Info.IsKerbal || part.Info.Modules.Contains("KerbalSeat")) return [];

        var middle = Vec3.UnitY * part.Info.Bounds.Center.Y;
        if (seen is { } place) return [At(part, place)];
        if (part.Info.Name != CrewCabin) return [At(part, middle - Vec3.UnitZ)];
        return [At(part, middle + Vec3.UnitY), At(part, middle - Vec3.UnitY)];
    }

    /// <summary>The parts that keep it shut: those in front of it, and a fairing round it.</summary>
    public List<CraftPart> Blockers(List<CraftPart> parts, Clearance clearance)
    {
        var fairings = parts.Where(part => part.Shell.Count > 1 && FairingShell.Encloses(part, Cabin));
        return [.. InFront(clearance).Union(fairings)];
    }

    public IEnumerable<CraftPart> InFront(Clearance clearance) => Clearance
        .Line(Point + Outward * FreeRadius, Point + Outward * FreeDepth, FreeRadius)
        .SelectMany(point => clearance.Near(point, FreeRadius))
        .Where(part => part != Cabin)
        .Distinct();

    private static Hatch At(CraftPart cabin, Vec3 local)
    {
        if (local.Across(Vec3.UnitY).Length >= OnAxis)
        {
            var (point, outward) = new PartSurface(cabin).Nearest(cabin.ToCraft(local));
            return new Hatch(cabin, point, outward);
        }

        var box = cabin.Info.Bounds;
        var end = local.Y >= box.Center.Y ? Vec3.UnitY : -Vec3.UnitY;
        var onEnd = Vec3.UnitY * box.Center.Y + end * (box.Size.Y / 2);
        return new Hatch(cabin, cabin.ToCraft(onEnd), cabin.Rotation * end);
    }
}
