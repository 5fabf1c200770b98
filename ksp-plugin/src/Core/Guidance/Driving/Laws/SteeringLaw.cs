using KspMcp.Core.Analysis;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Driving.Laws;

/// <summary>
/// Pure pursuit: it steers along the arc through a point ahead, as far as it can without tipping. The turn rate that
/// it sees corrects the stick, and it points uphill by as much as its tyres slip sideways.
/// </summary>
public sealed class SteeringLaw(Drivetrain rover, SpeedLimits limits)
{
    // The point that it makes for lies so many seconds ahead, and at least so many metres.
    private const double LookTime = 3.5, LeastLook = 8;

    // Seconds over which the slip is averaged, and over which an error of curvature is made good.
    private const double SlipTime = 2, TrimTime = 3;

    // m/s below which its turn rate and its slip say little.
    private const double Crawl = 0.5;

    // Radians of turn that must have been asked before the steering's sense is judged.
    private const double SenseTurn = 0.25;

    private readonly SenseCheck sense = new(SenseTurn);
    private readonly bool skids = rover.Chassis.Wheels.Any(wheel => wheel.SkidSteers);
    private double slip;

    // Per metre: the curvature that was asked in the last step, and what is added to get it.
    private double asked, trim;

    /// <summary>Metres to the point to make for.</summary>
    public static double LookAhead(double speed) => Math.Max(LeastLook, LookTime * Math.Abs(speed));

    /// <summary>Per metre, to the right.</summary>
    /// <param name="bearing">Radians to the right of its nose.</param>
    public double CurvatureTo(double bearing, double distance)
    {
        var offCourse = Scalar.Clamp(Scalar.WrapSigned(bearing - slip), -Math.PI / 2, Math.PI / 2);
        return 2 * Math.Sin(offCourse) / Math.Max(distance, LeastLook / 2);
    }

    /// <returns>The wheels' steering.</returns>
    public double Stick(in Rolling now, double curvature)
    {
        var speed = Math.Max(Crawl, Math.Abs(now.Speed));
        var sharpest = limits.Acceleration(now.Tilt) / (speed * speed);
        if (now is { IsFree: true, Speed: > Crawl / 2 }) Observe(now, speed);
        asked = Scalar.Clamp(curvature, -sharpest, sharpest);
        if (skids) return sense.Sign * Scalar.Clamp(SkidStick(asked + trim, speed), -1, 1);

        var fullLock = rover.Chassis.Curvature(speed);
        asked = Scalar.Clamp(asked, -Math.Abs(fullLock), Math.Abs(fullLock));
        return fullLock == 0 ? 0 : sense.Sign * Scalar.Clamp((asked + trim) / fullLock, -1, 1);
    }

    private void Observe(in Rolling now, double speed)
    {
        slip += (Math.Atan2(now.Drift, speed) - slip) * now.Step / SlipTime;
        // It may double the stick or centre it, but never turn it the other way.
        var most = Math.Abs(asked);
        trim = Scalar.Clamp(trim + (asked - now.TurnRate / speed) * now.Step / TrimTime, -most, most);
        if (sense.Observe(asked * now.Speed, now.TurnRate, now.Step)) trim = 0;
    }

    /// <summary>Its two sides must pull apart hard enough to drag every tyre sideways.</summary>
    private double SkidStick(double curvature, double speed)
    {
        var chassis = rover.Chassis;
        var (dragging, pulling) = (0.0, 0.0);
        foreach (var wheel in chassis.Wheels)
        {
            var lead = Math.Abs(chassis.StationOf(wheel));
            var friction = wheel.Info.Friction;
            var coefficient = friction.Adherent + Math.Abs(curvature) * speed * lead / friction.SlipPerUnit;
            dragging += coefficient * lead * rover.Weight / chassis.Wheels.Count;
            if (!wheel.SkidSteers) continue;
            var force = wheel.Info.Motor!.SteeringTorque / wheel.Info.Radius * wheel.Settings.SteeringShare;
            pulling += force * Math.Abs(chassis.SideOf(wheel));
        }
        // It eases in, so that the stick does not chatter on a straight.
        var ease = Scalar.Clamp(curvature * LeastLook * LookTime, -1, 1);
        return pulling == 0 ? 0 : ease * dragging / pulling;
    }
}
