using KspMcp.Core.Events;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>Flies an aircraft on its wings and its wheels, lights its engines, and tells when it is lost.</summary>
public sealed class AircraftPilot(Aircraft aircraft, IEventSink events) : IPilot
{
    // Radians off the airflow at which it has departed from flight, and the seconds that it gets to recover.
    private const double Departed = 45 * Scalar.Degree, RecoveryTime = 15;

    // Seconds of that which each second of flying straight takes back. A tumble passes through straight too.
    private const double Forgiveness = 0.5;

    // Pa below which its attitude to the air does not matter.
    private const double LeastPressure = 100;

    private readonly Actuators actuators = new(aircraft.Vessel);
    private double departedFor;

    public double Throttle { get; private set; }
    public Vec3 Stick => aircraft.Attitude.Stick;
    public double AttitudeError => aircraft.Attitude.Error;
    public bool CanTurn => true;
    public bool IsHoldingForIgnition => Throttle > 0 && State.IsOnGround && !aircraft.Propulsion.IsThrusting;

    public Oscillation? Oscillation => aircraft.Attitude.Wobble is { Frequency: { } frequency } wobble
        ? new Oscillation { FrequencyHz = frequency, Gain = wobble.Gain }
        : null;

    private VesselState State => aircraft.State;

    public void Sense() => aircraft.Sense();

    public void Steer(in Demand demand)
    {
        RequireControl();
        aircraft.Attitude.Steer(aircraft.Shape, demand);
    }

    public void Actuate(in Demand demand)
    {
        Throttle = demand.Throttle;
        actuators.Apply(demand, Throttle, Stick);
        if (Throttle > 0 && !demand.LocksStaging) StageIfDue(demand);
    }

    /// <summary>In the air SAS is left on, so that it glides on as it is.</summary>
    public void Release()
    {
        actuators.Release();
        if (!State.IsOnGround) aircraft.Vessel.TrySetSasMode(SasMode.StabilityAssist);
    }

    /// <summary>Lights its first engines and drops empty tanks. Rockets behind jets wait to be asked for.</summary>
    private void StageIfDue(in Demand demand)
    {
        var staging = aircraft.Propulsion.Staging;
        var flight = aircraft.Host.Flight;
        if (State.Stage <= staging.LastStage || !flight.CanStage) return;
        var isFirst = !State.Engines.Exists(engine => engine.Ignited) && staging.NextAddsThrust;
        var lights = isFirst || State.Stage > demand.JettisonTo;
        if (!lights && !staging.HasSpentParts) return;
        CrewGuard.RequireKept(aircraft.Vessel.Describe(), State.Stage, State.Stage - 1);
        flight.Stage();
        if (lights) events.Emit(new AutomaticIgnitionEvent { Stage = State.Stage - 1 });
    }

    private void RequireControl()
    {
        if (State.Situation == Situation.Splashed)
        {
            throw new GuidanceFailure(
                FailureCause.Splashed, "The aircraft is in the water.", "Recover it, or go back with ksp_game.");
        }
        if (!State.Commandable)
        {
            throw new GuidanceFailure(
                FailureCause.ControlLost,
                "Control lost: it has no pilot aboard, and no probe core with charge.",
                "Give a probe more batteries, or put crew in the cockpit.");
        }
        var isInAir = !State.IsOnGround && State.DynamicPressure > LeastPressure;
        var hasDeparted = isInAir && State.Nose.AngleTo(aircraft.Air.Heading) > Departed;
        departedFor = Math.Max(0, departedFor + (hasDeparted ? 1 : -Forgiveness) * State.StepLength);
        if (departedFor <= RecoveryTime) return;
        throw new GuidanceFailure(
            FailureCause.ControlLost,
            Invariant($"Control lost: the aircraft is tumbling at {State.Altitude:F0} m."),
            "Move the wings back, so that ksp_editor_analyze has the lift behind the mass, or add control surfaces.");
    }
}
