using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Vessels;

/// <summary>Gives a vessel the highest kind among its command parts and its occupied cabins.</summary>
internal static class VesselKinds
{
    public static VesselKind Of(List<CraftPart> parts)
    {
        var kind = VesselKind.Debris;
        foreach (var part in parts)
        {
            if (part.Info.VesselKind == VesselKind.Flag) return VesselKind.Flag;
            if (part.Crew == 0 && part.Info.Command is null) continue;
            var own = Of(part.Info);
            if (own > kind) kind = own;
        }
        return kind;
    }

    private static VesselKind Of(PartInfo part)
    {
        if (part.VesselKind != VesselKind.Debris) return part.VesselKind;
        return part.Seats > 0 ? VesselKind.Ship : VesselKind.Probe;
    }
}
