using KspMcp.Core.Aero;
using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing.Laws;

/// <summary>A lander's parachutes in a prediction, where all open as the largest does.</summary>
/// <param name="HalfOpenArea">Drag over dynamic pressure in m², as is the next.</param>
/// <param name="LeastPressure">kPa from which they half open.</param>
/// <param name="OpeningHeight">Metres over the ground from which they fill.</param>
/// <param name="HalfOpeningTime">Seconds, as is the next.</param>
public sealed record Canopies(
    double HalfOpenArea,
    double OpenArea,
    double LeastPressure,
    double OpeningHeight,
    double HalfOpeningTime,
    double FillingTime)
{
    /// <summary>They are half open from the start.</summary>
    public bool AreOut { get; init; }

    /// <summary>Null for no parachutes.</summary>
    /// <param name="leastHeight">Metres to which guidance raises their opening height.</param>
    public static Canopies? Of(List<CraftPart> parachutes, double leastHeight)
    {
        if (parachutes.Count == 0) return null;
        var largest = parachutes.OrderByDescending(part => Canopy.Area(part, Canopy.Open)).First();
        var info = largest.Info.Parachute!;
        return new Canopies(
            parachutes.Sum(part => Canopy.Area(part, Canopy.HalfOpen)),
            parachutes.Sum(part => Canopy.Area(part, Canopy.Open)),
            (largest.Tweakables.MinPressure ?? info.MinPressure) * Scalar.Atmosphere,
            Math.Max(leastHeight, largest.Tweakables.DeployAltitude ?? info.DeployAltitude),
            1 / info.HalfOpenSpeed,
            1 / info.OpenSpeed);
    }

    /// <summary>m². A canopy fills slowly at first.</summary>
    /// <param name="filling">Seconds since they began to fill; negative before that.</param>
    public double Area(double filling, double mach)
    {
        var share = Scalar.Clamp(filling / FillingTime, 0, 1);
        return Scalar.Lerp(HalfOpenArea, OpenArea, share * share) * Canopy.MachFactor(mach);
    }
}
