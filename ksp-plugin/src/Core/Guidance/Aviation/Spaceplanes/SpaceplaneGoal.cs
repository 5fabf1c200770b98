using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Analysis;
using KspMcp.Core.Events;
using KspMcp.Core.Guidance.Ascent;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aviation.Spaceplanes;

/// <summary>
/// To orbit on wings, by a take-off, <see cref="JetClimb"/> and <see cref="RocketClimb"/>. Once the air is thin it is
/// flown on as any rocket is.
/// </summary>
public sealed record SpaceplaneGoal(OrbitGoal Orbit) : AircraftGoal
{
    // A shuttle on its way up is above this share of the air's depth, or climbs at more than these radians.
    private const double AboveAircraft = 0.3, SteepClimb = 20 * Scalar.Degree;

    // Radians: the steepest that a spaceplane stands or climbs.
    private const double SteepestNose = 45 * Scalar.Degree;

    private IEventSink events = null!;
    private IPilot? inSpace;

    public override Body Within => Orbit.Body;

    /// <summary>Pa that its jets keep under.</summary>
    public double MostPressure =>
        Math.Min(LevelFlight.MostPressure, Orbit.Limits.MaxDynamicPressure ?? double.PositiveInfinity);

    public StateVector Motion => new(Orbit.Body, Aircraft!.State.Position, Aircraft.State.Velocity);

    /// <summary>It is an aircraft that flies on its wings, or that stands on its wheels and can take off.</summary>
    public static bool Suits(IVessel vessel, VesselState state)
    {
        if (state.AirDensity <= 0 || state.Nose.Dot(state.Up) > Math.Sin(SteepestNose)) return false;
        var craft = vessel.Describe();
        if (!AircraftShape.IsAircraft(craft)) return false;
        if (state.IsOnGround)
        {
            var air = LocalAir.Of(state.Body, state.Altitude);
            return !Defects.Of(new AircraftShape(craft), new PowerPlant(craft, state.Stage), air).Any();
        }
        var isLow = state.Altitude < AboveAircraft * state.Body.Atmosphere!.Depth;
        if (isLow && state.SurfaceVelocity.Unit.Dot(state.Up) < Math.Sin(SteepClimb)) return true;
        return state.DynamicPressure > PullUpLaw.ThinAir && craft.Parts().Exists(ClosedCycle.CanBreathe);
    }

    public override (IPilot Pilot, Phase? First) Prepare(
        IHost host, IVessel vessel, VesselState state, IEventSink events)
    {
        (this.events, inSpace) = (events, null);
        var (onWings, first) = base.Prepare(host, vessel, state, events);
        return (new RelayPilot(() => inSpace ?? onWings), first);
    }

    public override bool IsUnderWay(VesselState state) => Orbit.IsUnderWay(state);
    public override string Outcome(VesselState state) => Orbit.Outcome(state);
    public override GoalStatus Report() => Orbit.Report() with { Aircraft = inSpace is null ? Status() : null };

    /// <summary>The way to fly through the air, which moves with the ground, for an orbit along that track.</summary>
    public Vec3 CourseFor(Vec3 track) =>
        (track * Math.Sqrt(Orbit.Body.Mu / Motion.Radius) - Orbit.Body.SurfaceVelocityAt(Motion.Position)).Unit;

    /// <summary>The rest of the way, with a rocket's pilot.</summary>
    public Phase? LeaveWings()
    {
        var goal = Orbit with { Profile = Profile, Options = Options };
        var rocket = Rocket.Of(Aircraft!.Host, Aircraft.Vessel, Aircraft.State, goal);
        inSpace = new RocketPilot(rocket, events);
        return goal.Begin(rocket);
    }

    protected override Phase Begin(Aircraft aircraft)
    {
        var state = aircraft.State;
        if (ClosedCycle.Burns(aircraft.Propulsion.Craft, state.Stage, seaLevel: 0).Count == 0)
        {
            throw Refusal(
                "It has no rocket with fuel, and jets alone cannot reach orbit.",
                "Add a RAPIER or a rocket engine, and tanks with oxidizer.");
        }
        var sky = new AirColumn(state.Body);
        Phase Climb() => aircraft.Plant.HasJets && !IsOnRockets(aircraft)
            ? new JetClimb(aircraft, this, sky)
            : new RocketClimb(aircraft, this, sky);
        return state.IsOnGround ? TakeOffGoal.Depart(aircraft, Climb) : Climb();
    }

    /// <summary>As is one whose climb was stopped late.</summary>
    private static bool IsOnRockets(Aircraft aircraft) => aircraft.State.Mach > 1
        && aircraft.Shape.Parts.Exists(part => part is { EngineLit: true, Engine.BreathesAir: false });
}
