using KspMcp.Core.Crafts;
using KspMcp.Core.Wire;
using KspMcp.Simulator;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Scenarios;
using KspMcp.Simulator.Vessels;

/// <summary>
/// The simulator's physics behind the game's objects, for a game of stock parts. What crosses between the two is
/// converted in this folder and never by Core, so that the plugin and the game can disagree.
/// </summary>
public static class Physics
{
    private static readonly Dictionary<CraftPart, PartMirror> Parts = [];
    private static readonly List<VesselMirror> Vessels = [];

    public static SimHost Host { get; private set; }
    public static bool IsOn => Host is not null;

    /// <summary>A scene with a clock stands.</summary>
    public static bool IsRunning => IsOn && TimeWarp.fetch != null;

    /// <summary>Nothing flies or warps, so whoever drives the game may be thinking.</summary>
    public static bool IsIdle =>
        IsRunning && TimeWarp.CurrentRateIndex == 0 && FlightGlobals.ActiveVessel?.OnFlyByWire is null
        && FlightGlobals.ActiveVessel?.evaController?.IsSteered != true;

    public static Fleet Fleet => Host.Sky.Fleet;
    private static VesselMirror Active => Vessels.Find(each => each.Source == Fleet.Active);

    /// <summary>Swaps the parts for the stock ones, and writes a scenario's vessels into the save "test".</summary>
    public static void Start(string scenario, int seed)
    {
        Host = new SimHost(StockData.Catalogue, Scatter.FromSeed(seed), Pace.Realtime);
        StockParts.Load();
        FlightGlobals.Bodies.ForEach(body => body.Become(StockData.World(body.bodyName)));
        Scenario.Load(Host, scenario);
        var save = ConfigNode.Load(GamePersistence.PathOf("test", "persistent"));
        var state = save.Node("GAME").Node("FLIGHTSTATE").Set("UT", Host.Ut);
        state.Nodes = Fleet.Records().ConvertAll(SavedRecords.Place);
        save.Save(GamePersistence.PathOf("test", "persistent"));
    }

    /// <summary>The scene's vessels have been made from the save.</summary>
    public static void EnterScene()
    {
        if (!IsOn) return;
        var records = FlightGlobals.Vessels.ConvertAll(vessel => SavedRecords.Of(vessel.protoVessel));
        var activeId = records.ElementAtOrDefault(FlightGlobals.Vessels.IndexOf(FlightGlobals.ActiveVessel))?.Id;
        Host.Restore(Planetarium.Ut, records, activeId, Scene.Flight);
        Parts.Clear();
        Vessels.Clear();
        foreach (var (vessel, record) in FlightGlobals.Vessels.Zip(records, (vessel, record) => (vessel, record)))
        {
            if (Fleet.Find(record.Id) is not { } source) continue;
            var saved = vessel.protoVessel.protoPartSnapshots;
            var parts = source.Dynamics.Frame.Parts;
            for (var i = 0; i < parts.Count; i++) Parts[parts[i]] = new PartMirror(parts[i], saved[i].Load(vessel));
            Vessels.Add(new VesselMirror(source, vessel));
        }
        foreach (var vessel in FlightGlobals.Vessels.Where(vessel => vessel.Mirror is null).ToList()) vessel.Die();
        WorldAxes.Follow(Fleet.Active, step: 0);
        Refresh();
    }

    /// <summary>What the game does in a physics step before a plugin's <c>FixedUpdate</c>.</summary>
    public static void Step()
    {
        if (Planetarium.IsHeld) return;
        // Such as one that has been recovered.
        foreach (var each in Vessels.FindAll(each => each.Vessel == null)) Fleet.Remove(each.Source);
        var active = Active;
        // A scene that is loading keeps its vessel on rails.
        var isLoading = active is { Vessel.packed: true } && TimeWarp.CurrentRateIndex == 0;
        active?.TakeControls();
        foreach (var each in Vessels) each.TakeTanks();
        foreach (var each in Vessels) each.TakeNames();
        var step = Simulation.StepLength;
        if (isLoading) Fleet.Step(Planetarium.Ut, step, onRails: true);
        else step = Host.Sky.Step(Planetarium.Ut);
        Planetarium.Advance(step);
        Host.Links.Step(Fleet);
        if (!isLoading) ShowWarp();
        KSP.UI.Screens.StageManager.CountStep();
        WorldAxes.Follow(Fleet.Active, step);
        Refresh();
    }

