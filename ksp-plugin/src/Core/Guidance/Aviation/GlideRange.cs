using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>How far a glider's energy carries it below the speed of sound, layer by layer of the air.</summary>
public static class GlideRange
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

    /// <summary>Metres at its best, from an altitude and a speed down to an approach to ground that high.</summary>
    public static double Longest(Aircraft aircraft, double elevation, double altitude, double speed)
    {
        var body = aircraft.State.Body;
        var endSpeed = FlareSpeed(aircraft, elevation);
        var here = LocalAir.Of(body, Math.Max(elevation, altitude));
        var kept = Math.Min(speed, Math.Max(endSpeed, Best(aircraft, here).Speed));
        var top = altitude + (kept * kept - endSpeed * endSpeed) / (2 * body.SurfaceGravity);
        var thickness = (top - elevation) / Layers;
        var range = Slowing(aircraft, here, speed, kept);
        for (var layer = 0; layer < Layers; layer++)
        {
            // Its speed is spent where it is, and not in climbing.
            var height = Math.Max(elevation, Math.Min(altitude, elevation + (layer + 0.5) * thickness));
            range += thickness / Best(aircraft, LocalAir.Of(body, height)).Gradient;
        }
        return range;
    }

    /// <summary>m/s to begin a flare with. That loses speed as fast as its glide loses height.</summary>
    public static double FlareSpeed(Aircraft aircraft, double elevation)
    {
        var speed = ApproachPlan.SpeedAt(elevation, aircraft);
        var gradient = aircraft.Envelope.Level.GlideGradient(LocalAir.Of(aircraft.State.Body, elevation), speed);
        return speed + FlareTime * aircraft.State.Body.SurfaceGravity * gradient;
    }

    /// <summary>By what share its glide is steeper at its fastest than at its best.</summary>
    public static double Leeway(Aircraft aircraft, in LocalAir air)
    {
        var (speed, gradient) = Best(aircraft, air);
        var steepest = aircraft.Envelope.Level.GlideGradient(air, Fastest * speed);
        return Scalar.Clamp(steepest / gradient - 1, LeastLeeway, MostLeeway);
    }

    /// <summary>Its flattest glide in some air, and the m/s of that.</summary>
    public static (double Speed, double Gradient) Best(Aircraft aircraft, in LocalAir air)
    {
        var level = aircraft.Envelope.Level;
        var slowest = level.SpeedFor(air, aircraft.Envelope.GlideAngle);
        return level.BestGlide(air, Math.Min(air.SoundSpeed, slowest));
    }

    /// <summary>Metres, level. Speed above its best carries it less far than the same energy in height.</summary>
    private static double Slowing(Aircraft aircraft, in LocalAir air, double from, double to)
    {
        var (step, range) = ((from - to) / Layers, 0.0);
        for (var i = 0; i < Layers; i++)
        {
            var speed = to + (i + 0.5) * step;
            range += speed * step / (air.Gravity * aircraft.Envelope.Level.GlideGradient(air, speed));
        }
        return range;
    }
}
