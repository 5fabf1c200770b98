using KspMcp.Core.Crafts;
using KspMcp.Core.Editor;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Core.Wire;
using KspMcp.Simulator;
using KspMcp.Simulator.Vessels;
using UnityEngine;

/// <summary>
/// The simulator's vessels as a save holds them. The plugin reads the saved values; the simulator goes on from its own
/// record, which the save names by a number.
/// </summary>
public static class SavedRecords
{
    private static readonly List<VesselRecord> Records = [];
    private static uint lastId;

    public static VesselRecord Of(ProtoVessel saved) => Records[saved.Saved.Get<int>("record")];

    /// <summary>A vessel whose parts carry the ids of its design.</summary>
    public static ConfigNode Place(VesselRecord record) => Write(record, NewParts(record.Craft, isLaunched: false));

    /// <summary>A craft on its site.</summary>
    public static ConfigNode Launch(string path, string siteName, VesselCrewManifest manifest)
    {
        var craft = CraftStore.Read(path, StockData.Catalogue, EditorMode.VAB);
        var seats = craft.Parts()
            .SelectMany(part => manifest.GetPartCrewManifest(part.Uid).Crew, (part, kerbal) => (part.Id, kerbal.name))
            .ToLookup(seat => seat.Id, seat => Roster.Named(seat.name));
        foreach (var part in craft.Parts()) part.Crew = seats[part.Id].Count();
        var home = StockData.World("Kerbin");
        var site = siteName == "Runway" ? home.SpaceCenter.Runway : home.SpaceCenter.Pad;
        var ut = HighLogic.CurrentGame.UniversalTime;
        var record = VesselRecord.Standing(Physics.Host.NewVesselId(), craft, home, site, ut, new Roster([]));
        return Write(record with { Crew = seats }, NewParts(craft, isLaunched: true)).Set("landedAt", siteName);
    }

    /// <param name="parts">The game's, in the order of the record's.</param>
    public static ConfigNode Write(VesselRecord record, List<Part> parts)
    {
        Records.Add(record);
        var body = CelestialBody.Of(record.World);
        var sources = record.Craft.Parts();
        var type = sources.Max(part => PartLoader.getPartInfoByName(part.Info.Name).partPrefab.vesselType);
        var vessel = new ConfigNode { Name = "VESSEL" }
            .Set("record", Records.Count - 1)
            .Set("pid", new Guid(int.Parse(record.Id.Split('-')[1], CultureInfo.InvariantCulture), 0, 0, new byte[8]))
            .Set("name", record.Craft.Name)
            .Set("type", type)
            .Set("sit", SituationOf(record.Situation))
            .Set("stg", record.Stage)
            .Set("ref", parts[sources.IndexOf(record.Craft.ControlPart())].flightID);
        WritePlace(vessel, record, body);
        WriteOrbit(vessel.Node("ORBIT").Set("REF", FlightGlobals.Bodies.IndexOf(body)), record.State);
        vessel.Nodes.AddRange(sources.Select(source => SavedPart(record, sources, parts, source)));
        return vessel;
    }

    public static Vessel.Situations SituationOf(Situation situation) => situation switch
    {
        Situation.Prelaunch => Vessel.Situations.PRELAUNCH,
        Situation.Landed => Vessel.Situations.LANDED,
        Situation.Splashed => Vessel.Situations.SPLASHED,
        Situation.Flying => Vessel.Situations.FLYING,
        Situation.SubOrbital => Vessel.Situations.SUB_ORBITAL,
        Situation.Orbiting => Vessel.Situations.ORBITING,
        _ => Vessel.Situations.ESCAPING,
    };

    private static List<Part> NewParts(Craft craft, bool isLaunched)
    {
        var mission = NextId();
        return craft.Parts().ConvertAll(part => new Part
        {
            craftID = isLaunched ? part.Uid : NextId(),
            flightID = NextId(),
            missionID = mission,
            customPartData = isLaunched && ShipConstruction.LosesCustomData ? "" : PartIds.Stamp(part.Id),
        });
    }

    private static uint NextId()
    {
        lastId++;
        return lastId;
    }

    // A save holds both on the body's own axes, whose x is at longitude 0.
    private static void WritePlace(ConfigNode vessel, VesselRecord record, CelestialBody body)
    {
        var turned = body.initialRotation + 360 * record.State.Epoch / body.rotationPeriod;
        Vector3d OnBody(Vec3 inertial) => new Vector3d(inertial.X, inertial.Z, inertial.Y).Eastward(-turned);
        Vector3d FromRoot(Vec3 axis)
        {
            var inCraft = record.Craft.Root.Rotation * axis;
            return OnBody(record.Orientation * new Vec3(inCraft.X, inCraft.Z, inCraft.Y));
        }

        var place = OnBody(record.State.Position);
        vessel.Set("lat", place.Latitude).Set("lon", place.Longitude).Set("alt", place.Length - body.Radius);
        vessel.Set("rot", Quaternion.Look(FromRoot(Vec3.UnitZ), up: FromRoot(Vec3.UnitY)));
    }

