using System.IO;
using KspMcp.Core.Config;
using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Career;
using KspMcp.Simulator.Eva;
using KspMcp.Simulator.History;
using KspMcp.Simulator.Mining;
using KspMcp.Simulator.Scenarios;
using KspMcp.Simulator.Science;
using KspMcp.Simulator.Stock;
using KspMcp.Simulator.Vessels;
using static System.FormattableString;

namespace KspMcp.Simulator.Hosting;

/// <summary>A save, at first a sandbox in the VAB. Its clock runs in flight and at the space centre.</summary>
public sealed class SimHost : IHost, IScenes, IUniverse
{
    // Frames that a scene takes to load: about what the game's flight scene needs to settle.
    private const int LoadFrames = 15;

    // Metres from a launch site within which a vessel is in the way.
    private const double SiteRadius = 100;

    private const string IdPrefix = "vessel-";

    private readonly SimEditor editor;
    private World home = StockData.World("Kerbin");

    // The save as the last launch left it. Null once there is no going back.
    private Rollout? atLaunch;
    private int framesLeft;
    private int vesselCount;

    public SimHost(Catalogue catalogue, Scatter scatter, Pace pace)
    {
        Catalogue = catalogue;
        Scatter = scatter;
        Pace = pace;
        editor = new SimEditor(this);
        Links = new LinkKeeper(this);
        Files = new SimSaves(this);
        Eva = new SimEva(this);
        Prospecting = new SimMining(this);
        Sky = new SimFlight(NewFleet([]), Recover, () => Programme!.AllowsNodes, Eva);
        Fleet = new SimFleet(this);
        Career = new SimCareer(this);
        Science = new SimScience(this);
        Programme = Programme.Sandbox(this);
    }

    public Backend Backend => Backend.Simulator;
    public Pace Pace { get; }
    public string GameVersion => "1.12.5";
    public Catalogue Catalogue { get; private set; }
    public IScenes Scenes => this;
    public IUniverse Universe => this;
    public IEditor Editor => editor;
    public IFlight Flight => Sky;
    public IFleet Fleet { get; }
    public ISaves Saves => Files;
    public IScreen? Screen => null;
    public ICareer Career { get; }
    public SimScience Science { get; }
    IScience IHost.Science => Science;
    public IMining Mining => Prospecting;
    public SimMining Prospecting { get; }
    public SaveRules Rules => Programme.Rules;

    /// <summary>Whoever replaces it calls <see cref="Restore"/> next, with the vessels that go with it.</summary>
    public Programme Programme { get; set; }

    public SimSaves Files { get; }
    public Scatter Scatter { get; private set; }
    public SimFlight Sky { get; }
    public LinkKeeper Links { get; }
    public SimEva Eva { get; }
    public List<Fault> Faults { get; } = [];

    /// <summary>Null unless whoever started the simulator asked for its history.</summary>
    public HistoryRecorder? History { get; set; }

    /// <summary>Here the scatter brings them about, so they are no news for the log.</summary>
    public Fallbacks Fallbacks { get; } = new(log: _ => { });

    public Scene Current { get; private set; } = Scene.Editor;
    public bool IsReady => framesLeft == 0;
    public int LoadCount { get; private set; }
    public bool IsPaused { get; private set; }
    public string? SaveName { get; set; } = "simulator";
    public string? SaveFolder => Files.Root is { } root && SaveName is { } save ? Path.Combine(root, save) : null;
    public bool CanRevertToLaunch => atLaunch is not null && Rules.AllowsQuickload;
    public bool CanRevertToEditor => CanRevertToLaunch;
    public bool CanLeaveFlight => Sky.IsSettled;

    public string? GameMode => this switch
    {
        { SaveName: null } => null,
        { Programme.Mode: PlayMode.Career } => "CAREER",
        { Programme.Mode: PlayMode.Science } => "SCIENCE_SANDBOX",
        _ => "SANDBOX",
    };

    public double Ut { get; private set; }
    public IReadOnlyList<World> Worlds { get; private set; } = StockData.Worlds;
    public IReadOnlyList<Body> Bodies { get; private set; } = StockData.Bodies;
    public Body Home => home.Body;

    /// <summary>A scene or a craft is loading.</summary>
    public bool IsBusy => !IsReady || editor.IsBusy;

    public void Log(string message)
    {
        try
        {
            Console.Error.WriteLine(message);
        }
        catch (Exception fault) when (fault is IOException or ArgumentException)
        {
            // The log may be a file on a full disk.
        }
    }

    public double TerrainHeight(Body body, double latitude, double longitude) =>
        WorldOf(body).TerrainHeight(latitude, longitude);

    public World WorldOf(Body body) => Worlds.First(world => world.Body.Name == body.Name);
    public void SetPaused(bool paused) => IsPaused = paused;

    public string NewVesselId()
    {
        vesselCount++;
        return Invariant($"{IdPrefix}{vesselCount}");
    }

    /// <summary>Takes another game's parts and bodies. A <see cref="Restore"/> must follow.</summary>
    public void Become(Catalogue catalogue, IReadOnlyList<World> worlds, Scatter scatter)
    {
        Catalogue = catalogue;
        Worlds = worlds;
        Bodies = [.. worlds.Select(world => world.Body)];
        Scatter = scatter;
        home = worlds.First(world => world.SpaceCenter is not null);
        Faults.Clear();
    }

