using KspMcp.Core.Maths;

namespace KspMcp.Core.Parts;

/// <summary>How a tyre's coefficient of friction grows with its slip.</summary>
/// <param name="Adherent">Up to which it holds fast.</param>
/// <param name="SlipPerUnit">m/s of slip for each unit beyond that.</param>
/// <param name="Limit">That of a tyre which skids.</param>
public sealed record TyreFriction(double Adherent, double SlipPerUnit, double Limit);

/// <param name="Torque">kN·m, by m/s over the ground.</param>
/// <param name="ChargeRate">Units a second at full throttle.</param>
/// <param name="Response">Of the throttle's travel, a second.</param>
/// <param name="SteeringTorque">kN·m with which it turns the vessel as a tank's track does; 0 for most.</param>
public sealed record WheelMotor(Curve Torque, double ChargeRate, double Response, double SteeringTorque);

/// <param name="Angle">Degrees at full lock, by m/s over the ground.</param>
/// <param name="Share">Of that angle, which the game allows at each speed.</param>
/// <param name="Response">Of the stick's travel, a second.</param>
public sealed record WheelSteering(Curve Angle, Curve Share, double Response)
{
    /// <summary>Radians at full stick.</summary>
    public double LockAt(double speed) => Angle.At(speed) * Share.At(speed) * Scalar.Degree;
}

/// <param name="Torque">kN·m with the brakes' slider at 100.</param>
/// <param name="Response">Of that torque, a second.</param>
public sealed record WheelBrake(double Torque, double Response);

/// <summary>A wheel that rolls: a rover's, or an aircraft's landing gear. Its axle is the part's x axis.</summary>
/// <param name="Suspension">Its origin is the hub once the strut has bottomed out.</param>
/// <param name="ImpactTolerance">m/s at which it is wrecked, where that is less than the part bears.</param>
public sealed record RoadWheelInfo(
    double Radius,
    SuspensionInfo Suspension,
    TyreFriction Friction,
    WheelMotor? Motor,
    WheelSteering? Steering,
    WheelBrake? Brake,
    double? ImpactTolerance) : IModuleRecord
{
    // The game's own values, for the fields that a config leaves out.
    private const double UsualAdherent = 0.25, UsualPeak = 1.45, UsualPeakStart = 4, UsualLimit = 1.1;
    private const double UsualDriveResponse = 3, UsualSteeringResponse = 8, UsualBrakeResponse = 10;
    private const double UsualSteeringTorque = 50;

    // A peak no higher than the adherent friction would divide by zero.
    private const double LeastRise = 0.01;

    public static RoadWheelInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleWheelBase") is not { } wheel || wheel.Text("wheelType") == "LEG") return null;
        if (SuspensionInfo.Of(wheel, modules) is not { } suspension) return null;
        if (wheel.Number("radius") is not (> 0 and var radius)) return null;
        var wrecking = modules.First("ModuleWheelDamage")?.Number("impactDamageVelocity");
        return new RoadWheelInfo(
            radius,
            suspension,
            ReadFriction(wheel),
            ReadMotor(modules),
            ReadSteering(modules),
            ReadBrake(modules),
            wrecking > 0 ? wrecking : null);
    }

    private static TyreFriction ReadFriction(IModuleFields wheel)
    {
        var adherent = wheel.Number("frictionAdherent") ?? UsualAdherent;
        var rise = Math.Max(LeastRise, (wheel.Number("frictionPeak") ?? UsualPeak) - adherent);
        var peakStart = wheel.Number("peakStart") ?? UsualPeakStart;
        return new TyreFriction(adherent, peakStart / rise, wheel.Number("frictionLimit") ?? UsualLimit);
    }

    private static WheelMotor? ReadMotor(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleWheelMotor", "ModuleWheelMotorSteering") is not { } motor) return null;
        if (motor.Curve("torqueCurve") is not { } torque) return null;
        return new WheelMotor(
            torque,
            motor.ChargeRate(ModuleFields.Inputs),
            motor.Number("driveResponse") ?? UsualDriveResponse,
            motor.IsA("ModuleWheelMotorSteering") ? motor.Number("steeringTorque") ?? UsualSteeringTorque : 0);
    }

    private static WheelSteering? ReadSteering(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleWheelSteering") is not { } steering) return null;
        if (steering.Curve("steeringCurve") is not { } angle) return null;
        var share = steering.Curve("steeringMaxAngleCurve") is { Keys.Count: > 0 } curve ? curve : Curve.Constant(1);
        return new WheelSteering(angle, share, steering.Number("steeringResponse") ?? UsualSteeringResponse);
    }

    private static WheelBrake? ReadBrake(IReadOnlyList<IModuleFields> modules) =>
        modules.First("ModuleWheelBrakes") is { } brake
            ? new WheelBrake(brake.Number("maxBrakeTorque") ?? 0, brake.Number("brakeResponse") ?? UsualBrakeResponse)
            : null;
}
