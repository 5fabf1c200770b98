using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Rendezvous;

/// <summary>To come to rest beside another vessel.</summary>
/// <param name="Distance">Metres between their centres of mass.</param>
public record RendezvousGoal(Body Body, string TargetId, string TargetName, double Distance) : RocketGoal
{
    private Rocket? flown;

    public override Body Within => Body;
    public override string Partner => TargetId;

    public static RendezvousGoal Read(FlyRendezvous request, IFleet fleet, IVessel vessel, VesselState state)
    {
        var target = RequireTarget(request.RendezvousTarget, fleet, vessel, state);
        RequireLastingOrbits(state, target);
        return new RendezvousGoal(state.Body, target.Id, target.Name, request.Distance);
    }

    /// <summary>The target's orbit, now.</summary>
    public Conic Target(IFleet fleet) => Track(fleet) ?? throw new GuidanceFailure(
        FailureCause.Unreachable,
        $"{TargetName} is no longer in orbit of {Body.Name}.",
        "See where it is with ksp_flight_vessels.");

    public sealed override Phase? Begin(Rocket rocket)
    {
        flown = rocket;
        return FirstPhase(rocket);
    }

    public override string Outcome(VesselState state)
    {
        var now = Relative();
        return Invariant($"{now?.Range:F0} m from {TargetName}, moving at {now?.Speed:F2} m/s relative to it.");
    }

    public override GoalStatus Report()
    {
        var now = Relative();
        var status = new RendezvousStatus { Target = TargetId, Distance = now?.Range, RelativeSpeed = now?.Speed };
        return new GoalStatus { Rendezvous = status };
    }

    protected static VesselSummary RequireTarget(
        RendezvousTarget wanted, IFleet fleet, IVessel vessel, VesselState state)
    {
        var name = wanted.Target ?? fleet.TargetId ?? throw wanted.Source.Missing("target");
        var target = VesselNames.Require(fleet.List(), name, vessel.Id);
        if (target.Id == vessel.Id)
            throw Refusal("The target is the vessel itself.", "Name another: ksp_flight_vessels lists them.");
        if (target.Body != state.Body)
            throw Refusal(
                $"{target.Name} is at {target.Body.Name}, and the vessel at {state.Body.Name}.",
                "Go there first, with ksp_flight_plan_maneuver.");
        return target;
    }

    protected static void RequireLastingOrbits(VesselState state, VesselSummary target)
    {
        RequireLastingOrbit("The vessel", state.Body, state.Orbit);
        RequireLastingOrbit(target.Name, state.Body, target.Orbit);
    }

    protected virtual Phase? FirstPhase(Rocket rocket) => new RendezvousPlanner(rocket, this, then: () => null).Next();

    private static void RequireLastingOrbit(string name, Body body, Conic orbit)
    {
        var floor = body.Radius + (body.Atmosphere?.Depth ?? 0);
        if (orbit.Periapsis > floor && orbit.Apoapsis < body.SphereOfInfluence) return;
        throw Refusal($"{name} is not in a lasting orbit.", "Both must be in orbit of the same body.");
    }

    private Conic? Track(IFleet fleet) => fleet.Track(TargetId) is { } now && now.Body == Body ? now.Orbit : null;

    /// <summary>Null once either has gone: the status outlasts the flight.</summary>
    private RelativeMotion? Relative()
    {
        if (flown is not { Host: var host } || !host.Scenes.IsIn(Scene.Flight)) return null;
        if (host.Flight.Vessel != flown.Vessel || flown.State.Body != Body) return null;
        return Track(host.Fleet) is { } target ? RelativeMotion.Between(flown.State.Orbit, target) : null;
    }
}
