using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>The ground in front of a climb. It is swept a few samples on each step, since each is costly.</summary>
public sealed class TerrainAhead(Terrain terrain)
{
    private const int Samples = 48;
    private const int SamplesPerStep = 3;

    // A sweep runs from so many metres ahead to this share of the body's radius.
    private const double Nearest = 40;
    private const double Farthest = 0.8;

    // Each sweep is shifted by this golden share of the spacing, so that no ridge stays between two samples.
    private const double SweepShift = 0.382;

    // A coast is checked in strides, each so short that ground of this slope could not rise to meet it.
    private const double SteepestRise = 1;

    // The shortest stride, as a share of the whole coast, which bounds the work.
    private const double ShortestStride = 1.0 / 2000;

    private readonly (Vec3 Place, double Radius)[] samples = new (Vec3, double)[Samples];
    private int taken;

    public bool IsSurveyed => taken >= Samples;

    /// <param name="heading">In the inertial frame.</param>
    public void Sweep(in StateVector motion, Vec3 heading, double ut)
    {
        var here = terrain.Under(motion.Position, ut);
        var forward = terrain.Under(heading, ut);
        for (var i = 0; i < SamplesPerStep; i++)
        {
            var index = taken % Samples;
            taken++;
            var sweeps = taken / Samples;
            var fraction = (index + sweeps * SweepShift % 1) / Samples;
            var distance = Nearest * Math.Pow(Farthest * motion.Body.Radius / Nearest, Math.Sqrt(fraction));
            var place = terrain.Along(here, forward, distance);
            samples[index] = (place, terrain.Radius(place));
        }
    }

    /// <summary>The steady m/s of climb that clear every sample.</summary>
    /// <param name="acceleration">m/s², up to the speed of an orbit.</param>
    public double ClimbNeeded(in StateVector motion, double ut, double acceleration, double orbitalSpeed)
    {
        var here = terrain.Under(motion.Position, ut);
        var speed = motion.SurfaceVelocity.Across(motion.Up).Length;
        var topSpeed = Math.Max(speed, orbitalSpeed);
        var needed = double.NegativeInfinity;
        foreach (var (place, radius) in samples)
        {
            var distance = here.AngleTo(place) * motion.Radius;
            var time = AirlessClimbLaw.TimeToCover(distance, speed, topSpeed, acceleration);
            needed = Math.Max(needed, AirlessClimbLaw.ClimbToClear(motion.Radius, radius, distance, time));
        }
        return needed;
    }

    /// <summary>Whether a coast keeps off the ground until it is above all of it.</summary>
    public bool IsClearOf(Body body, in Conic orbit)
    {
        var now = StateVector.On(body, orbit);
        if (now.Altitude > body.LowestOrbit) return true;
        if (now.Climb <= 0) return false;

        var abovePeaks = orbit.TimeToRadius(body.Radius + body.LowestOrbit, rising: true);
        var span = Math.Min(abovePeaks, orbit.TimeToApoapsis);
        var shortest = span * ShortestStride;
        for (var time = shortest; time < span;)
        {
            var at = orbit.At(orbit.Epoch + time);
            var height = at.Position.Length - terrain.Radius(terrain.Under(at.Position, at.Epoch));
            if (height <= CoastClearance((at.Position - now.Position).Length)) return false;
            time += Math.Max(shortest, height / (SteepestRise * at.Velocity.Length));
        }
        return true;
    }

    // Less than the climb steers for, so that a path which was steered well passes.
    private static double CoastClearance(double distance) =>
        Math.Min(AirlessClimbLaw.FarClearance * 3 / 4, AirlessClimbLaw.NearClearance * distance / 2);
}
