using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>How far a glider's energy carries it below the speed of sound, layer by layer of the air.</summary>
/// <param name="heldAngle">Radians of attack that it can hold when it is slow.</param>
public sealed class GlideRange(Body body, AircraftShape shape, LevelFlight level, double heldAngle)
{
    /// <summary>The share of its <see cref="Leeway"/> that a glide is planned with, to be stretched or cut.</summary>
    public const double PlannedShare = 0.45;

    /// <summary>Times its best gliding speed that it flies at the most.</summary>
    public const double Fastest = 2.1;

    // The bounds of what speed is counted on to add to the steepness of a glide.
    private const double LeastLeeway = 0.2, MostLeeway = 0.7;

    // Seconds that a flare lasts.
    private const double FlareTime = 9;

    private const int Layers = 6;

    // The most radians of attack at which it glides, which leaves it the lift for steep turns.
    private double GlideAngle => AircraftShape.ApproachShare * AircraftShape.ApproachShare * heldAngle;

    /// <summary>Metres at its best, from an altitude and a speed down to an approach to ground that high.</summary>
    public double Longest(double elevation, double altitude, double speed)
    {
        var endSpeed = FlareSpeed(elevation);
        var here = LocalAir.Of(body, Math.Max(elevation, altitude));
        var kept = Math.Min(speed, Math.Max(endSpeed, Best(here).Speed));
        var top = altitude + (kept * kept - endSpeed * endSpeed) / (2 * body.SurfaceGravity);
        var thickness = (top - elevation) / Layers;
        var range = Slowing(here, speed, kept);
        for (var layer = 0; layer < Layers; layer++)
        {
            // Its speed is spent where it is, and not in climbing.
            var height = Math.Max(elevation, Math.Min(altitude, elevation + (layer + 0.5) * thickness));
            range += thickness / Best(LocalAir.Of(body, height)).Gradient;
        }
        return range;
    }

    /// <summary>m/s of its approach to ground that high.</summary>
    public double ApproachSpeed(double elevation)
    {
        var air = LocalAir.Of(body, elevation);
        var speed = level.SpeedFor(air, shape.ApproachAngleWithin(heldAngle));
        return Math.Min(speed, air.SpeedAt(LevelFlight.MostPressure));
    }

    /// <summary>m/s to begin a flare with. That loses speed as fast as its glide loses height.</summary>
    public double FlareSpeed(double elevation)
    {
        var speed = ApproachSpeed(elevation);
        return speed + FlareTime * body.SurfaceGravity * level.GlideGradient(LocalAir.Of(body, elevation), speed);
    }

    /// <summary>By what share its glide down from an altitude is steeper at its fastest than at its best.</summary>
    public double Leeway(double elevation, double altitude)
    {
        var air = LocalAir.Of(body, (elevation + Math.Max(elevation, altitude)) / 2);
        var (speed, gradient) = Best(air);
        return Scalar.Clamp(level.GlideGradient(air, Fastest * speed) / gradient - 1, LeastLeeway, MostLeeway);
    }

    /// <summary>Its flattest glide in some air, and the m/s of that.</summary>
    public (double Speed, double Gradient) Best(in LocalAir air) =>
        level.BestGlide(air, Math.Min(air.SoundSpeed, level.SpeedFor(air, GlideAngle)));

    /// <summary>Metres, level. Speed above its best carries it less far than the same energy in height.</summary>
    private double Slowing(in LocalAir air, double from, double to)
    {
        var (step, range) = ((from - to) / Layers, 0.0);
        for (var i = 0; i < Layers; i++)
        {
            var speed = to + (i + 0.5) * step;
            range += speed * step / (air.Gravity * level.GlideGradient(air, speed));
        }
        return range;
    }
}
