using KspMcp.Core.Comms;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Simulator.Vessels;

/// <summary>Keeps the active vessel's signal up to date. As in the game, that is not done on every step.</summary>
public sealed class LinkKeeper(IHost host)
{
    private const int Interval = 10;

    private (SimVessel? Vessel, Airframe? Frame) seen;
    private int stepsLeft;

    public void Step(Fleet fleet)
    {
        if (!host.Rules.NeedsAntenna) return;
        if (--stepsLeft <= 0 || seen != (fleet.Active, fleet.Active?.Dynamics.Frame)) Update(fleet);
    }

    public void Update(Fleet fleet)
    {
        stepsLeft = Interval;
        seen = (fleet.Active, fleet.Active?.Dynamics.Frame);
        if (fleet.Active is not { } vessel) return;
        var rules = host.Rules;
        vessel.Route = rules.NeedsAntenna ? RouteOf(vessel, fleet, rules.Comms) : null;
        vessel.Signal = rules.NeedsAntenna ? SignalOf(vessel, rules.Comms) : Signal.Perfect;
    }

    private static Signal SignalOf(SimVessel vessel, CommRules rules)
    {
        if (vessel.Route is { } route) return new Signal(IsLinked: true, route.Strength, ControlLevel.Full);
        var control = Antennas.ControlWithoutLink(vessel.Dynamics.Frame.Parts, vessel.CrewOf, rules);
        return new Signal(IsLinked: false, 0, control);
    }

    private static (Body, Vec3) PlaceOf(SimVessel vessel, double ut)
    {
        var (world, state) = vessel.Dynamics.At(ut);
        return (world.Body, state.Position);
    }

    private Route? RouteOf(SimVessel vessel, Fleet fleet, CommRules rules)
    {
        var relays =
            from other in fleet.Vessels
            where other != vessel
            let power = Antennas.PowerOf(other.Dynamics.Frame.Parts).Relay
            where power > 0 && !other.IsDebris
            select new Relay(other.Id, power, ut => PlaceOf(other, ut));
        var dynamics = vessel.Dynamics;
        var network = new Network(host.Universe, rules, relays, dynamics.Ut);
        return network.RouteFrom(dynamics.Planet, dynamics.Body.Position, Antennas.PowerOf(dynamics.Frame.Parts).Own);
    }
}
