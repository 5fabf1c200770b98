using KspMcp.Core.Events;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Control;

/// <summary>Stages a rocket in every phase: lights engines when thrust is wanted, and sheds what is spent.</summary>
public sealed class Stager(IFlight flight, VesselState state, Propulsion propulsion, IEventSink events)
{
    // Seconds that lit, fuelled engines get to show any thrust.
    private const double IgnitionTimeout = 10;

    // Clamps let go, or more engines are lit, once the lit ones have spooled up to this share of their thrust.
    private const double SpooledUp = 0.9;

    // Pa below which a fairing or an escape tower is dead weight.
    private const double JettisonPressure = 300;

    // Seconds that a jettison waits for the thrust to die. A solid motor's never will.
    private const double CutoffTimeout = 1;

    private readonly BoosterClearance clearance = new(state, propulsion);
    private double? holdingSince;
    private double? cutoffSince;
    private bool expectsIgnition = true;

    /// <summary>Thrust is asked for and not yet seen. Until it is, no further stage is fired.</summary>
    public bool IsHolding => holdingSince is not null;

    /// <inheritdoc cref="BoosterClearance.Direction"/>
    public Vec3? SeparationDirection => clearance.Direction;

    private StagingStatus Staging => propulsion.Staging;
    private bool MayFire => state.Stage > Staging.LastStage;
    private bool IsAwaitingThrust => !propulsion.IsThrusting && (expectsIgnition || propulsion.FullThrust <= 0);

    // Dynamic pressure is low just off the pad too.
    private bool IsAboveTheAir =>
        state.DynamicPressure < JettisonPressure && state.Altitude > (state.Body.Atmosphere?.Depth ?? 0) / 2;

    /// <param name="throttle">What is let through of the demand, which may still wait on a turn.</param>
    /// <exception cref="GuidanceFailure">Thrust is wanted, and there is none to be had.</exception>
    public void Step(in Demand demand, double throttle)
    {
        if (demand.LocksStaging) return;
        if (IsJettisoning(demand)) Jettison();
        else if (!Staging.CanBurn) LightNextEngines(demand);
        else if (throttle > 0 && IsAwaitingThrust) WaitForThrust();
        else ShedWhatIsDue();
    }

    /// <summary>The throttle must then be shut: a stage that is dropped while it burns rams the one ahead.</summary>
    public bool IsJettisoning(in Demand demand) => !demand.LocksStaging && MayFire && state.Stage > demand.JettisonTo;

    private void Jettison()
    {
        cutoffSince ??= state.Ut;
        if (propulsion.IsThrusting && state.Ut - cutoffSince < CutoffTimeout) return;
        if (flight.CanStage) cutoffSince = null;
        Fire(lightsEngines: false);
    }

    private void LightNextEngines(in Demand demand)
    {
        if (demand.Throttle <= 0) return;
        if (!MayFire || propulsion.Schedule.IsEmpty) throw NothingLeftToBurn();
        Hold();
        Fire(lightsEngines: true);
    }

    private void WaitForThrust()
    {
        Hold();
        if (state.Ut - holdingSince > IgnitionTimeout)
            throw new GuidanceFailure(
                FailureCause.NoThrust,
                "No thrust: the engines are lit and have fuel, but give nothing.",
                "Read ksp_flight_state: an ion engine needs charge, and an engine inside a fairing will not run.");
    }

    private void ShedWhatIsDue()
    {
        holdingSince = null;
        if (propulsion.IsThrusting) expectsIgnition = false;
        var isDue = state.IsOnGround || Staging.IsClamped ? IsDueOnThePad() : IsDueInFlight();
        if (MayFire && isDue && clearance.Prepare()) Fire(Staging.NextAddsThrust);
    }

    private bool IsDueInFlight() => Staging.HasSpentParts || (Staging.NextShedsCover && IsAboveTheAir);

    private bool IsDueOnThePad()
    {
        var canLift = propulsion.Thrust > state.Mass * state.Body.SurfaceGravity;
        if (canLift) return Staging.HasSpentParts;
        var isSpooledUp = propulsion.Thrust >= SpooledUp * propulsion.FullThrust;
        return isSpooledUp && (Staging.HasSpentParts || Staging.NextAddsThrust);
    }

    private void Hold()
    {
        if (IsHolding) return;
        holdingSince = state.Ut;
        events.Emit(new IgnitionHoldEvent { Stage = state.Stage });
    }

    private void Fire(bool lightsEngines)
    {
        if (!flight.CanStage) return;
        // Read afresh, since the crew may have changed seats.
        CrewGuard.RequireKept(flight.Vessel!.Describe(), state.Stage, state.Stage - 1);
        flight.Stage();
        if (!lightsEngines) return;
        expectsIgnition = true;
        if (IsHolding) holdingSince = state.Ut;
        events.Emit(new AutomaticIgnitionEvent { Stage = state.Stage - 1 });
    }

    private GuidanceFailure NothingLeftToBurn()
    {
        if (!Staging.HasRocketEngine)
            return new GuidanceFailure(
                FailureCause.NoThrust,
                "No rocket engine is aboard, or none is left, and jets alone cannot fly this.",
                "Add a rocket engine and its fuel, or fly it as a plane, with profile take_off.");

        var speed = state.Velocity.Length;
        var periapsis = state.Orbit.Periapsis - state.Body.Radius;
        var where = Invariant($"at {state.Altitude:F0} m and {speed:F0} m/s, with the periapsis at {periapsis:F0} m");
        if (Staging.HeldBack is { } why)
            return new GuidanceFailure(
                FailureCause.OutOfFuel,
                $"Out of fuel {where}. More is aboard, but {why}.",
                "Stage with ksp_flight_stage, or light the engine with ksp_flight_part_action, "
                    + "and start guidance again.");
        return new GuidanceFailure(
            FailureCause.OutOfFuel,
            $"Out of fuel {where}: the craft has too little delta-v.",
            "Add fuel or a stage, and compare total_delta_v_vacuum from ksp_editor_analyze. "
                + "Low Kerbin orbit alone takes about 3,400 m/s.");
    }
}
