using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Devices;

namespace KspMcp.Simulator.Vessels;

/// <summary>Every vessel of the save: moves them, and sees to their coming apart and together.</summary>
public sealed class Fleet
{
    // Metres from the active vessel within which another is flown in full. Farther off it goes on rails.
    private const double PhysicsRange = 2500;

    // Steps between updates of the vessels that are out of that range.
    private const int FarInterval = 25;

    // kPa of air that destroy a vessel on rails.
    private const double DeadlyAir = 1;

    private readonly List<SimVessel> vessels = [];
    private readonly List<CraftPart> broken = [];
    private readonly Dictionary<CraftPart, List<Kerbal>> crews = [];
    private readonly List<SimVessel> near = [];
    private readonly Magnets magnets = new();
    private readonly Collisions collisions = new();
    private readonly ResourceInfo charge;
    private readonly Func<string> newId;
    private readonly Scatter scatter;
    private int steps;

    public Fleet(IEnumerable<VesselRecord> records, Catalogue catalogue, Scatter scatter, Func<string> newId)
    {
        charge = catalogue.FindResource(ResourceInfo.ElectricCharge)!;
        this.newId = newId;
        this.scatter = scatter;
        foreach (var record in records) Add(record);
    }

    /// <summary>A vessel, and a piece that has left it.</summary>
    public event Action<SimVessel, SimVessel>? Parted;

    /// <summary>A vessel, and one that has docked with it and is about to leave the list.</summary>
    public event Action<SimVessel, SimVessel>? Joined;

    /// <summary>A vessel, and the seconds by which it has just gone on.</summary>
    public event Action<SimVessel, double>? Advanced;

    /// <summary>Null outside flight, and once it is destroyed.</summary>
    public SimVessel? Active { get; set; }

    public IReadOnlyList<SimVessel> Vessels => vessels;

    /// <summary>Where vessels touched each other in the last step off rails.</summary>
    public IReadOnlyList<Impact> Impacts => collisions.Impacts;

    public SimVessel? Find(string id) => vessels.Find(vessel => vessel.Id == id);

    public List<VesselRecord> Records() => vessels.ConvertAll(vessel => vessel.Record());

    public SimVessel Add(VesselRecord record)
    {
        var craft = record.Craft.Copy();
        var devices = craft.Parts().SelectMany(part => DeviceFactory.Of(part, scatter));
        var frame = new Airframe(craft, devices, record.Stage, charge);
        var cabins = frame.Parts.Where(part => part.Info.Seats > 0);
        foreach (var cabin in cabins) crews[cabin] = [.. record.Crew[cabin.Id]];
        var vessel = Add(record.Id, Dynamics.From(record, frame, scatter), record.Stage);
        vessel.DockedVessels = record.DockedVessels;
        vessel.Plaque = record.Plaque;
        if (craft.Root!.Info.IsKerbal) vessel.Dynamics.Mover = new Eva.Walker(vessel.Dynamics);
        return vessel;
    }

    public void Remove(SimVessel vessel)
    {
        vessels.Remove(vessel);
        if (vessel == Active) Active = null;
    }

    public bool IsNear(SimVessel other) =>
        Active?.Dynamics is { } active
        && other.Dynamics.Ut == active.Ut
        && other.Dynamics.Planet == active.Planet
        && (other.Dynamics.Body.Position - active.Body.Position).Length < PhysicsRange;

    /// <param name="ut">The time before the step.</param>
    public void Step(double ut, double step, bool onRails)
    {
        steps++;
        FindNear();
        var end = ut + step;
        for (var i = vessels.Count - 1; i >= 0; i--)
        {
            var vessel = vessels[i];
            var isNear = near.Contains(vessel);
            vessel.IsPacked = onRails || !isNear;
            vessel.Dynamics.Systems.IsUnloaded = !isNear;
            if (isNear) Advance(vessel, step, end);
            else if (steps % FarInterval == 0) Advance(vessel, end - vessel.Dynamics.Ut, end);
        }
        for (var i = 0; i < near.Count; i++) near[i].Walker?.Follow(near);
        if (!onRails && Active is { } active) Meet(active, step);
    }

    /// <summary>Brings the vessels that are out of range up to the present.</summary>
    public void CatchUp(double ut)
    {
        foreach (var vessel in vessels.FindAll(vessel => vessel.Dynamics.Ut != ut))
        {
            vessel.IsPacked = vessel.Dynamics.Systems.IsUnloaded = true;
            Advance(vessel, ut - vessel.Dynamics.Ut, ut);
        }
    }

