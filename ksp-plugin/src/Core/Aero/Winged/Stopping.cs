using KspMcp.Core.Maths;

namespace KspMcp.Core.Aero.Winged;

/// <summary>How far an aircraft rolls on its brakes.</summary>
public static class Stopping
{
    // The share of its weight that its tyres are counted on to grip with, and that rolling takes.
    private const double Grip = 0.5, RollingDrag = 0.01;

    // Seconds before the brakes bite: the nose must come down first.
    private const double BrakeDelay = 2.5;

    // kg/m³ of air at a runway.
    private const double Density = 1.1;

    /// <summary>Metres from a speed, with drag that falls as its square.</summary>
    public static double Distance(AircraftShape shape, double speed)
    {
        var braking = Math.Min((shape.Gear?.BrakeForce ?? 0) / shape.Mass, Grip * Scalar.StandardGravity);
        var steady = braking + RollingDrag * Scalar.StandardGravity;
        var drag = Density / 2 * shape.Polar.At(0, 0).Drag / shape.Mass;
        var share = drag * speed * speed / steady;
        var rolled = share > 0 ? speed * speed / (2 * steady) * Math.Log(1 + share) / share : 0;
        return BrakeDelay * speed + rolled;
    }
}