    /// <summary>Replaces the save's vessels and time. There is no reverting from there.</summary>
    public void Restore(double ut, IReadOnlyList<VesselRecord> vessels, string? activeId, Scene scene)
    {
        Ut = ut;
        atLaunch = null;
        var numbers = vessels.Select(vessel => (int)(ConfigText.ToNumber(vessel.Id.Replace(IdPrefix, "")) ?? 0));
        vesselCount = numbers.Append(vesselCount).Max();
        Load(scene, NewFleet(vessels), activeId);
        History?.Restored();
    }

    public void Fly(string vesselId)
    {
        atLaunch = null;
        Load(Scene.Flight, Sky.Fleet, vesselId);
    }

    public void EnterEditor(EditorMode mode)
    {
        editor.Clear(mode);
        Load(Scene.Editor, Sky.Fleet);
    }

    public void EnterSpaceCenter() => Load(Scene.SpaceCenter, Sky.Fleet);

    public void RevertToLaunch()
    {
        History?.Reverting(toLaunch: true);
        Programme = Programme.Parse(this, atLaunch!.ProgrammeBefore);
        OpenOnSite(atLaunch);
    }

    public void RevertToEditor()
    {
        History?.Reverting(toLaunch: false);
        var (ut, vessels, programme) = atLaunch!;
        Programme = Programme.Parse(this, programme);
        Restore(ut, vessels.GetRange(0, vessels.Count - 1), null, Scene.Editor);
    }

    public void Frame()
    {
        framesLeft = Math.Max(0, framesLeft - 1);
        editor.Frame();
    }

    public void PhysicsStep()
    {
        if (!this.IsIn(Scene.Flight) && !this.IsIn(Scene.SpaceCenter)) return;
        var step = Sky.Step(Ut);
        Ut += step;
        Links.Step(Sky.Fleet);
        Science.Step(step);
        Programme.Stepped(Sky.IsOnRails);
        History?.Stepped(step);
        if (Faults.Count > 0) StrikeFaults(step);
    }

    internal List<SimVessel> VesselsOnSite(EditorMode mode)
    {
        var site = SiteOf(mode);
        var place = Home.PositionOf(site.Latitude, site.Longitude, site.Altitude, Ut);
        bool IsThere(Dynamics vessel) => vessel.Planet == Home && (vessel.Body.Position - place).Length < SiteRadius;
        return [.. Sky.Fleet.Vessels.Where(vessel => IsThere(vessel.Dynamics))];
    }

    /// <summary>As the game does, it recovers whatever stands on the site.</summary>
    internal void Launch(Craft craft)
    {
        VesselsOnSite(craft.Mode).ForEach(Recover);
        var crew = Programme.IsSandbox ? null : Programme.Astronauts.Seat(craft);
        var wheels = craft.Parts().Where(part => part.Info.Modules.Contains("ModuleWheelBrakes"));
        foreach (var wheel in wheels) wheel.IsDeployed = true;
        var others = Sky.Fleet.Records();
        var launched = VesselRecord.Standing(NewVesselId(), craft, home, SiteOf(craft.Mode), Ut, new Roster(others));
        History?.Launching(launched.Id, craft);
        var vessel = launched with { Crew = crew ?? launched.Crew };
        OpenOnSite(new Rollout(Ut, [.. others, vessel], Programme.Write().ToString()));
    }

    private void OpenOnSite(Rollout rollout)
    {
        var launched = rollout.Vessels.Last();
        Restore(rollout.Ut, rollout.Vessels, launched.Id, Scene.Flight);
        Programme.Launched(launched);
        atLaunch = rollout;
    }

    private void StrikeFaults(double step)
    {
        foreach (var fault in Faults.ToList())
        {
            var isOver = fault.Strike(this, step);
            if (isOver) Faults.Remove(fault);
        }
        History?.FaultsStruck();
    }

    private Fleet NewFleet(IEnumerable<VesselRecord> vessels)
    {
        var fleet = new Fleet(vessels, Catalogue, Scatter, NewVesselId);
        fleet.Parted += (vessel, piece) => Programme.Logbook.Parted(vessel, piece);
        fleet.Joined += (vessel, guest) => Programme.Joined(vessel, guest);
        fleet.Advanced += Prospecting.Work;
        return fleet;
    }

    private LaunchSite SiteOf(EditorMode mode) =>
        mode == EditorMode.VAB ? home.SpaceCenter!.Pad : home.SpaceCenter!.Runway;

    private void Recover()
    {
        Recover(Sky.Fleet.Active!);
        EnterSpaceCenter();
    }

    private void Recover(SimVessel vessel)
    {
        History?.Recovering(vessel);
        Science.Recover(vessel);
        Programme.Recovering(vessel);
        Sky.Fleet.Remove(vessel);
        Programme.MissionControl.DismissTourists();
    }

    private void Load(Scene scene, Fleet fleet, string? activeId = null)
    {
        Current = scene;
        framesLeft = LoadFrames;
        LoadCount++;
        IsPaused = false;
        fleet.CatchUp(Ut);
        fleet.Active = activeId is null ? null : fleet.Find(activeId);
        fleet.Active?.Unpack();
        Sky.Begin(fleet);
        Science.Forget();
        Links.Update(fleet);
        if (scene != Scene.Flight) Programme.MissionControl.Refresh();
    }

    /// <param name="Vessels">The launched one last.</param>
    /// <param name="ProgrammeBefore">As it was written before the launch was paid for.</param>
    private sealed record Rollout(double Ut, List<VesselRecord> Vessels, string ProgrammeBefore);
}
