using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing.Laws;

/// <summary>A burn that moves the end of a fall.</summary>
/// <param name="Angle">Radians from straight against the airflow, towards the side.</param>
/// <param name="Gain">Metres of the miss that it takes out.</param>
public readonly record struct Trim(double Angle, double DeltaV, double Gain);

/// <summary>
/// Range control through air, by Newton's method on a predicted fall. Thrust against the airflow can only shorten the
/// fall, so the entry is aimed long, and the overshoot is burnt off once the real drag has been felt.
/// </summary>
/// <param name="Back">Metres by which the end moves for each m/s against the airflow.</param>
/// <param name="Aside">The same for each m/s to the side.</param>
public readonly record struct RangeTrim(Vec3 Back, Vec3 Aside)
{
    /// <summary>The drag that an entry is aimed for, over the estimate: more than it can turn out to be.</summary>
    public const double MostDrag = 1.17;

    // Pa·rad that a lander can hold against the air; and the radians that it may always turn, and never pass.
    private const double MostQAlpha = 500, LeastAngle = 4 * Scalar.Degree, WidestAngle = 90 * Scalar.Degree;

    /// <param name="miss">Metres from the predicted end to the site.</param>
    /// <param name="dynamicPressure">Pa.</param>
    public Trim Solve(Vec3 miss, double dynamicPressure)
    {
        // Cramer's rule in the plane of the ground.
        var normal = Back.Cross(Aside);
        var back = miss.Cross(Aside).Dot(normal);
        var aside = Back.Cross(miss).Dot(normal);
        var widest = Scalar.Clamp(MostQAlpha / dynamicPressure, LeastAngle, WidestAngle);
        var angle = Scalar.Clamp(Math.Atan2(aside, back), -widest, widest);

        var effect = Back * Math.Cos(angle) + Aside * Math.Sin(angle);
        var gain = Math.Max(0, miss.Dot(effect.Unit));
        return new Trim(angle, gain > 0 ? gain / effect.Length : 0, gain);
    }
}
