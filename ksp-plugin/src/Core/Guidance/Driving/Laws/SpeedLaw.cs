using KspMcp.Core.Analysis;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Driving.Laws;

/// <summary>
/// Holds a speed with the motors, downhill too: brakes are either on or off. The slope is fed forward, and a
/// disturbance observer takes up whatever the parts' figures have wrong.
/// </summary>
public sealed class SpeedLaw(Drivetrain rover, SpeedLimits limits)
{
    /// <summary>Seconds in which it closes on a speed.</summary>
    public const double Lag = 1.5;

    // Seconds over which the observer learns, and the most of gravity that it may add.
    private const double ObserverTime = 3, MostDisturbance = 0.6;

    // The share of the push that would lift its leading wheels that it may use.
    private const double WheelieShare = 0.7;

    // Seconds of gravity that the motors must have given before their sense is judged.
    private const double SenseTime = 0.25;

    private readonly SenseCheck sense = new(SenseTime * rover.Gravity);
    private double? lastSpeed;

    // m/s², each: what the motors were asked for in the last step, and what is found to be missing.
    private double pushed, disturbance;

    /// <summary>Its motors had too little to give in the last step.</summary>
    public bool IsSaturated { get; private set; }

    /// <returns>The wheels' throttle.</returns>
    public double Throttle(in Rolling now, double speed)
    {
        if (now.IsFree && lastSpeed is { } before) Observe((now.Speed - before) / now.Step, now);
        lastSpeed = now.IsFree ? now.Speed : null;

        var most = limits.Acceleration(now.Tilt);
        var wanted = Scalar.Clamp((speed - now.Speed) / Lag, -most, most);
        var wheelie = WheelieShare * Math.Tan(Math.Min(rover.TippingSlope, Math.PI / 4)) * rover.Gravity;
        pushed = Scalar.Clamp(wanted + rover.Gravity * now.Grade + disturbance, -wheelie, wheelie);

        var full = rover.DriveForce(Math.Abs(now.Speed)) / rover.Mass;
        IsSaturated = Math.Abs(pushed) >= Math.Abs(full);
        if (IsSaturated) pushed = Math.Sign(pushed) * Math.Abs(full);
        return full == 0 ? 0 : sense.Sign * pushed / full;
    }

    /// <summary>It has stood on its brakes.</summary>
    public void Rest() => (lastSpeed, disturbance) = (null, 0);

    private void Observe(double acceleration, in Rolling now)
    {
        var fromMotors = acceleration + rover.Gravity * now.Grade;
        var most = MostDisturbance * rover.Gravity;
        var missing = pushed - fromMotors;
        disturbance = Scalar.Clamp(Scalar.Lerp(disturbance, missing, now.Step / ObserverTime), -most, most);
        if (sense.Observe(pushed, fromMotors, now.Step)) disturbance = 0;
    }
}
