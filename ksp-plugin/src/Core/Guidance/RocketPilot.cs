using KspMcp.Core.Events;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance;

/// <summary>Flies a rocket: points its thrust, opens the throttle once it points, and stages.</summary>
public sealed class RocketPilot(Rocket rocket, IEventSink events) : IPilot
{
    private readonly Actuators actuators = new(rocket.Vessel);
    private readonly WingTrim wings = new(rocket.State, rocket.Propulsion);
    private readonly ThrottleInterlock interlock = new();
    private readonly ChargeLimiter charge = new(rocket.Vessel, rocket.State, rocket.Propulsion);
    private readonly Stager stager = new(rocket.Host.Flight, rocket.State, rocket.Propulsion, events);

    private readonly FoldingAntennas antennas = new(rocket.Vessel, rocket.State, rocket.Propulsion);
    private readonly PartialControl partial = new(rocket);

    private readonly LossOfControlMonitor monitor =
        new(rocket.State, rocket.Attitude, rocket.Propulsion, rocket.Goal.Descends);

    private bool hasTorque = true;

    public double Throttle { get; private set; }
    public Vec3 Stick => State.Signal.AllowsSteering ? rocket.Attitude.Stick : Vec3.Zero;
    public double AttitudeError => Math.Max(rocket.Attitude.Error, rocket.Attitude.RollError);
    public bool CanTurn => hasTorque && State.Signal.AllowsSteering;
    public bool IsHoldingForIgnition => stager.IsHolding;

    public Oscillation? Oscillation => rocket.Attitude.Wobble is { Frequency: { } frequency } wobble
        ? new Oscillation { FrequencyHz = frequency, Gain = wobble.Gain }
        : null;

    private VesselState State => rocket.State;

    private bool NeedsRcsToTurn =>
        State is { SteadyTorque.LengthSquared: 0, AirDensity: <= 0, IsOnGround: false, Commandable: true };

    public void Sense()
    {
        rocket.Propulsion.Update();
        // On rails the host reports no torque, so the last answer stands.
        if (State is { Packed: false, Signal.AllowsSteering: true })
            hasTorque = State.Commandable && State.SteadyTorque.LengthSquared > 0;
    }

    public void Steer(in Demand demand)
    {
        var thrustAxis = rocket.Propulsion.ThrustAxis;
        var aim = stager.SeparationDirection is { } held ? new Demand(held, demand.Throttle) : demand;
        if (!rocket.Goal.Descends) aim = wings.Adapt(aim);
        rocket.Attitude.Steer(aim.Axis ?? thrustAxis, aim.Direction, aim.Roll);
        if (State.Signal.Control != ControlLevel.None) monitor.Check(demand);
    }

    public void Actuate(in Demand demand)
    {
        if (State.Signal.AllowsSteering) WorkControls(demand);
        else WorkPartialControls(demand);
        if (NeedsRcsToTurn) actuators.BorrowRcs();
        if (rocket.Contact.IsOn) antennas.Update(staysDown: rocket.Goal.Descends && State.IsOnGround);
        // On the way down, the phases decide when the panels come in.
        if (!rocket.Goal.Descends || demand.CoastUntil is not null)
            rocket.Panels.Update(airAhead: State.AirDensity > 0);
        if (rocket.Propulsion.Rcs is null) stager.Step(demand, Throttle);
    }

    /// <inheritdoc cref="PhysicsWarpLimit.For"/>
    public int PhysicsWarpFor(in Demand demand) =>
        stager.SeparationDirection is null ? PhysicsWarpLimit.For(rocket, demand) : 0;

    public void Release() => actuators.Release();

    private void WorkControls(in Demand demand)
    {
        partial.Forget();
        interlock.Update(demand, rocket.Attitude.Error);
        Throttle = charge.Limit(interlock.IsOpen ? demand.Throttle : ThrottleWhileTurning(demand));
        if (stager.IsJettisoning(demand)) Throttle = 0;
        if (rocket.Propulsion.Rcs is { } drive) PushOn(drive, demand);
        else actuators.Apply(demand, Throttle, Stick);
    }

    private void WorkPartialControls(in Demand demand)
    {
        var wanted = stager.IsJettisoning(demand) ? 0 : charge.Limit(demand.Throttle);
        rocket.Propulsion.RcsSetting = 0;
        Throttle = partial.Actuate(demand, demand.Axis ?? rocket.Propulsion.ThrustAxis, wanted);
    }

    /// <summary>The throttle becomes a push of RCS, unless the phase works the RCS itself.</summary>
    private void PushOn(RcsDrive drive, in Demand demand)
    {
        if (demand.Throttle > 0 && drive.IsSpent)
            throw new GuidanceFailure(
                FailureCause.OutOfFuel,
                "The RCS has run out of propellant, and no engine has fuel.",
                "Send another vessel to it with more.");
        var setting = RcsDrive.Setting(Throttle);
        rocket.Propulsion.RcsSetting = setting;
        actuators.Apply(setting > 0 ? demand with { Translation = drive.Axis * setting } : demand, throttle: 0, Stick);
    }

    private double ThrottleWhileTurning(in Demand demand)
    {
        if (demand.Throttle <= 0 || !rocket.Propulsion.Staging.CanVector) return 0;
        var turnTime = rocket.Attitude.TurnTime(rocket.Attitude.Error);
        return ThrottleInterlock.SteeringThrottle(demand.Throttle, turnTime, rocket.Propulsion.Acceleration);
    }
}
