using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>
/// The zero-lift gravity turn: after a small kick the thrust lies along the airflow, and gravity alone bends the path.
/// See Culler and Fried, "Universal Gravity Turn Trajectories", Journal of Applied Physics 28, 1957. A tilt is in
/// radians from the vertical, towards the heading.
/// </summary>
public static class GravityTurnLaw
{
    /// <summary>m/s before the kick. Any slower, and the path would swing faster than the nose can follow.</summary>
    public const double KickSpeed = 30;

    // Pa below which the vessel may point well off its path.
    private const double ThinAirPressure = 4000;

    // Radians of nose for each radian that the path is off the plan.
    private const double PathGain = 1.5;

    // The most radians that this may add to the plan's own.
    private const double LargestCorrection = 15 * Scalar.Degree;

    /// <summary>Whether the thick air is behind, and not still ahead.</summary>
    public static bool IsInThinAir(in StateVector motion, double dynamicPressure) =>
        motion.Body.Atmosphere is not { } air || (dynamicPressure < ThinAirPressure && motion.Altitude > air.Depth / 4);

    /// <summary>Along the airflow, fading to along the orbit as the air ceases to matter.</summary>
    public static Vec3 Prograde(in StateVector motion, double dynamicPressure)
    {
        var airflow = motion.SurfaceVelocity.Unit;
        if (motion.Body.Atmosphere is null || !IsInThinAir(motion, dynamicPressure)) return airflow;
        var airShare = dynamicPressure / ThinAirPressure;
        return (airflow * airShare + motion.Velocity.Unit * (1 - airShare)).Unit;
    }

    /// <summary>The nose's tilt that holds the vessel to a planned turn, by proportional feedback.</summary>
    /// <param name="pathTilt">The tilt of the vessel's path over the ground.</param>
    public static double NoseTilt(Waypoint planned, double pathTilt)
    {
        var correction = PathGain * (planned.PathTilt - pathTilt);
        return planned.NoseTilt + Scalar.Clamp(correction, -LargestCorrection, LargestCorrection);
    }

    /// <summary>The nose's direction that holds a long rise straight, by the same feedback.</summary>
    public static Vec3 Plumb(in StateVector motion)
    {
        var lean = motion.SurfaceVelocity.Across(motion.Up) * (-PathGain / Math.Max(KickSpeed, motion.Climb));
        return motion.Up + lean.LimitedTo(LargestCorrection);
    }

    public static double Tilt(Vec3 direction, Vec3 up, Vec3 heading) =>
        Math.Atan2(direction.Dot(heading), direction.Dot(up));

    public static Vec3 Tilted(Vec3 up, Vec3 heading, double tilt) => up * Math.Cos(tilt) + heading * Math.Sin(tilt);
}
