using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Hosting;
using KspMcp.Game.Parts;

namespace KspMcp.Game.Eva;

/// <summary>Plants flags, and reads their plaques.</summary>
internal static class Flags
{
    /// <summary>
    /// The kerbal's own button ends in a dialog that only the player can answer. This does what the two would, with no
    /// animation: it uses the flag up, writes the kerbal's log, and tells the contracts and the milestones.
    /// </summary>
    public static void Plant(KerbalEVA kerbal, string name, Plaque plaque)
    {
        var body = kerbal.part.transform;
        var ahead = body.forward.ToVec3() * kerbal.flagReach - body.up.ToVec3() * (KerbalFigures.HalfHeight / 2);
        var site = FlagSite.CreateFlag((body.position.ToVec3() + ahead).ToUnity(), body.rotation, kerbal.part);
        var flag = site.part.vessel;
        site.placedBy = plaque.PlantedBy;
        site.PlaqueText = plaque.Text;
        flag.vesselName = name;
        flag.launchTime = plaque.Ut;
        kerbal.flagItems--;

        var place = kerbal.part.vessel.mainBody.bodyName;
        kerbal.part.protoModuleCrew[0].flightLog.AddEntryUnique(FlightLog.EntryType.PlantFlag, place);
        GameEvents.onFlagPlant.Fire(flag);
        GameEvents.afterFlagPlanted.Fire(site);
    }

    /// <summary>Null for a vessel that is no flag, as for the next.</summary>
    public static Plaque? PlaqueOf(Vessel vessel)
    {
        if (vessel.vesselType != VesselType.Flag) return null;
        if (!vessel.loaded || vessel.rootPart.ModuleOf<FlagSite>() is not { } site) return PlaqueOf(vessel.protoVessel);
        return new Plaque(site.PlaqueText ?? "", site.placedBy ?? "", vessel.launchTime);
    }

    public static Plaque? PlaqueOf(ProtoVessel? saved)
    {
        if (saved is not { vesselType: VesselType.Flag }) return null;

        var site = saved.protoPartSnapshots.FirstOrDefault()?.FindModule(nameof(FlagSite))?.moduleValues;
        return new Plaque(site?.GetValue("PlaqueText") ?? "", site?.GetValue("placedBy") ?? "", saved.launchTime);
    }
}
