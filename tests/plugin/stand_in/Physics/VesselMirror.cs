using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Simulator.Vessels;
using UnityEngine;

/// <summary>One of the simulator's vessels, shown as the game's.</summary>
public class VesselMirror
{
    // Metres from the active vessel within which another comes off rails, and beyond which it goes on them again.
    private const double UnpackRange = 200;
    private const double PackRange = 350;

    // Metres above the ground beyond which the ray that looks for it misses.
    private const double RayLength = 5000;

    /// <summary>The parts' transforms are a step older than the centre of mass.</summary>
    public static bool PartsLag;

    /// <summary>A piece that comes off is debris, whatever its parts.</summary>
    public static bool LeavesPiecesAsDebris;

    private readonly VesselState state = new();
    private Airframe frame;
    private List<PartMirror> parts = [];
    private Dictionary<string, PartMirror> byId = [];
    private Vector3d place;
    private Vector3d rootOffset;
    private bool goesByRoot;

    public VesselMirror(SimVessel source, Vessel vessel)
    {
        Source = source;
        Vessel = vessel;
        vessel.Mirror = this;
        vessel.ActionGroups.Switched = SetGroup;
    }

    public SimVessel Source { get; }
    public Vessel Vessel { get; }
    public VesselState State => state;
    public Transform Reference { get; } = new();

    /// <summary>Null where none has been chosen, and the vessel goes by its root.</summary>
    public Part ControlPart { get; private set; }

    public bool IsOutOfShape => frame != Source.Dynamics.Frame || Physics.Fleet.Find(Source.Id) is null;
    private bool IsActive => Source == Physics.Fleet.Active;

    /// <summary>For a piece that has just come off another.</summary>
    public static VesselMirror Of(SimVessel piece)
    {
        var frame = piece.Dynamics.Frame;
        var hasPilot = frame.Parts.Exists(part => part.Info.Command is not null && part.Crew > 0);
        if (!hasPilot)
        {
            frame.Craft.Root.IsControlPoint = true;
            piece.Dynamics.Refit(frame);
        }
        var vessel = Vessel.Of(ProtoVessel.Read(SavedRecords.Place(piece.Record()), HighLogic.CurrentGame.CrewRoster));
        if (LeavesPiecesAsDebris) vessel.vesselType = VesselType.Debris;
        FlightGlobals.Vessels.Add(vessel);
        return new VesselMirror(piece, vessel) { goesByRoot = !hasPilot };
    }

    /// <summary>The player's controls, then the plugins'. The signs are the game's.</summary>
    public void TakeControls()
    {
        var controls = new FlightCtrlState();
        Vessel.ctrlState = controls;
        if (Vessel.packed) return;
        Vessel.evaController?.FixedUpdate();
        controls.mainThrottle = FlightInputHandler.state.mainThrottle;
        Program.Enter(() => Vessel.OnFlyByWire?.Invoke(controls));
        var rotation = new Vec3(controls.pitch, controls.yaw, controls.roll);
        // Right is −X, up is +Y, and forward is −Z. The simulator's second axis is towards the belly.
        var translation = new Vec3(-controls.X, -controls.Y, -controls.Z);
        Source.SetThrottle(controls.mainThrottle);
        Source.SetStick(new Stick(rotation, translation, controls.wheelThrottle, -controls.wheelSteer));
    }

    public void TakeTanks()
    {
        if (!Vessel.loaded) return;
        foreach (var part in parts) part.TakeTanks();
    }

    /// <summary>The game keeps an unloaded vessel's name only if its saved form has it.</summary>
    public void TakeNames()
    {
        Source.Dynamics.Frame.Craft.Name = Vessel.loaded ? Vessel.vesselName : Vessel.protoVessel.vesselName;
        foreach (var part in parts) part.TakeDockedName();
    }

    public void Refit()
    {
        frame = Source.Dynamics.Frame;
        parts = frame.Parts.ConvertAll(Physics.MirrorOf);
        byId = parts.ToDictionary(part => part.Source.Id);
        parts.ForEach(part => part.Refit(this));
        var control = frame.Craft.ControlPart();
        ControlPart = goesByRoot && control == frame.Craft.Root ? null : Physics.MirrorOf(control).Part;
        Vessel.vesselName = Source.Name;
        Vessel.rootPart = parts[0].Part;
        Vessel.parts = Vessel.loaded ? parts.ConvertAll(part => part.Part) : [];
    }

    public void Save()
    {
        var saved = SavedRecords.Write(Source.Record(), parts.ConvertAll(part => part.Part));
        Vessel.protoVessel = ProtoVessel.Read(saved, HighLogic.CurrentGame.CrewRoster);
        Vessel.orbit = Vessel.protoVessel.orbitSnapShot.Load();
        Vessel.mainBody = CelestialBody.Of(Source.Dynamics.Around.World);
    }

