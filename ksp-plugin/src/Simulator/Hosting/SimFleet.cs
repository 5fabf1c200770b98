using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Hosting;

/// <summary>The simulator's vessels, as Core may ask about them.</summary>
public sealed class SimFleet(SimHost host) : IFleet
{
    private Fleet Fleet => host.Sky.Fleet;

    public string? TargetId
    {
        get => Fleet.Active?.TargetId is { } id && Fleet.Find(id) is not null ? id : null;
        set => Fleet.Active!.TargetId = value;
    }

    public IReadOnlyList<VesselSummary> List() => [.. Fleet.Vessels.Select(Summarize)];

    public VesselDetail Describe(string id)
    {
        var vessel = Fleet.Find(id)!;
        var record = vessel.Record();
        // A far vessel's record may be some steps old, and the ground has turned it since.
        var age = vessel.Dynamics.IsOnGround ? host.Ut - record.State.Epoch : 0;
        var turn = Quat.AxisAngle(Vec3.UnitZ, record.World.Body.RotationRate * age);
        var attitude = turn * record.Orientation * UnityAxes.Swap(vessel.Dynamics.Systems.Control);
        return new VesselDetail(record.Craft, record.Stage, attitude, record.Crew);
    }

    public (Body Body, Conic Orbit)? Track(string id) =>
        Fleet.Find(id)?.Dynamics.At(host.Ut) is { } now ? (now.World.Body, now.State) : null;

    public IVessel? Nearby(string id) => Fleet.Find(id) is { } vessel && Fleet.IsNear(vessel) ? vessel : null;

    public bool TrySwitch(string id)
    {
        if (Nearby(id) is SimVessel near)
        {
            Fleet.Active = near;
            return true;
        }
        if (host.Current == Scene.Flight && !host.CanLeaveFlight) return false;
        host.Fly(id);
        return true;
    }

    public void Rename(string id, string name, IReadOnlyCollection<string> ports)
    {
        var frame = Fleet.Find(id)!.Dynamics.Frame;
        frame.Craft.Name = name;
        foreach (var port in frame.Parts.Where(part => ports.Contains(part.Id))) port.DockedAs = name;
    }

    public void Terminate(string id) => Fleet.Remove(Fleet.Find(id)!);

    public IReadOnlyList<Kerbal> AvailableCrew() =>
        host.Programme.IsSandbox ? new Roster(Fleet.Records()).Available : host.Programme.Astronauts.Available;

    private VesselSummary Summarize(SimVessel vessel)
    {
        var (world, orbit) = vessel.Dynamics.At(host.Ut);
        var frame = vessel.Dynamics.Frame;
        return new VesselSummary(
            vessel.Id,
            vessel.Name,
            vessel.Kind,
            world.Body,
            vessel.Dynamics.Situation,
            orbit,
            vessel.Crew,
            Seats: frame.Parts.Sum(part => part.Info.Seats),
            FreePorts: [.. frame.FreePorts.Select(port => port.Id)])
        {
            Plaque = vessel.Plaque,
        };
    }
}
