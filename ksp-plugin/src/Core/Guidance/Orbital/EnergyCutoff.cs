using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Orbital;

/// <summary>
/// Ends a burn on its orbit's energy, v²/2 − μ/r, and not on its Δv. A long burn is partly flown higher and slower
/// than its node, where the same Δv gives less energy.
/// </summary>
public static class EnergyCutoff
{
    // The cosine between a burn and the path after it, above which the burn is mainly a change of energy.
    private const double AlongPath = 0.7;

    // m/s that count as nothing left to gain, and still give the burn a direction.
    private const double Nothing = 1e-6;

    public static bool IsAlongPath(Vec3 impulse, in Conic after) =>
        Math.Abs(impulse.Unit.Dot(after.Velocity.Unit)) > AlongPath;

    /// <summary>The change of speed alone that gives that energy round a body; none outside its sphere.</summary>
    public static Vec3 AlongPathTo(in StateVector motion, Body body, double energy)
    {
        if (motion.Body != body) return motion.Velocity.Unit * Nothing;
        var speed = Math.Sqrt(Math.Max(0, 2 * (energy + body.Mu / motion.Radius)));
        return motion.Velocity.Unit * (speed - motion.Velocity.Length);
    }

    /// <summary>What remains of a burn, made longer or shorter along its line so that it gives that energy.</summary>
    /// <param name="remaining">The planned impulse, less what has been gained.</param>
    /// <param name="line">The planned impulse's direction.</param>
    /// <param name="energy">J/kg.</param>
    public static Vec3 ToGain(in StateVector motion, Vec3 remaining, Vec3 line, double energy)
    {
        var sideways = remaining.Across(line);
        var corrected = motion.Velocity + sideways;
        var speedSquared = 2 * (energy + motion.Body.Mu / motion.Radius);
        var alongSquared = speedSquared - corrected.Across(line).LengthSquared;
        if (alongSquared <= 0) return remaining;

        // Of the two roots, the one on the side where the planned impulse would end.
        var side = Math.Sign((motion.Velocity + remaining).Dot(line));
        return sideways + line * (side * Math.Sqrt(alongSquared) - corrected.Dot(line));
    }
}
