using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>Runs <see cref="AirAttitudeLaw"/> on a vessel, with the model of its present shape and airflow.</summary>
public sealed class AirAttitudeController(VesselState state, AirData air, PartEstimates parts)
{
    // Seconds for which the model's derivatives are kept, and radians that the airflow may turn meanwhile.
    private const double ModelLife = 0.25, ModelReach = 2 * Scalar.Degree;

    // Pa and m/s below which the air does not count.
    private const double LeastPressure = 1, LeastSpeed = 5;

    // Radians of pitch, asked for or had, from which the nose is no longer left to its wheel.
    private const double NoseRaised = 1 * Scalar.Degree;

    // Steps since it last steered that show that one has been missed.
    private const double SkippedStep = 1.5;

    private readonly AirAttitudeLaw law = new();
    private (AirDerivatives Derivatives, AircraftShape Shape, double Ut, Vec3 Flow)? model;
    private MovingSurfaces? surfaces;
    private double steeredAt = double.NegativeInfinity;
    private int guardedParts;

    public ResponseEstimator Pitch => law.Pitch;
    public WobbleGuard Wobble { get; private set; } = new(double.PositiveInfinity);

    /// <summary>Seconds by which it answers later than usual, as a craft that bends must.</summary>
    public double Sluggishness => AirAttitudeLaw.ResponseTime * (1 / Math.Min(1, Wobble.Gain) - 1);

    /// <summary>rad/s² for each radian of upset and each pascal, about its least stable axis.</summary>
    public double Divergence { get; private set; }

    public Vec3 Stick { get; private set; }

    /// <summary>Radians from the attitude that is asked for.</summary>
    public double Error { get; private set; }

    public void Steer(AircraftShape shape, in Demand demand)
    {
        var error = new AttitudeError(state.Attitude, demand.Axis ?? Vec3.UnitZ, demand.Direction, demand.Roll);
        Error = Math.Max(error.Pointing, Math.Abs(error.Roll));
        Stick = Vec3.Zero;
        if (state.Packed) return;
        if (state.Ut - steeredAt > SkippedStep * state.StepLength) law.Interrupt();
        steeredAt = state.Ut;
        if (state.PartCount != guardedParts) Wobble = new WobbleGuard(parts.BendingFrequency(), isOnWings: true);
        guardedParts = state.PartCount;

        var craft = WithAir(shape, Reading(shape, demand));
        if (state.DynamicPressure > LeastPressure) Divergence = law.Divergence(craft) / state.DynamicPressure;
        Stick = law.Step(state.IsOnGround ? craft with { Held = HeldByGround(shape, error) } : craft, error, Wobble);
    }

    private AirborneState Reading(AircraftShape shape, in Demand demand)
    {
        // Only an attitude that is given against the airflow turns with it.
        var isOnPath = demand.Axis is not null && air.Speed > LeastSpeed;
        var pathRate = isOnPath ? air.Heading.Cross(air.Felt + air.Gravity) / air.Speed : Vec3.Zero;
        var groundRate = Vec3.UnitZ * state.Body.RotationRate;
        return new AirborneState
        {
            StepLength = state.StepLength,
            Rate = state.AngularVelocity,
            PathRate = state.Attitude.Inverse * (isOnPath ? pathRate - groundRate.Across(air.Heading) : groundRate),
            QuickAuthority = PerInertia(state.SteadyTorque + parts.GimbalTorque()),
            SlewRate = shape.Fins.SlewRate,
            IsFree = air.IsFree,
        };
    }

    private AirborneState WithAir(AircraftShape shape, in AirborneState craft)
    {
        var pressure = state.DynamicPressure;
        if (pressure < LeastPressure || air.Speed < LeastSpeed) return craft;
        var flow = state.Attitude.Inverse * air.Heading;
        var derivatives = DerivativesAt(shape, flow);
        if (surfaces?.Shape != shape) surfaces = new MovingSurfaces(shape, surfaces);
        var turn = surfaces.Follow(law.Acting, state.StepLength, flow * air.Speed, state.AirDensity, state.Mach);
        return craft with
        {
            SurfaceTurn = PerInertia(turn),
            SurfaceAuthority = PerInertia(shape.Fins.Torque(air.Speed, state.AirDensity, state.Mach)),
            Upset = PerInertia(derivatives.Torque(flow) * pressure),
            Stiffness = PerInertia(derivatives.Stiffness * pressure),
            UpsetByShift = PerInertia(derivatives.TorqueByShift(flow) * (pressure * shape.Length)),
            StiffnessByShift = PerInertia(derivatives.StiffnessByShift * (pressure * shape.Length)),
            Damping = PerInertia(derivatives.Damping(air.Speed) * pressure),
        };
    }

    private AirDerivatives DerivativesAt(AircraftShape shape, Vec3 flow)
    {
        var isFresh = model is { } kept && kept.Shape == shape && state.Ut - kept.Ut < ModelLife;
        if (!isFresh || model!.Value.Flow.AngleTo(flow) > ModelReach)
            model = (new AirDerivatives(shape, flow * air.Speed, state.AirDensity, state.Mach), shape, state.Ut, flow);
        return model.Value.Derivatives;
    }

    private Vec3 HeldByGround(AircraftShape shape, in AttitudeError error)
    {
        var raised = (shape.Gear?.RestingPitch ?? 0) + NoseRaised;
        var isNoseFree = error.Target.Dot(state.Up) > Math.Sin(raised);
        return new Vec3(isNoseFree ? 0 : 1, 1, 1);
    }

    private Vec3 PerInertia(Vec3 torque) => RotationState.Divide(torque, state.Inertia);
}
