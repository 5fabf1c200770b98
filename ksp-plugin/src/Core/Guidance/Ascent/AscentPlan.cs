using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>The choices that shape a climb.</summary>
/// <param name="Kick">Radians that the nose tips over before it follows the airflow.</param>
/// <param name="Handover">
/// The burn into orbit takes over, with the apoapsis still low, once the time to the apex is under this fraction of
/// that burn's length. A weak upper stage needs it early; a strong one does better to coast.
/// </param>
/// <param name="MaxQ">Pa to which the throttle holds the dynamic pressure; null for full throttle.</param>
/// <param name="KickAltitude">Metres up to which it rises straight.</param>
public readonly record struct AscentShape(double Kick, double Handover, double? MaxQ = null, double KickAltitude = 0);

/// <summary>The tilt of the path and of the nose from the vertical, at a radius.</summary>
public readonly record struct Waypoint(double Radius, double PathTilt, double NoseTilt);

/// <summary>A predicted climb.</summary>
/// <param name="Path">The gravity turn, from the kick upward.</param>
/// <param name="DeltaV">m/s to the end of the ascent; infinite if it never gets there.</param>
/// <param name="Cost">What the planner minimises: the Δv, and a penalty for heat.</param>
/// <param name="FuelLasts">Whether the stages aboard suffice.</param>
public sealed record AscentPlan(
    AscentShape Shape, IReadOnlyList<Waypoint> Path, double DeltaV, double Cost, bool FuelLasts, double EndsAt)
{
    /// <summary>Pa.</summary>
    public double PeakPressure { get; init; }

    /// <summary>m/s².</summary>
    public double PeakDrag { get; init; }

    /// <summary>Null above the end of the planned turn.</summary>
    public Waypoint? At(double radius)
    {
        if (Path.Count == 0 || radius >= Path[Path.Count - 1].Radius) return null;
        var next = 0;
        while (Path[next].Radius <= radius) next++;
        if (next == 0) return Path[0];

        var below = Path[next - 1];
        var above = Path[next];
        var fraction = (radius - below.Radius) / (above.Radius - below.Radius);
        return new Waypoint(
            radius,
            Scalar.Lerp(below.PathTilt, above.PathTilt, fraction),
            Scalar.Lerp(below.NoseTilt, above.NoseTilt, fraction));
    }
}
