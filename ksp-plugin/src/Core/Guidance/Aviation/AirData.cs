using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>
/// An aircraft's instruments. From how its velocity changes they measure the lift and the drag that it really has,
/// which all else then goes by in place of the model's. Vectors are in the inertial frame.
/// </summary>
public sealed class AirData(VesselState state)
{
    // Seconds over which each is smoothed: acceleration, the error of the lift now, and the scales of lift and drag.
    private const double AccelerationTime = 0.15, LiftTime = 0.5, ScaleTime = 4;

    // The bounds of those scales.
    private const double LeastScale = 0.4, MostScale = 2;

    // m/s² of force at which a measure of its scale counts for half.
    private const double TellingForce = 0.3;

    // Seconds off the ground after which the last of its push has left the measures.
    private const double FreeTime = 1;

    // m/s below which the nose stands in for the direction of motion.
    private const double LeastSpeed = 2;

    private (double Ut, Vec3 Velocity)? last;
    private double freeFor;

    public double Speed { get; private set; }

    /// <summary>The way that it moves through the air.</summary>
    public Vec3 Heading { get; private set; }

    /// <summary>The same over the ground, level.</summary>
    public Vec3 Track { get; private set; }

    /// <summary>Radians above the level.</summary>
    public double PathAngle { get; private set; }

    /// <summary>Radians, with the nose above the airflow.</summary>
    public double AngleOfAttack { get; private set; }

    public Vec3 LiftDirection { get; private set; }

    /// <summary>m/s² from all but gravity.</summary>
    public Vec3 Felt { get; private set; }

    /// <summary>m/s² from the engines.</summary>
    public Vec3 Push { get; private set; }

    public Vec3 Gravity => state.Up * (-state.Body.Mu / state.Position.LengthSquared);

    /// <summary>m/s² that it must make good to fly level.</summary>
    public double NetGravity => state.Body.NetGravity(state.Position.Length, state.Velocity.Across(state.Up).Length);

    /// <summary>kN for each pascal that it lifts beyond the model's, at about this angle.</summary>
    public double LiftError { get; private set; }

    /// <summary>Over the model's, as is the next.</summary>
    public double LiftScale { get; private set; } = 1;

    public double DragScale { get; private set; } = 1;
    public bool IsFree => freeFor >= FreeTime;

    /// <summary>The air here, as the game shows it.</summary>
    public LocalAir Air { get; private set; }

    public void Update(Polar polar)
    {
        ReadMotion();
        var elapsed = state.Ut - last?.Ut ?? 0;
        var change = state.Velocity - last?.Velocity ?? Vec3.Zero;
        last = (state.Ut, state.Velocity);
        freeFor = state.IsOnGround ? 0 : freeFor + state.StepLength;
        if (elapsed <= 0 || elapsed > 2 * state.StepLength || state.Packed) return;

        var felt = change / elapsed - Gravity;
        Felt += (felt - Felt) * Math.Min(1, elapsed / AccelerationTime);
        if (freeFor > AccelerationTime && state.DynamicPressure > 0) Compare(felt - Push, polar, elapsed);
    }

    private static double Scaled(double scale, double measured, double expected, double elapsed)
    {
        var gain = expected / (expected * expected + TellingForce * TellingForce) * elapsed / ScaleTime;
        return Scalar.Clamp(scale + (measured - scale * expected) * gain, LeastScale, MostScale);
    }

    private void ReadMotion()
    {
        var velocity = state.SurfaceVelocity;
        Speed = velocity.Length;
        Heading = Speed > LeastSpeed ? velocity / Speed : state.Nose;
        Track = Heading.Across(state.Up).Unit;
        PathAngle = Math.PI / 2 - Heading.AngleTo(state.Up);
        var airflow = state.Attitude.Inverse * Heading;
        AngleOfAttack = Math.Atan2(airflow.Y, airflow.Z);
        LiftDirection = Heading.Cross(state.Attitude * -Vec3.UnitX).Unit;

        var thrust = Vec3.Zero;
        foreach (var engine in state.Engines) thrust += engine.Direction * engine.Thrust;
        Push = state.Attitude * thrust / state.Mass;

        var soundSpeed = state.Mach > 0 && Speed > LeastSpeed
            ? Speed / state.Mach
            : LocalAir.Of(state.Body, state.Altitude).SoundSpeed;
        Air = new LocalAir(
            state.Altitude, state.StaticPressure, state.AirDensity, soundSpeed, Gravity.Length, state.Body.HasOxygen);
    }

    /// <param name="aero">m/s² that the air gave in this step.</param>
    private void Compare(Vec3 aero, Polar polar, double elapsed)
    {
        var loading = state.DynamicPressure / state.Mass;
        var (lift, drag, _) = polar.At(AngleOfAttack, state.Mach);
        var lifted = aero.Dot(LiftDirection);
        if (lift * loading is > TellingForce or < -TellingForce || drag * loading > TellingForce)
            LiftError += (lifted / loading - lift - LiftError) * Math.Min(1, elapsed / LiftTime);
        LiftScale = Scaled(LiftScale, lifted, lift * loading, elapsed);
        DragScale = Scaled(DragScale, -aero.Dot(Heading), drag * loading, elapsed);
    }
}
