using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Hops;

/// <summary>How a hop is throttled and steered.</summary>
public static class HopLaw
{
    // m/s under which it rises straight, and radians by which it may then point off its path.
    private const double KickSpeed = 40, MostAngleOfAttack = 5 * Scalar.Degree;

    // Radians that the nose is turned past the wanted path, for each that the path is off it.
    private const double PathGain = 2;

    /// <summary>
    /// The rate of climb from which a coast with no air would pass the goal's altitude at its speed, by the
    /// conservation of energy and of angular momentum. Holding it makes good what the air takes.
    /// </summary>
    public static double ClimbNeeded(in StateVector motion, HopGoal goal)
    {
        var there = goal.Speed * Math.Sin(goal.Pitch);
        var rise = 2 * motion.Body.Mu * (1 / motion.Radius - 1 / (motion.Body.Radius + goal.Altitude));
        var ratio = motion.Radius / (motion.Body.Radius + goal.Altitude);
        // Some of the speed across turns into climb on the way up, and on a shallow path that is most of the climb.
        var turned = motion.Horizontal.LengthSquared * (1 - ratio * ratio);
        return Math.Sqrt(Math.Max(0, there * there + rise - turned));
    }

    public static Vec3 Direction(Vec3 surfaceVelocity, Vec3 up, Vec3 wantedPath)
    {
        if (surfaceVelocity.Dot(up) < KickSpeed) return up;
        var correction = Math.Min(MostAngleOfAttack, (1 + PathGain) * surfaceVelocity.AngleTo(wantedPath));
        var aside = wantedPath.Across(surfaceVelocity.Unit).Unit;
        return surfaceVelocity.Unit * Math.Cos(correction) + aside * Math.Sin(correction);
    }
}
