using KspMcp.Core.Maths;

namespace KspMcp.Core.Aero.Winged;

/// <param name="Climb">Radians above the level to which it pulls up.</param>
/// <param name="Angle">The most radians of attack of that pull.</param>
public readonly record struct PullUpShape(double Climb, double Angle);

/// <summary>
/// How a spaceplane leaves the air on its rockets: it pulls up to some angle of climb, and then lies along the airflow,
/// unless its path sags. The flight and its prediction both steer by it.
/// </summary>
public sealed class PullUpLaw(PullUpShape shape)
{
    /// <summary>Pa below which wings no longer matter, and it is flown as any rocket is.</summary>
    public const double ThinAir = 500;

    /// <summary>The share of the air's depth below which a craft in such air is only slow.</summary>
    public const double ThinAirShare = 0.25;

    /// <summary>Radians of attack. More would cost more in drag than it gains.</summary>
    public const double MostAngle = 14 * Scalar.Degree;

    // Radians: the climb below which its path may not sag, and by which the first pull aims past its end.
    private const double LeastClimb = 5 * Scalar.Degree, Overshoot = 1 * Scalar.Degree;

    // Per second, from an error of its path to the rate of its pull; and the most m/s² of that pull.
    private const double PathGain = 0.25, MostPull = 12;

    // Radians of attack over which the slope of its lift is taken.
    private const double ProbeAngle = 7 * Scalar.Degree;

    // Radians of attack of a pull into thinner air. More would bare the parts that its nose shelters.
    private const double CoolingAngle = 8 * Scalar.Degree;

    private bool hasPulledUp;

    /// <summary>For one that is too hot, and must get into thinner air.</summary>
    public void Steepen(double pathAngle)
    {
        shape = new PullUpShape(Math.Max(shape.Climb, pathAngle + Overshoot), CoolingAngle);
        hasPulledUp = false;
    }

    /// <summary>Radians of attack.</summary>
    /// <param name="push">m/s² of thrust.</param>
    /// <param name="netGravity">m/s², less what its speed takes off it.</param>
    public double Angle(
        LevelFlight level, in LocalAir air, double speed, double pathAngle, double push, double netGravity)
    {
        hasPulledUp |= pathAngle >= shape.Climb;
        var error = (hasPulledUp ? LeastClimb : shape.Climb + Overshoot) - pathAngle;
        var wanted = netGravity * Math.Cos(pathAngle) + Math.Min(MostPull, speed * PathGain * error);
        var loading = level.LiftScale * air.DynamicPressure(speed) / level.Mass;
        var mach = speed / air.SoundSpeed;
        var flat = loading * level.Polar.At(0, mach).Lift;
        var perRadian = (loading * level.Polar.At(ProbeAngle, mach).Lift - flat) / ProbeAngle + push;
        if (perRadian <= 0) return 0;
        // However gently it pulls, it does not let itself sink.
        var holding = Scalar.Clamp((netGravity - flat) / perRadian, shape.Angle, MostAngle);
        return Scalar.Clamp((wanted - flat) / perRadian, 0, pathAngle < Overshoot ? holding : shape.Angle);
    }
}
