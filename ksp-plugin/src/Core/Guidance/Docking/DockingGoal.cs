using KspMcp.Core.Crafts;
using KspMcp.Core.Guidance.Rendezvous;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Docking;

/// <summary>To join another vessel: a rendezvous if it is far off, then the <see cref="DockingApproach"/>.</summary>
/// <param name="Port">The id of the vessel's own port; null for any, as for <paramref name="TargetPort"/>.</param>
public sealed record DockingGoal(Body Body, string TargetId, string TargetName, string? Port, string? TargetPort)
    : RendezvousGoal(Body, TargetId, TargetName, HandoverDistance)
{
    // Metres at which its rendezvous ends: clear of a large station, and a minute's flight on RCS.
    private const double HandoverDistance = 50;

    // Metres, and m/s between the two, from which RCS alone will do.
    private const double RcsRange = 200, RcsSpeed = 2;

    // Seconds of free coast in which an approach from that range is done.
    private const double ApproachTime = 600;

    /// <summary>The id of the claw that takes hold, where no ports are to meet.</summary>
    public string? Claw { get; init; }

    public static DockingGoal Read(FlyDocking request, IFleet fleet, IVessel vessel, VesselState state)
    {
        var target = RequireTarget(request.RendezvousTarget, fleet, vessel, state);
        if (!IsAlongside(state.Orbit, target.Orbit) || !HasTimeToDock(state)) RequireLastingOrbits(state, target);
        var (ownCraft, farCraft) = (vessel.Describe(), fleet.Describe(target.Id).Craft);
        if (ClawFor(request, ownCraft, farCraft) is { } claw)
            return new DockingGoal(state.Body, target.Id, target.Name, null, null) { Claw = claw.Id };

        var far = DockingPorts.RequireFree(farCraft, request.TargetPort, target.Name);
        var own = DockingPorts.RequireFree(ownCraft, request.Port, "The vessel");
        if (!own.Exists(port => far.Exists(mate => DockingPorts.Fit(port, mate))))
            throw DockingPorts.Misfit(target.Name).AsRefusal();
        var port = request.Port is null ? null : own[0].Id;
        var targetPort = request.TargetPort is null ? null : far[0].Id;
        return new DockingGoal(state.Body, target.Id, target.Name, port, targetPort);
    }

    /// <summary>The joined vessel keeps the id of one of the two, and the other's is gone.</summary>
    public override bool IsMetByDocking(IFleet fleet, IVessel? joined) =>
        fleet.Track(TargetId) is null || joined?.Id == TargetId;

    public override string Outcome(VesselState state) => $"Docked with {TargetName}.";

    protected override Phase? FirstPhase(Rocket rocket)
    {
        if (!RcsThrusters.Of(rocket.Propulsion.Craft, rocket.State).ServesEveryWay)
            throw Refusal(
                "Docking needs RCS that pushes in all six directions, and its propellant.",
                "Put four thruster blocks round the centre of mass, and a monopropellant tank aboard.");
        Phase Approach() => new DockingApproach(rocket, this);
        if (IsAlongside(rocket.State.Orbit, Target(rocket.Host.Fleet))) return Approach();
        return new RendezvousPlanner(rocket, this, then: Approach).Next();
    }

    /// <summary>One that was named as the port; or any, if no port was named and no two fit.</summary>
    private static CraftPart? ClawFor(FlyDocking request, Craft own, Craft far)
    {
        if (request.Port is { } named) return new PartLookup(own).Candidates(named).Find(part => part.IsFreeClaw);
        var mates = far.Parts().FindAll(part => part.IsFreePort);
        var fits = own.Parts().Exists(port => port.IsFreePort && mates.Exists(mate => DockingPorts.Fit(port, mate)));
        return fits || request.TargetPort is not null ? null : own.Parts().Find(part => part.IsFreeClaw);
    }

    private static bool IsAlongside(Conic own, Conic target) =>
        RelativeMotion.Between(own, target) is { Range: < RcsRange, Speed: < RcsSpeed };

    /// <summary>On a course that does not last, such as a transfer: it stays in this sphere, and in space.</summary>
    private static bool HasTimeToDock(VesselState state)
    {
        var floor = state.Body.Radius + state.Body.LowestOrbit;
        var sinksSoon = state.Orbit.TimeToRadius(floor, rising: false) is > 0 and < ApproachTime;
        var leavesSoon = state.Orbit.TimeToRadius(state.Body.SphereOfInfluence, rising: true) is > 0 and < ApproachTime;
        return state.Position.Length > floor && !sinksSoon && !leavesSoon;
    }
}
