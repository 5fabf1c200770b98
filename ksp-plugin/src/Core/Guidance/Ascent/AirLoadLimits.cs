using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>Load relief in a climb: a limit on q·α, and the caller's own on q and on α.</summary>
/// <param name="MaxDynamicPressure">Pa.</param>
/// <param name="MaxAngleOfAttack">Radians.</param>
public readonly record struct AirLoadLimits(double? MaxDynamicPressure, double? MaxAngleOfAttack)
{
    /// <summary>kg/m³ at the start above which the air is thick.</summary>
    public const double ThickAir = 2;

    // Pa·rad. The side load that a stock rocket takes without bending: 4° at 20 kPa.
    private const double MaxQAlpha = 1400;

    // Radians that it may always have in thick air. With fewer, thrust could not hold the path up against gravity.
    private const double LeastAngleInThickAir = 3 * Scalar.Degree;

    // The throttle closes over the last tenth below the limit on q.
    private const double ThrottleGain = 10;

    // It never closes altogether, so that a gimbal can still steer.
    private const double LeastThrottle = 0.05;

    public bool IsAirThick { get; init; }

    /// <summary>Radians that thrust may point off the airflow.</summary>
    public double Angle(double dynamicPressure)
    {
        var structural = dynamicPressure > 0 ? Math.Min(Math.PI, MaxQAlpha / dynamicPressure) : Math.PI;
        if (IsAirThick) structural = Math.Max(structural, LeastAngleInThickAir);
        if (MaxAngleOfAttack is not { } given) return structural;

        // The caller's limit fades out with the air, or no burn into orbit could be steered.
        var fade = Math.Max(0, structural - Math.PI / 2) * 2;
        return Math.Min(structural, given + fade);
    }

    /// <summary>With the lower of two limits on dynamic pressure.</summary>
    public AirLoadLimits Within(double? dynamicPressure) =>
        dynamicPressure is null || MaxDynamicPressure < dynamicPressure
            ? this
            : this with { MaxDynamicPressure = dynamicPressure };

    /// <summary>The most throttle that keeps to the limit on dynamic pressure.</summary>
    public double Throttle(double dynamicPressure) => MaxDynamicPressure is { } limit
        ? Scalar.Clamp((1 - dynamicPressure / limit) * ThrottleGain, LeastThrottle, 1)
        : 1;
}
