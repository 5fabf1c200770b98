using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Laws;

/// <summary>Where an aircraft is to go, for now.</summary>
/// <param name="Course">Level, in the inertial frame.</param>
/// <param name="PathAngle">Radians above the level.</param>
public readonly record struct FlightPath(Vec3 Course, double PathAngle)
{
    public const double UsualBank = 40 * Scalar.Degree;

    /// <summary>m/s; null to glide.</summary>
    public double? Speed { get; init; }

    /// <summary>m/s that it keeps, whatever that does to the climb.</summary>
    public double LeastSpeed { get; init; }

    /// <summary>m/s that it keeps under, whatever that does to the descent.</summary>
    public double? MostSpeed { get; init; }

    /// <summary>Radians.</summary>
    public double MostBank { get; init; } = UsualBank;

    /// <summary>Radians of attack, where fewer than the airframe allows.</summary>
    public double? MostAngle { get; init; }

    /// <summary>How much more tightly than usual it is followed.</summary>
    public double Urgency { get; init; } = 1;
}

/// <summary>From a path to the lift and the bank that fly it, by the point-mass equations of flight.</summary>
public static class PathLaw
{
    /// <summary>The most and the least lift that is ever asked for, in standard gravities.</summary>
    public const double MostLoad = 3, LeastLoad = -0.5;

    // Per second: how fast an error of path angle, of course and of speed is taken out.
    private const double PathGain = 0.6, CourseGain = 0.25, SpeedGain = 0.15;

    // Of gravity: the most by which lift may bend the path down and up.
    private const double MostPush = 0.7, MostPull = 1;

    // The share of all its lift that a turn may take.
    private const double TurnShare = 0.85;

    // The cosine of the bank past which more lift would no longer hold the nose up.
    private const double SteepestBank = 0.3;

    /// <summary>Radians of climb at which its speed settles at some figure: what its energy allows.</summary>
    /// <param name="surplus">m/s² of thrust less drag.</param>
    /// <param name="spare">m/s that it has over that figure.</param>
    public static double AngleToKeepSpeed(double surplus, double spare, double gravity) =>
        Math.Asin(Scalar.Clamp((surplus + SpeedGain * spare) / gravity, -1, 1));

    /// <summary>m/s² of lift in the upright plane.</summary>
    /// <param name="error">Radians by which it should climb more.</param>
    public static double Upward(double speed, double pathAngle, double error, double gravity)
    {
        var bending = Scalar.Clamp(speed * PathGain * error, -MostPush * gravity, MostPull * gravity);
        return gravity * Math.Cos(pathAngle) + bending;
    }

    /// <summary>Radians to the right.</summary>
    /// <param name="error">Radians by which it should turn right.</param>
    /// <param name="mostLift">m/s² that it has short of a stall.</param>
    public static double Bank(double speed, double error, double upward, double mostLift, double gravity)
    {
        var spare = Math.Sqrt(Math.Max(0, Math.Pow(TurnShare * mostLift, 2) - upward * upward));
        // However slow it is, it may bank a little, or it could never turn.
        var most = Math.Max(spare, gravity * Math.Tan(FlightPath.UsualBank / 4));
        return Math.Atan2(Scalar.Clamp(speed * CourseGain * error, -most, most), gravity);
    }

    /// <summary>m/s² of lift that hold the path at the bank that it has now.</summary>
    /// <param name="bankCosine">Below 0 it is on its back, and is unloaded until it has rolled upright.</param>
    public static double Lift(double upward, double bankCosine) => bankCosine >= SteepestBank
        ? upward / bankCosine
        : upward * Math.Max(0, bankCosine) / (SteepestBank * SteepestBank);

    /// <summary>Metres.</summary>
    public static double TurnRadius(double speed, double gravity) =>
        speed * speed / (gravity * Math.Tan(TurnShare * FlightPath.UsualBank));

    /// <summary>Whether a point lies inside the circle of its tightest turn, so that it must first fly on.</summary>
    /// <param name="bearing">Radians from its track.</param>
    public static bool IsInsideTurn(double distance, double bearing, double radius) =>
        distance < 2 * radius * Math.Abs(Math.Sin(bearing));
}
