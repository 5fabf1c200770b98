namespace KspMcp.Core.Guidance.Driving.Laws;

/// <summary>How a rover moves at one instant, on its own axes.</summary>
/// <param name="Speed">m/s forward.</param>
/// <param name="Drift">m/s to the right.</param>
/// <param name="TurnRate">rad/s to the right.</param>
/// <param name="Grade">The sine of the angle by which it points uphill.</param>
/// <param name="Tilt">Radians from upright.</param>
/// <param name="IsFree">It is on the ground, and its brakes have let go.</param>
/// <param name="Step">Seconds since the last.</param>
public readonly record struct Rolling(
    double Speed, double Drift, double TurnRate, double Grade, double Tilt, bool IsFree, double Step);