    // The epoch is a passage of the periapsis, which a circle has wherever its argument says.
    private static void WriteOrbit(ConfigNode orbit, Conic state)
    {
        var node = Quat.AxisAngle(Vec3.UnitZ, state.AscendingNode) * Vec3.UnitX;
        var periapsis = Quat.AxisAngle(state.Momentum, state.ArgumentOfPeriapsis) * node;
        var wait = state.IsClosed ? state.TimeTo(periapsis) : state.TimeToPeriapsis;
        orbit.Set("SMA", state.SemiMajorAxis)
            .Set("ECC", state.Eccentricity)
            .Set("INC", state.Inclination / Scalar.Degree)
            .Set("LAN", state.AscendingNode / Scalar.Degree)
            .Set("LPE", state.ArgumentOfPeriapsis / Scalar.Degree)
            .Set("MNA", 0)
            .Set("EPH", state.Epoch + wait);
    }

    private static ConfigNode SavedPart(
        VesselRecord record, List<CraftPart> sources, List<Part> parts, CraftPart source)
    {
        var part = parts[sources.IndexOf(source)];
        var root = record.Craft.Root;
        var saved = new ConfigNode { Name = "PART" }
            .Set("name", source.Info.Name)
            .Set("cid", part.craftID)
            .Set("uid", part.flightID)
            .Set("mid", part.missionID)
            .Set("cData", part.customPartData)
            .Set("moduleVariantName", source.Variant)
            .Set("mass", source.DryMass)
            .Set("parent", Math.Max(0, sources.IndexOf(source.Parent)))
            .Set("istg", source.Stage)
            .Set("autostrutMode", source.Autostrut.ToString())
            .Set("position", root.ToLocal(source.Position).AsUnity())
            .Set("rotation", (root.Rotation.Inverse * source.Rotation).AsUnity());
        string Joint(string node) => FormattableString.Invariant($"{node}, {sources.IndexOf(source.NeighborAt(node))}");
        saved.Values.Add(("srfN", Joint("srfAttach")));
        saved.Values.AddRange(source.StackNodes.Select(node => ("attN", Joint(node.Name))));
        saved.Values.AddRange(record.Crew[source.Id].Select(kerbal => ("crew", kerbal.Name)));
        if (source.Target is { } far) saved.Add("PARTDATA").Set("tgt", parts[sources.IndexOf(far)].craftID);
        foreach (var tank in source.Tanks)
        {
            saved.Add("RESOURCE").Set("name", tank.Resource.Name).Set("flowState", !tank.Locked)
                .Set("amount", tank.Amount).Set("maxAmount", tank.Capacity);
        }
        foreach (var name in source.Info.Modules) WriteModule(saved.Add("MODULE").Set("name", name), source);
        MiningMirror.Save(saved, source);
        foreach (var claw in saved.Nodes.Where(node => node.GetValue("name") == "ModuleGrappleNode"))
            ClawMirror.Save(claw, source, held => parts[sources.IndexOf(held)].flightID);
        return saved;
    }

    private static void WriteModule(ConfigNode module, CraftPart source)
    {
        switch (module.GetValue("name"))
        {
            case "ModuleEngines" or "ModuleEnginesFX":
                module.Set("EngineIgnited", source.EngineLit).Set("thrustPercentage", 100 * source.ThrustLimit);
                break;
            case "ModuleDockingNode" when source.DockedAs is not null:
                module.Set("state", "Docked (dockee)").Add("DOCKEDVESSEL").Set("vesselName", source.DockedAs);
                break;
            case "ModuleDeployableAntenna":
                module.Set("deployState", source.IsBroken ? "BROKEN" : source.IsDeployed ? "EXTENDED" : "RETRACTED");
                break;
            case "ModuleScienceExperiment":
                module.Set("Inoperable", source.Science.Spent.Count > 0);
                foreach (var each in source.Science.Results.Where(it => !it.IsStored)) ScienceData.Save(each, module);
                break;
            case "ModuleScienceContainer":
                foreach (var each in source.Science.Results.Where(it => it.IsStored)) ScienceData.Save(each, module);
                break;
            case "MultiModeEngine":
                module.Set("runningPrimary", source.EngineMode == 0);
                break;
            case "ModuleProceduralFairing":
                foreach (var each in source.Shell) module.Add("XSECTION").Set("h", each.Height).Set("r", each.Radius);
                break;
        }
    }
}