    public void FireStage(SimVessel vessel)
    {
        vessel.Stage--;
        foreach (var device in vessel.Dynamics.Frame.Devices)
        {
            if (device.Part.IsStaged && device.Part.Stage == vessel.Stage) device.Activate();
        }
        Reshape(vessel);
    }

    /// <summary>Fires one part as its stage would.</summary>
    public void Activate(SimVessel vessel, string partId)
    {
        foreach (var device in vessel.Dynamics.Frame.Devices.Where(each => each.Part.Id == partId)) device.Activate();
        Reshape(vessel);
    }

    public void Destroy(SimVessel vessel, IEnumerable<CraftPart> parts)
    {
        var gone = new HashSet<CraftPart>(parts);
        var frame = vessel.Dynamics.Frame;
        var tops = frame.Parts.FindAll(
            part => !gone.Contains(part) && (part.Parent is null || gone.Contains(part.Parent)));
        foreach (var part in gone.Concat(tops)) part.Detach();
        // What holds the root, or failing that a command part, goes on as the vessel.
        var heir = tops.Find(top => top == frame.Craft.Root) ?? tops.Find(HasCommand);
        Split(vessel, heir, tops.FindAll(top => top != heir));
        if (heir is null) Remove(vessel);
    }

    private void Advance(SimVessel vessel, double step, double ut)
    {
        if (IsLost(vessel, step))
        {
            Remove(vessel);
            return;
        }
        vessel.Step(step, broken);
        vessel.Dynamics.Ut = ut;
        Advanced?.Invoke(vessel, step);
        if (broken.Count > 0) Destroy(vessel, broken);
        else if (vessel.Dynamics.Flex?.WorstJoint is ({ } part, > 1)) BreakOff(vessel, part);
        broken.Clear();
    }

    private void BreakOff(SimVessel vessel, CraftPart part)
    {
        vessel.LastBreak = new JointBreak(part.Id, part.Parent!.Id, vessel.Dynamics.Ut);
        Split(vessel, vessel.Dynamics.Frame.Craft.Root, [part]);
    }

    private bool IsLost(SimVessel vessel, double step)
    {
        var dynamics = vessel.Dynamics;
        var isBuried = dynamics.Altitude < dynamics.Around.Ground - dynamics.HeightAboveCenter;
        if (isBuried) return true;
        if (!vessel.IsPacked || vessel == Active) return false;
        if (dynamics.IsOnGround) return vessel.IsDebris;
        if (dynamics.Around.Air.Pressure > DeadlyAir) return true;
        var orbit = dynamics.Orbit;
        if (!(orbit.Periapsis < dynamics.Planet.Radius)) return false;
        var wait = orbit.TimeToPeriapsis;
        return vessel.IsDebris || (wait > 0 && wait < step);
    }

    private SimVessel Add(string id, Dynamics dynamics, int stage)
    {
        var vessel = new SimVessel(id, dynamics, stage, crews, Reshape);
        dynamics.Systems.CrewIn = part => crews.TryGetValue(part, out var crew) ? crew : [];
        vessels.Add(vessel);
        return vessel;
    }

    private void FindNear()
    {
        near.Clear();
        foreach (var vessel in vessels)
        {
            if (IsNear(vessel)) near.Add(vessel);
        }
    }

    /// <summary>Lets the vessels that are flown in full dock and collide.</summary>
    private void Meet(SimVessel active, double step)
    {
        FindNear();
        if (magnets.Step(active, near, step) is var (own, mate))
        {
            Merge(own.Vessel, mate.Vessel, host => host == active ? Docking.Join(own, mate) : Docking.Join(mate, own));
        }
        else if (Claws.Find(active, near) is { } caught)
        {
            Merge(caught.Catcher, caught.Caught, caught.JoinTo);
        }
        // A flag bends out of the way, and a kerbal on a ladder goes where the vessel goes.
        near.RemoveAll(vessel => vessel.Plaque is not null || vessel.Walker?.Hold is not null);
        collisions.Resolve(near, step, broken);
        if (broken.Count > 0) DestroyBroken();
    }