    /// <summary>Unity moves what is off rails after every <c>FixedUpdate</c>, and before <c>Update</c>.</summary>
    public static void Integrate()
    {
        if (Planetarium.IsHeld || Active is not { Vessel.packed: false }) return;
        WorldAxes.Lead = WorldAxes.StepLength;
        foreach (var each in Vessels) each.Place();
    }

    /// <summary>Brings the game's objects up to the simulator's, as vessels part, dock, come and go.</summary>
    public static void Refresh()
    {
        var hasChanged = Vessels.Count != Fleet.Vessels.Count || Vessels.Exists(each => each.IsOutOfShape);
        if (hasChanged) Regroup();
        WorldAxes.Update();
        foreach (var each in Vessels) each.Show();
    }

    /// <summary>After a menu or a group has changed some part.</summary>
    public static void Refit(VesselMirror vessel)
    {
        vessel.TakeNames();
        Refresh();
        if (vessel.Vessel == null) return;
        vessel.Refit();
        vessel.Show();
    }

    /// <summary>Null for no part, and for one that has been destroyed.</summary>
    public static PartMirror MirrorOf(CraftPart part) =>
        part is not null && Parts.TryGetValue(part, out var mirror) ? mirror : null;

    public static void SetWarp(TimeWarp.Modes mode, int index)
    {
        Host.Sky.SetWarp(mode == TimeWarp.Modes.LOW ? WarpMode.Physics : WarpMode.Rails, index);
        ShowWarp();
    }

    public static void Save()
    {
        if (!IsRunning) return;
        foreach (var each in Vessels.Where(each => each.Vessel != null))
        {
            each.TakeNames();
            each.Save();
        }
    }

    private static void ShowWarp()
    {
        var warp = Host.Sky.Warp;
        TimeWarp.CurrentRateIndex = warp.Index;
        if (Active is { } active) active.Vessel.packed = warp is { Index: > 0, Mode: WarpMode.Rails };
    }

    /// <summary>A kerbal or a flag is a part that no vessel has had.</summary>
    private static VesselMirror WithParts(VesselMirror mirror)
    {
        var root = mirror.Source.Dynamics.Frame.Craft.Root;
        if (!Parts.ContainsKey(root))
            Parts[root] = new PartMirror(root, mirror.Vessel.protoVessel.protoPartSnapshots[0].Load(mirror.Vessel));
        return mirror;
    }

    private static void Regroup()
    {
        foreach (var piece in Fleet.Vessels.Where(source => !Vessels.Exists(each => each.Source == source)).ToList())
            Vessels.Add(WithParts(VesselMirror.Of(piece)));
        var gone = Vessels.FindAll(each => !Fleet.Vessels.Contains(each.Source));
        Vessels.RemoveAll(gone.Contains);
        var reshaped = Vessels.FindAll(each => each.IsOutOfShape);
        reshaped.ForEach(each => each.Refit());
        foreach (var lost in Parts.Keys.Except(Fleet.Vessels.SelectMany(each => each.Dynamics.Frame.Parts)).ToList())
        {
            UnityEngine.Object.Destroy(Parts[lost].Part);
            Parts.Remove(lost);
        }
        foreach (var each in gone)
        {
            each.Vessel.parts = [];
            each.Vessel.Die();
        }
        if (Active is { } active && active.Vessel != FlightGlobals.ActiveVessel)
            FlightGlobals.ForceSetActiveVessel(active.Vessel);
        reshaped.ForEach(each => GameEvents.onVesselWasModified.Fire(each.Vessel));
    }
}
