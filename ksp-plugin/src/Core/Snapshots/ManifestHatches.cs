using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;

namespace KspMcp.Core.Snapshots;

/// <summary>What a manifest says of each cabin's hatches, for the check of a mission's EVAs.</summary>
internal static class ManifestHatches
{
    public static ILookup<CraftPart, ManifestHatch> Of(List<CraftPart> parts)
    {
        var hatches = parts.SelectMany(part => Hatch.Of(part)).Take(Hatch.MostJudged);
        var clearance = new Lazy<Clearance>(() => new Clearance(parts));
        var shapes = new Lazy<LandedShapes>(() => new LandedShapes(parts));
        return hatches.ToLookup(hatch => hatch.Cabin, hatch => Describe(hatch, parts, clearance.Value, shapes.Value));
    }

    private static ManifestHatch Describe(Hatch hatch, List<CraftPart> parts, Clearance clearance, LandedShapes shapes)
    {
        bool CanBeClimbed(List<CraftPart>? standing) =>
            standing is not null && LandedShapes.CanBeClimbed(hatch, standing, LandedShapes.UpOf(hatch.Cabin));
        return new ManifestHatch
        {
            BlockedBy = [.. hatch.InFront(clearance).Select(part => part.Id)],
            IsClimbableWhole = CanBeClimbed(parts),
            IsClimbableOnLegs = CanBeClimbed(shapes.OnLegs(hatch.Cabin)),
            IsClimbableAlone = CanBeClimbed(shapes.Alone(hatch.Cabin)),
        };
    }
}
