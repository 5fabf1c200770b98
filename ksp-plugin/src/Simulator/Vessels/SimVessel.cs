using KspMcp.Core.Comms;
using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Devices;

namespace KspMcp.Simulator.Vessels;

/// <summary>A vessel as the game would show it, and the controls that it takes.</summary>
/// <param name="reshape">Called when a part's menu may have changed the vessel's shape or its fuel flow.</param>
public sealed class SimVessel(
    string id,
    Dynamics dynamics,
    int stage,
    IReadOnlyDictionary<CraftPart, List<Kerbal>> crews,
    Action<SimVessel> reshape) : IVessel, IManeuverNodes
{
    private readonly FlightControls controls = ControlsOf(dynamics);
    private readonly List<Node> nodes = [];
    private double stepLength = Simulation.StepLength;
    private int stepsToCountStage;

    public string Id => id;
    public string Name => dynamics.Frame.Craft.Name;
    public Dynamics Dynamics => dynamics;
    public IReadOnlyList<Kerbal> Crew => [.. dynamics.Frame.Parts.SelectMany(CrewIn)];
    public VesselKind Kind => VesselKinds.Of(dynamics.Frame.Parts);
    public bool IsDebris => Kind == VesselKind.Debris;
    public SasMode SasMode => controls.SasMode;
    public int Stage { get; set; } = stage;
    public bool IsPacked { get; set; }
    public string? TargetId { get; set; }

    /// <summary>As it last was while the vessel was active, as is its way home.</summary>
    public Signal Signal { get; set; } = Signal.Perfect;

    public Route? Route { get; set; }

    /// <summary>The last of its joints that broke under load.</summary>
    public JointBreak? LastBreak { get; set; }

    public IReadOnlyList<DockedVessel> DockedVessels { get; set; } = [];

    /// <summary>Null unless it is a kerbal outside.</summary>
    public Eva.Walker? Walker => dynamics.Mover as Eva.Walker;

    /// <summary>Null unless it is a flag.</summary>
    public Plaque? Plaque { get; set; }

    public bool IsRecoverable => dynamics is { IsStanding: true, Around.World.SpaceCenter: not null };

    private int? SasLevel => dynamics.Frame.Parts.Max(part => part.Crew > 0 ? SkillIn(part) : part.Info.SasLevel);

    /// <param name="broken">Gains the parts that the ground destroys.</param>
    public void Step(double step, List<CraftPart> broken)
    {
        var systems = dynamics.Systems;
        var (throttle, stick) = controls.Pass(this, controls.Groups.Contains(ActionGroup.Sas) && SasLevel is not null);
        var isCommanded = systems.IsCommandable && Signal.Control != ControlLevel.None;
        systems.Stick = IsPacked || !isCommanded ? default : stick;
        // With nobody in control the throttle stays where it was.
        if (IsPacked) systems.Throttle = 0;
        else if (isCommanded && (Signal.AllowsSteering || throttle is 0 or 1)) systems.Throttle = throttle;
        systems.RcsOn = controls.Groups.Contains(ActionGroup.Rcs);
        stepLength = step;
        stepsToCountStage = Math.Max(0, stepsToCountStage - 1);
        if (IsPacked) dynamics.StepOnRails(step);
        else dynamics.Step(step, broken);
    }

    /// <summary>The counter may show the stage that has just fired only some steps later.</summary>
    public void CountStageLate() => stepsToCountStage = dynamics.Systems.Scatter.StageCounterDelay;

    /// <summary>As it is when the flight scene has loaded round it.</summary>
    public void Unpack()
    {
        IsPacked = false;
        stepLength = Simulation.StepLength;
        controls.Throttle = 0;
        controls.Stick = null;
    }

    public VesselRecord Record()
    {
        var seats = dynamics.Frame.Parts.SelectMany(CrewIn, (part, kerbal) => (PartId: part.Id, Kerbal: kerbal));
        return new VesselRecord(
            id,
            Describe(),
            Stage,
            dynamics.Around.World,
            dynamics.Orbit,
            dynamics.Body.Orientation,
            dynamics.Situation,
            seats.ToLookup(seat => seat.PartId, seat => seat.Kerbal),
            DockedVessels,
            Plaque);
    }

    public void Read(VesselState state)
    {
        state.StepLength = stepLength;
        state.Packed = IsPacked;
        state.Stage = stepsToCountStage > 0 ? Stage + 1 : Stage;
        state.Throttle = controls.Throttle;
        state.LastBreak = LastBreak;
        state.Signal = Signal;
        Instruments.Read(dynamics, state);
        state.Commandable &= Signal.Control != ControlLevel.None;
    }

    public IReadOnlyList<ResourceTotal> Resources() => Array.ConvertAll(dynamics.Frame.TanksByResource, Total);

    public Craft Describe() => dynamics.Frame.Craft.Copy();

    public void SetThrottle(double throttle) => controls.Throttle = throttle;
    public void SetStick(Stick? stick) => controls.Stick = stick;
    public bool GetGroup(ActionGroup group) => controls.Groups.Contains(group);

    public void SetGroup(ActionGroup group, bool on)
    {
        if (GetGroup(group) == on) return;
        if (on) controls.Groups.Add(group);
        else controls.Groups.Remove(group);
        var flag = FlagOf(group);
        List<(Device Device, string Action)> bound =
        [
            .. from device in dynamics.Frame.Devices
               from action in ActionBindings.ActionsOf(device.Part.Info)
               where ActionBindings.GroupsOf(device.Part, action).HasFlag(flag)
               select (device, action.Name),
        ];
        foreach (var (device, action) in bound) device.Trigger(action, on);
        if (bound.Count > 0) reshape(this);
        if (group == ActionGroup.Sas && !on) controls.SasMode = SasMode.StabilityAssist;
    }

    public bool TrySetSasMode(SasMode mode)
    {
        if (!(SasLevel >= FlightControls.LevelFor(mode))) return false;
        SetGroup(ActionGroup.Sas, true);
        controls.SasMode = mode;
        return true;
    }

    public IReadOnlyList<PartActionInfo> ActionsOf(string partId) =>
        [.. DevicesOf(partId).SelectMany(device => device.Buttons).Select(button => button.Info)];

    public IReadOnlyList<string> ModulesWithoutMenu(string partId) => MissingMenus.Of(PartOf(partId).Info);

    public IReadOnlyList<PartFieldInfo> FieldsOf(string partId) =>
        [.. DevicesOf(partId).SelectMany(device => device.Dials).Select(dial => dial.Info)];

    public void Run(string partId, PartActionInfo action)
    {
        DevicesOf(partId).SelectMany(device => device.Buttons).First(button => button.Info == action).Press();
        reshape(this);
    }

    public void Set(string partId, PartFieldInfo field, object value) =>
        DevicesOf(partId).SelectMany(device => device.Dials).First(dial => dial.Info == field).Set!(value);

    public (Vec3 Position, Vec3 Direction) PortPose(string partId)
    {
        var port = new Port(this, PartOf(partId));
        return (port.Position, port.Direction);
    }

    public void Undock(string partId)
    {
        DevicesOf(partId).OfType<Release>().First().Activate();
        reshape(this);
    }

    public bool IsSafeToOpen(string partId) =>
        DevicesOf(partId).OfType<Parachute>().All(parachute => parachute.IsSafe(dynamics.Systems));

    /// <summary>How often fuel has been put into one of its tanks, or taken out, by hand.</summary>
    public int PumpCount { get; private set; }

    public void Pump(string partId, string resource, double units)
    {
        PartOf(partId).Tanks.First(tank => tank.Resource.Name == resource).Amount += units;
        PumpCount++;
        dynamics.Work(0);
    }

    public IReadOnlyList<Kerbal> CrewOf(string partId) => [.. CrewIn(PartOf(partId))];

    public void MoveCrew(string kerbal, string toPartId)
    {
        var moved = Crew.First(each => each.Name == kerbal);
        Unseat(moved);
        Seat(moved, PartOf(toPartId));
    }

    public void Unseat(Kerbal kerbal)
    {
        var cabin = dynamics.Frame.Parts.First(part => CrewIn(part).Contains(kerbal));
        crews[cabin].Remove(kerbal);
        Recount(cabin);
    }

    public void Seat(Kerbal kerbal, CraftPart cabin)
    {
        crews[cabin].Add(kerbal);
        Recount(cabin);
    }

    IReadOnlyList<Node> IManeuverNodes.List() => [.. nodes];

    void IManeuverNodes.Add(Node node) => nodes.Insert(nodes.Count(each => each.Ut <= node.Ut), node);

    void IManeuverNodes.Remove(int index) => nodes.RemoveAt(index);

    /// <summary>A vessel that was saved with its brakes on still has them on.</summary>
    private static FlightControls ControlsOf(Dynamics dynamics)
    {
        var controls = new FlightControls(dynamics.Systems.Scatter.ControlDelay);
        if (dynamics.Frame.Parts.Exists(part => part.IsBraking)) controls.Groups.Add(ActionGroup.Brakes);
        return controls;
    }

    // A plain loop, since telemetry asks twenty times a second.
    private static ResourceTotal Total(Tank[] tanks)
    {
        var amount = 0.0;
        var capacity = 0.0;
        foreach (var tank in tanks)
        {
            amount += tank.Amount;
            capacity += tank.Capacity;
        }
        return new ResourceTotal(tanks[0].Resource.Name, amount, capacity);
    }

    private static ActionGroups FlagOf(ActionGroup group) => group switch
    {
        ActionGroup.Sas => ActionGroups.SAS,
        ActionGroup.Rcs => ActionGroups.RCS,
        ActionGroup.Gear => ActionGroups.Gear,
        ActionGroup.Brakes => ActionGroups.Brakes,
        ActionGroup.Lights => ActionGroups.Light,
        _ => (ActionGroups)((int)ActionGroups.Abort << (group - ActionGroup.Abort)),
    };

    // Outside a career all kerbals are at the highest level, and any of them can hold an attitude.
    private int? SkillIn(CraftPart cabin) => CrewIn(cabin)
        .Where(kerbal => kerbal.IsPilot || kerbal.Level == Kerbal.HighestLevel)
        .Select(kerbal => (int?)kerbal.Level)
        .Append(cabin.Info.SasLevel)
        .Max();

    private void Recount(CraftPart cabin)
    {
        cabin.Crew = crews[cabin].Count;
        reshape(this);
        dynamics.Work(0);
    }

    private IEnumerable<Kerbal> CrewIn(CraftPart part) => crews.TryGetValue(part, out var crew) ? crew : [];

    private CraftPart PartOf(string partId) => dynamics.Frame.Parts.First(part => part.Id == partId);

    private IEnumerable<Device> DevicesOf(string partId) =>
        dynamics.Frame.Devices.Where(device => device.Part.Id == partId);
}