    public void Show()
    {
        var isNear = Physics.Fleet.IsNear(Source);
        if (isNear != Vessel.loaded) SetLoaded(isNear);
        if (!isNear)
        {
            if (Vessel.mainBody.World != Source.Dynamics.Around.World) Save();
            return;
        }
        Source.Read(state);
        if (!IsActive) PackByRange();
        ShowMotion();
        ShowSurroundings();
        foreach (var part in parts) part.Show();
        if (IsActive) Vessel.evaController?.Show(Physics.Host.Eva.Read());
        foreach (var engine in state.Engines) byId[engine.PartId].Show(engine);
        if (state.Hottest is var (id, fraction) && byId.TryGetValue(id, out var hottest)) hottest.Heat(fraction);
        if (!IsActive || KSP.UI.Screens.StageManager.HasCounted) Vessel.currentStage = Source.Stage;
        Place();
    }

    /// <summary>A vessel on rails beside one that is off them is already where the step will take it.</summary>
    public void Place()
    {
        if (!Vessel.loaded) return;
        var isAhead = Vessel.packed && FlightGlobals.ActiveVessel is { packed: false };
        var lead = isAhead ? WorldAxes.StepLength : WorldAxes.Lead;
        var velocity = Vessel.mainBody.inverseRotation ? Vessel.srf_velocity : Vessel.obt_velocity;
        Vessel.mainBody.position = WorldAxes.Origin * -1;
        Vessel.CoMD = place + velocity * lead - WorldAxes.Origin;
        Vessel.rb_velocityD = velocity - WorldAxes.OriginVelocity;
        var lag = PartsLag && !Vessel.packed ? WorldAxes.StepLength : 0;
        Vessel.transform.position = Vessel.CoMD + rootOffset - Vessel.rb_velocityD * lag;
    }

    private void SetLoaded(bool isLoaded)
    {
        Vessel.loaded = isLoaded;
        Refit();
        if (isLoaded) return;
        Vessel.packed = true;
        Save();
    }

    private void PackByRange()
    {
        var range = (Source.Dynamics.Body.Position - Physics.Fleet.Active.Dynamics.Body.Position).Length;
        Vessel.packed = FlightGlobals.ActiveVessel.packed || range > (Vessel.packed ? UnpackRange : PackRange);
    }

    private void ShowMotion()
    {
        var body = Source.Dynamics.Body;
        var root = frame.Craft.Root;
        Vector3d FromCraft(Vec3 direction) => WorldAxes.Of(body.ToInertial(direction));
        Vessel.mainBody = CelestialBody.Of(Source.Dynamics.Around.World);
        place = WorldAxes.Of(body.Position);
        rootOffset = FromCraft(root.Position - body.Masses.Center);
        Vessel.localCoM = root.ToLocal(body.Masses.Center).AsUnity();
        Vessel.obt_velocity = WorldAxes.Of(body.Velocity);
        Vessel.srf_velocity = WorldAxes.SurfaceVelocity(Vessel.mainBody, place, Vessel.obt_velocity);
        Vessel.transform.rotation =
            Quaternion.Look(FromCraft(root.Rotation * Vec3.UnitZ), up: FromCraft(root.Rotation * Vec3.UnitY));

        // The controlling part's up is the nose, and its forward the belly.
        var nose = WorldAxes.Of(state.Attitude * Vec3.UnitZ);
        var belly = WorldAxes.Of(state.Attitude * Vec3.UnitY);
        Reference.rotation = Quaternion.Look(forward: belly, up: nose);

        // Both are in the order pitch, roll, yaw, and a positive input drives each rate negative.
        var rates = state.AngularVelocity;
        if (Vessel.mainBody.inverseRotation) rates -= state.Attitude.Inverse * Vec3.UnitZ * state.Body.RotationRate;
        Vessel.angularVelocity = new Vector3d(-rates.X, -rates.Z, -rates.Y);
        Vessel.MOI = Vessel.packed ? default : new Vector3d(state.Inertia.X, state.Inertia.Z, state.Inertia.Y);
        Vessel.totalMass = state.Mass;
    }

    /// <summary>Heights are the root part's.</summary>
    private void ShowSurroundings()
    {
        var body = Vessel.mainBody;
        var root = place + rootOffset;
        var overGround = root.Eastward(-body.Angle);
        Vessel.altitude = root.Length - body.Radius;
        Vessel.latitude = overGround.Latitude;
        Vessel.longitude = overGround.Longitude;
        var height = Vessel.altitude - Source.Dynamics.Around.Ground;
        Vessel.heightFromTerrain = height < RayLength ? (float)height : -1;
        Vessel.staticPressurekPa = state.StaticPressure;
        Vessel.atmDensity = state.AirDensity;
        Vessel.mach = state.Mach;
        Vessel.situation = SavedRecords.SituationOf(state.Situation);
    }

    private void SetGroup(KSPActionGroup group, bool on)
    {
        if (group == KSPActionGroup.Stage) return;
        if (group == KSPActionGroup.Gear && !ModuleWheels.ModuleWheelDeployment.HeedSwitch()) return;
        var name = group == KSPActionGroup.Light ? "Lights" : group.ToString().Replace("Custom0", "Custom");
        Source.SetGroup((ActionGroup)Enum.Parse(typeof(ActionGroup), name, ignoreCase: true), on);
        Physics.Refit(this);
    }
}
