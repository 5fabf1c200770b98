using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using KspMcp.Game.Fleet;
using KspMcp.Game.Parts;
using KspMcp.Game.Universe;

namespace KspMcp.Game.Flight;

/// <summary>A vessel whose parts are loaded.</summary>
internal sealed class GameVessel : IVessel
{
    private readonly Vessel vessel;
    private readonly VesselParts parts;
    private readonly Catalogue catalogue;
    private readonly GameUniverse universe;
    private readonly TorqueCheck torqueCheck;

    public GameVessel(
        Vessel vessel,
        VesselParts parts,
        Catalogue catalogue,
        GameUniverse universe,
        PlayerInput player,
        Fallbacks fallbacks)
    {
        this.vessel = vessel;
        this.parts = parts;
        this.catalogue = catalogue;
        this.universe = universe;
        Id = vessel.id.ToString();
        Track = new VesselTrack(vessel, universe, fallbacks);
        Controls = new VesselControls(vessel, player, fallbacks);
        torqueCheck = new TorqueCheck(vessel, Track, fallbacks);
    }

    public Vessel Source => vessel;
    public VesselParts Parts => parts;
    public VesselTrack Track { get; }
    public VesselControls Controls { get; }

    public string Id { get; }
    public string Name => DisplayText.Of(vessel.vesselName);
    public IReadOnlyList<CrewRecord> Crew => vessel.GetVesselCrew().ConvertAll(Kerbals.Read);
    public bool IsRecoverable => vessel.IsRecoverable;
    public SasMode SasMode => Controls.SasMode;
    public Quat Attitude => Track.Frame().Attitude(vessel.ReferenceTransform.rotation.ToQuat());

    public void Read(VesselState state)
    {
        ReadMotion(state);
        state.Situation = SituationOf(vessel.situation);
        state.Packed = vessel.packed;
        state.Commandable = vessel.IsControllable;
        state.Signal = SignalReader.Read(vessel);
        state.Mass = vessel.totalMass;
        state.Inertia = UnityAxes.Swap(vessel.MOI.ToVec3());
        state.StaticPressure = vessel.staticPressurekPa;
        state.AirDensity = vessel.atmDensity;
        state.Mach = vessel.mach;
        state.Stage = vessel.currentStage;
        state.Throttle = vessel.ctrlState.mainThrottle;
        state.PartCount = vessel.parts.Count;
        var aboard = parts.Refresh();
        state.Hottest = Hottest(aboard);
        EngineReader.Read(vessel, aboard, state);
        TorqueReader.Read(vessel, aboard, Track.CenterAmongParts, state);
        torqueCheck.Mend(aboard, state);
        var idealTerrain = universe.TerrainHeight(state.Body, vessel.latitude, vessel.longitude);
        GroundReader.Read(vessel, aboard, idealTerrain, state);
    }

    public IReadOnlyList<ResourceTotal> Resources()
    {
        List<ResourceTotal> totals = [];
        foreach (var resource in PartResourceLibrary.Instance.resourceDefinitions)
        {
            vessel.GetConnectedResourceTotals(resource.id, out var amount, out var capacity);
            if (capacity > 0) totals.Add(new ResourceTotal(resource.name, amount, capacity));
        }
        return totals;
    }

    public Craft Describe() => new() { Name = Name, Root = PartTree.Read(vessel, parts.Refresh(), catalogue) };
    public void SetThrottle(double throttle) => Controls.SetThrottle(throttle);
    public void SetStick(Stick? stick) => Controls.SetStick(stick);
    public bool GetGroup(ActionGroup group) => Controls.GetGroup(group);
    public void SetGroup(ActionGroup group, bool on) => Controls.SetGroup(group, on);
    public bool TrySetSasMode(SasMode mode) => Controls.TrySetSasMode(mode);
    public IReadOnlyList<PartActionInfo> ActionsOf(string partId) => PartMenu.Actions(parts.Find(partId));

    public IReadOnlyList<string> ModulesWithoutMenu(string partId) => [];
    public void Run(string partId, PartActionInfo action) => PartMenu.Run(parts.Find(partId), action);
    public IReadOnlyList<PartFieldInfo> FieldsOf(string partId) => PartMenu.Fields(parts.Find(partId));
    public void Undock(string partId) => DockingPorts.Undock(parts.Find(partId));
    public void MoveCrew(string kerbal, string toPartId) => SeatChange.Run(vessel, kerbal, parts.Find(toPartId));

    public void Set(string partId, PartFieldInfo field, object value) =>
        PartMenu.Set(parts.Find(partId), field, value);

    public IReadOnlyList<CrewRecord> CrewOf(string partId) =>
        parts.Find(partId).protoModuleCrew.ConvertAll(Kerbals.Read);

    public (Vec3 Position, Vec3 Direction) PortPose(string partId)
    {
        var face = DockingPorts.Face(parts.Find(partId));
        var frame = Track.Frame();
        var position = Track.Now.Orbit.Position + frame.Vector(face.position.ToVec3() - Track.CenterAmongParts);
        return (position, frame.Vector(face.forward.ToVec3()).Unit);
    }

    public bool IsSafeToOpen(string partId)
    {
        // The game gives no verdict in a vacuum.
        if (vessel.atmDensity <= 0) return true;
        var parachutes = parts.Find(partId).ModulesOf<ModuleParachute>();
        return parachutes.TrueForAll(each => each.deploymentSafeState == ModuleParachute.deploymentSafeStates.SAFE);
    }

    public void Pump(string partId, string resource, double units)
    {
        foreach (var tank in parts.Find(partId).Resources)
        {
            if (tank.resourceName == resource) tank.amount = Scalar.Clamp(tank.amount + units, 0, tank.maxAmount);
        }
    }

    private static (string, double)? Hottest(List<LoadedPart> aboard)
    {
        (string Id, double Fraction)? hottest = null;
        foreach (var each in aboard)
        {
            var part = each.Part;
            var fraction = Math.Max(part.temperature / part.maxTemp, part.skinTemperature / part.SkinLimit());
            if (fraction > (hottest?.Fraction ?? 0)) hottest = (each.Id, fraction);
        }
        return hottest;
    }

    private void ReadMotion(VesselState state)
    {
        var (body, orbit) = Track.Now;
        state.Body = body;
        state.Ut = orbit.Epoch;
        state.Position = orbit.Position;
        state.Velocity = orbit.Velocity;
        state.StepLength = TimeWarp.fixedDeltaTime.AsWritten();
        var frame = Track.Frame();
        var rotation = vessel.ReferenceTransform.rotation.ToQuat();
        state.Attitude = frame.Attitude(rotation);
        var spin = vessel.angularVelocity.ToVec3();
        state.AngularVelocity = vessel.packed ? Vec3.Zero : frame.AngularVelocity(spin, rotation);
    }

    public static Situation SituationOf(Vessel.Situations situation) => situation switch
    {
        Vessel.Situations.PRELAUNCH => Situation.Prelaunch,
        Vessel.Situations.LANDED => Situation.Landed,
        Vessel.Situations.SPLASHED => Situation.Splashed,
        Vessel.Situations.FLYING => Situation.Flying,
        Vessel.Situations.SUB_ORBITAL => Situation.SubOrbital,
        Vessel.Situations.ORBITING => Situation.Orbiting,
        Vessel.Situations.ESCAPING => Situation.Escaping,
        _ => Situation.Docked,
    };
}
