using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Control;

/// <summary>Runs <see cref="CascadeAttitudeLaw"/> on a vessel, whenever the vessel is free to turn.</summary>
/// <param name="parts">Without them, it takes the vessel to be stiff, and starts from the game's torque.</param>
public sealed class AttitudeController(VesselState state, AirStability? air = null, PartEstimates? parts = null)
{
    // rad/s on the ground above which the vessel is toppling. In low gravity the gentlest contact can start that.
    private const double TopplingRate = 0.02;

    // The share of its mass that a wobbling vessel burns between estimates of its bending.
    private const double MassBetweenEstimates = 0.1;

    // Pa above which the air answers a turn as strongly as the stick does, so that no torque can be measured.
    private const double QuietAir = 1500;

    private readonly CascadeAttitudeLaw law = new();
    private readonly AuthorityEstimator estimator = new(canBeStronger: parts is null);

    // The vessel as it was when its bending was last estimated.
    private (int Parts, double Mass) estimatedFor;

    /// <summary>For the vessel's present shape.</summary>
    public WobbleGuard Wobble { get; private set; } = new(double.PositiveInfinity);

    /// <summary>Radians between the axis and its target.</summary>
    public double Error { get; private set; }

    /// <summary>Radians still to roll; zero where no roll is asked for.</summary>
    public double RollError { get; private set; }

    public Vec3 Stick { get; private set; }

    /// <summary>rad/s² that outside torques give the vessel, in the inertial frame.</summary>
    public Vec3 Disturbance => state.Attitude * law.Disturbance;

    /// <inheritdoc cref="AirStability.WorstUpset"/>
    public double WorstUpset => air?.WorstUpset ?? 0;

    /// <summary>rad/s² at full stick about the weaker of pitch and yaw.</summary>
    public double Authority => RotationState.WeakerOfPitchAndYaw(AccelerationFrom(Torque));

    private Vec3 GimbalTorque => (parts?.GimbalTorque() ?? state.GimbalTorque) * estimator.Factor;
    private Vec3 Torque => state.SteadyTorque + GimbalTorque + (parts?.SurfaceTorque() ?? state.SurfaceTorque);

    private RotationState Rotation =>
        new(state.Attitude, state.AngularVelocity, AccelerationFrom(Torque), state.StepLength);

    /// <summary>Seconds to turn through an angle with the engines off; infinite with no wheel or RCS.</summary>
    public double TurnTime(double angle) =>
        EigenaxisSlew.Duration(angle, RotationState.WeakerOfPitchAndYaw(AccelerationFrom(state.SteadyTorque)));

    /// <param name="axis">On the vessel's axes.</param>
    /// <param name="target">In the inertial frame.</param>
    /// <param name="roll">Without it, the vessel only stops rolling.</param>
    public void Steer(Vec3 axis, Vec3 target, RollTarget? roll = null)
    {
        var error = new AttitudeError(state.Attitude, axis, target, roll);
        Error = error.Pointing;
        RollError = Math.Abs(error.Roll);
        var isHeld = state.Packed || state.IsOnGround || !state.Signal.AllowsSteering;
        Stick = isHeld ? StickWhileHeld() : StickInFlight(error);
    }

    private Vec3 StickInFlight(in AttitudeError error)
    {
        if (parts is not null) UpdateGuard(parts);
        var mixer = parts?.Mixer(Torque, estimator.Factor) ?? default;
        var rotation = Rotation;
        var vessel = WithUpset(rotation with { Authority = rotation.Authority.Scale(mixer.Shares) });
        var stick = law.Step(vessel, error, Wobble);
        MeasureGimbals(vessel);
        return mixer.Mix(stick);
    }

    private void MeasureGimbals(in RotationState vessel)
    {
        var response = Wobble.Filter(law.Response, state.StepLength);
        var share = RotationState.WeakerOfPitchAndYaw(RotationState.Divide(GimbalTorque, Torque));
        if (state.DynamicPressure < QuietAir) estimator.Update(vessel, response, share, Wobble.Gain);
        else estimator.Interrupt();
    }

    private void UpdateGuard(PartEstimates estimates)
    {
        var isLighter = state.Mass < estimatedFor.Mass * (1 - MassBetweenEstimates);
        if (state.PartCount != estimatedFor.Parts) Wobble = new WobbleGuard(estimates.BendingFrequency());
        else if (isLighter && Wobble.Lag > 0) Wobble.Follow(estimates.BendingFrequency());
        else return;
        estimatedFor = (state.PartCount, state.Mass);
    }

    private RotationState WithUpset(in RotationState vessel)
    {
        if (air is null) return vessel;
        air.Update();
        var lag = DisturbanceObserver.ActuatorLag + Wobble.Lag;
        return vessel with { Upset = air.Upset(0), UpsetAhead = air.Upset(lag) };
    }

    // Held by the ground or by SAS, or on rails, the vessel's answer to the stick says nothing about it.
    private Vec3 StickWhileHeld()
    {
        law.Reset();
        estimator.Interrupt();
        var isToppling = !state.Packed && state.AngularVelocity.Length > TopplingRate;
        return isToppling ? CascadeAttitudeLaw.DampingStick(Rotation) : Vec3.Zero;
    }

    private Vec3 AccelerationFrom(Vec3 torque) => RotationState.Divide(torque, state.Inertia);
}