    private void DestroyBroken()
    {
        foreach (var vessel in near)
        {
            var own = vessel.Dynamics.Frame.Parts.FindAll(broken.Contains);
            if (own.Count > 0) Destroy(vessel, own);
        }
        broken.Clear();
    }

    /// <param name="joinTo">Hangs the other's parts on the host, which is the heavier.</param>
    private void Merge(SimVessel one, SimVessel other, Func<SimVessel, DockedVessel> joinTo)
    {
        var (first, second) = (one.Dynamics.Body, other.Dynamics.Body);
        var (host, guest) = first.Masses.Mass >= second.Masses.Mass ? (one, other) : (other, one);
        var velocity = (first.Momentum + second.Momentum) / (first.Masses.Mass + second.Masses.Mass);
        var joined = joinTo(host);
        host.DockedVessels = [.. host.DockedVessels, .. guest.DockedVessels, joined];
        host.Stage = Math.Max(host.Stage, guest.Stage);
        var devices = host.Dynamics.Frame.Devices.Concat(guest.Dynamics.Frame.Devices);
        host.Dynamics.Refit(new Airframe(host.Dynamics.Frame.Craft, devices, host.Stage, charge));
        host.Dynamics.Body.Velocity = velocity;
        Joined?.Invoke(host, guest);
        Remove(guest);
        Active = host;
        FindNear();
    }

    private void Reshape(SimVessel vessel)
    {
        var frame = vessel.Dynamics.Frame;
        var due = frame.Devices.OfType<Release>().Where(release => release.IsDue).ToList();
        due.ForEach(release => release.IsDue = false);
        var ejections = due.SelectMany(release => Ejection.By(release.Part)).ToList();
        var parted = ejections.SelectMany(ejection => new[] { ejection.Cut, ejection.Parent });
        magnets.Disengage(parted.Where(part => part.Info.Port is not null));
        var pieces = Split(vessel, frame.Craft.Root!, [.. ejections.Select(ejection => ejection.Cut).Distinct()]);
        foreach (var ejection in ejections) ejection.Push(pieces);
    }

    /// <returns>The vessel and each piece that has left it.</returns>
    private List<SimVessel> Split(SimVessel vessel, CraftPart? root, List<CraftPart> leaving)
    {
        var old = vessel.Dynamics.Frame;
        leaving.ForEach(top => top.Detach());
        List<SimVessel> pieces = [vessel];
        foreach (var top in leaving) pieces.Add(SplitOff(vessel, top));
        foreach (var part in old.Parts.Where(part => part.DockedAs is not null && !part.IsCoupled))
            part.DockedAs = null;
        if (root is not null) vessel.Dynamics.Refit(FrameOf(root, old.Craft.Name, vessel.Stage, old));
        return pieces;
    }

    /// <summary>A piece that had docked gets back its name, its root and its stage.</summary>
    private SimVessel SplitOff(SimVessel vessel, CraftPart top)
    {
        var docked = vessel.DockedVessels.FirstOrDefault(each => each.PortId == top.Id);
        var root = top.Subtree().FirstOrDefault(part => part.Id == docked?.RootId) ?? top;
        Docking.MakeRoot(root);
        var stage = Math.Min(vessel.Stage, docked?.Stage ?? int.MaxValue);
        var formerName = top.IsCoupled ? null : top.DockedAs;
        var name = formerName ?? docked?.Name ?? $"{vessel.Name} {NameSuffix(root)}";
        var piece = Add(newId(), vessel.Dynamics.SplitOff(FrameOf(root, name, stage, vessel.Dynamics.Frame)), stage);
        vessel.DockedVessels = [.. vessel.DockedVessels.Where(each => each != docked)];
        vessel.Stage = Math.Min(vessel.Stage, docked?.HostStage ?? int.MaxValue);
        piece.DockedVessels = vessel.DockedVessels;
        Parted?.Invoke(vessel, piece);
        return piece;
    }

    private Airframe FrameOf(CraftPart root, string name, int stage, Airframe whole) =>
        new(new Craft { Name = name, Mode = whole.Craft.Mode, Root = root }, whole.Devices, stage, charge);

    private static bool HasCommand(CraftPart top) => top.Subtree().Any(part => part.Info.Command is not null);

    private static string NameSuffix(CraftPart root)
    {
        if (!HasCommand(root)) return "Debris";
        return root.Subtree().Any(part => part.Info.Seats > 0) ? "Ship" : "Probe";
    }
}
