using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Comms;

/// <summary>The laws of one hop between two antennas.</summary>
public static class Radio
{
    /// <summary>Metres.</summary>
    public static double Range(double power, double otherPower) => Math.Sqrt(power * otherPower);

    public static double RangeToStations(double power, CommRules rules) =>
        Range(power * rules.RangeModifier, rules.StationPower);

    /// <summary>It falls as a smooth step, from 1 side by side to 0 at the end of the range.</summary>
    public static double Strength(double distance, double range)
    {
        if (distance >= range) return 0;
        var left = 1 - distance / range;
        return (3 - 2 * left) * left * left;
    }

    /// <summary>Whether a sphere lies across the line between two points.</summary>
    public static bool IsBlocked(Vec3 from, Vec3 to, Vec3 center, double radius)
    {
        var line = to - from;
        var along = line.LengthSquared > 0 ? Scalar.Clamp((center - from).Dot(line) / line.LengthSquared, 0, 1) : 0;
        return (from - center + line * along).LengthSquared < radius * radius;
    }
}
