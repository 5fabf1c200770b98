using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using UnityEngine;

/// <summary>The simulator's claws, as the game's modules and as a save holds them.</summary>
public static class ClawMirror
{
    public static CraftPart HeldBy(CraftPart claw) => claw.Info.Claw is null ? null : claw.NeighborAt(PartNode.Grapple);

    public static void Refit(ModuleGrappleNode module, CraftPart claw)
    {
        var facing = Quat.FromTo(Vec3.UnitZ, Vec3.UnitY);
        module.nodeTransform = new Transform();
        module.nodeTransform.Hang(module.part.transform, ClawInfo.TipIn(claw.Info.Bounds).AsUnity(), facing.AsUnity());
        if (HeldBy(claw) is not { } held) return;
        module.dockedPartUId = Physics.MirrorOf(held).Part.flightID;
        module.vesselInfo = new DockedVesselInfo { name = claw.DockedAs };
        module.otherVesselInfo = new DockedVesselInfo { name = held.DockedAs };
    }

    /// <summary>The claw's notes of the two vessels' names, which a plugin may have changed.</summary>
    public static void TakeNames(PartMirror claw, ProtoPartSnapshot saved)
    {
        if (HeldBy(claw.Source) is not { } held) return;
        var module = claw.Part.Modules.All.OfType<ModuleGrappleNode>().First();
        string Saved(string note) =>
            saved.FindModule(ClawInfo.ModuleName).moduleValues.Node(note).GetValue("vesselName");
        var isLoaded = claw.Owner.Vessel.loaded;
        claw.Source.DockedAs = isLoaded ? module.vesselInfo.name : Saved("DOCKEDVESSEL");
        held.DockedAs = isLoaded ? module.otherVesselInfo.name : Saved("DOCKEDVESSEL_Other");
    }

    public static void Save(ConfigNode module, CraftPart claw, Func<CraftPart, uint> flightIdOf)
    {
        if (HeldBy(claw) is not { } held) return;
        module.Set("state", "Grappled").Set("dockUId", flightIdOf(held));
        module.Add("DOCKEDVESSEL").Set("vesselName", claw.DockedAs);
        module.Add("DOCKEDVESSEL_Other").Set("vesselName", held.DockedAs);
    }
}
