using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aviation.Shuttles;

/// <param name="Arc">Radians round the planet, in the inertial frame, to where its glide should end.</param>
/// <param name="Time">Seconds until it is slow.</param>
/// <param name="TimeToAir">Seconds until it meets the air.</param>
public readonly record struct EntryForecast(double Arc, double Time, double TimeToAir);

/// <summary>Flies an entry on wings as a point mass in one plane, at a steady bank.</summary>
public sealed class EntryPredictor(Body body, AircraftShape shape, double mass)
{
    /// <summary>At which an entry ends, and a glide begins.</summary>
    public const double LastMach = 0.8;

    /// <summary>The share of the angle that it can hold at which it enters.</summary>
    public const double AngleShare = 0.9;

    /// <summary>Radians.</summary>
    public const double MostBank = 80 * Scalar.Degree;

    // From this Mach number to the last it eases into a glide: to the angle of an approach, and to this bank.
    private const double EasingMach = 2.2, GlideBank = 30 * Scalar.Degree;

    // The share of its longest glide that it aims to have left then; the rest is for its turn onto the runway.
    private const double GlideShare = 0.73, GlideMach = 0.6;

    // Seconds in a step, above the air and in it, and the most steps.
    private const double SpaceStep = 8, AirStep = 3;
    private const int MostSteps = 1500;

    private readonly Dictionary<int, double> byMach = [];

    public double LiftScale { get; set; } = 1;
    public double DragScale { get; set; } = 1;

    /// <summary>Radians of attack, for one that can hold so many.</summary>
    public static double AngleAt(double mach, double held, AircraftShape shape) =>
        Scalar.Lerp(shape.ApproachAngleWithin(held), AngleShare * held, Speediness(mach));

    public static double MostBankAt(double mach) => Scalar.Lerp(GlideBank, MostBank, Speediness(mach));

    /// <summary>Null if it does not come down.</summary>
    /// <param name="wind">Radians a second at which the air turns along its way.</param>
    public EntryForecast? Fly(Vec3 position, Vec3 velocity, double wind, double bank)
    {
        // It flies in the plane of x and y, from the x axis.
        var here = new Vec3(position.Length, 0, 0);
        var motion = new Vec3(velocity.Dot(position.Unit), velocity.Across(position.Unit).Length, 0);
        double arc = 0, time = 0, timeToAir = 0;
        for (var i = 0; i < MostSteps; i++)
        {
            var altitude = here.Length - body.Radius;
            var isInAir = altitude < body.Atmosphere!.Depth;
            var speed = Airflow(here, motion, wind).Length;
            if (isInAir && (altitude <= 0 || speed < LastMach * LocalAir.Of(body, altitude).SoundSpeed))
                return new EntryForecast(arc + GlideLeft(altitude, speed) / body.Radius, time, timeToAir);
            var step = isInAir ? AirStep : SpaceStep;
            if (!isInAir && timeToAir == time) timeToAir += step;
            var halfway = motion + Acceleration(here, motion, wind, bank) * (step / 2);
            var next = here + halfway * step;
            motion += Acceleration(here + motion * (step / 2), halfway, wind, bank) * step;
            (arc, time, here) = (arc + here.AngleTo(next), time + step, next);
        }
        return null;
    }

    private static double Speediness(double mach) => Scalar.Clamp((mach - LastMach) / (EasingMach - LastMach), 0, 1);

    private static Vec3 Airflow(Vec3 here, Vec3 motion, double wind) => motion - Vec3.UnitZ.Cross(here) * wind;

    private Vec3 Acceleration(Vec3 here, Vec3 motion, double wind, double bank)
    {
        var gravity = here.Unit * (-body.Mu / here.LengthSquared);
        var altitude = here.Length - body.Radius;
        if (altitude >= body.Atmosphere!.Depth) return gravity;
        var air = LocalAir.Of(body, Math.Max(0, altitude));
        var flow = Airflow(here, motion, wind);
        var mach = flow.Length / air.SoundSpeed;
        var (lift, drag, _) = shape.Polar.At(AngleAt(mach, HeldAt(mach), shape), mach);
        var upward = LiftScale * lift * Math.Cos(Math.Min(bank, MostBankAt(mach)));
        var force = flow.Unit.Cross(Vec3.UnitZ) * upward - flow.Unit * (DragScale * drag);
        return gravity + force * (air.DynamicPressure(flow.Length) / mass);
    }

    /// <summary>Radians of attack that it can hold, at the nearest half of a Mach number.</summary>
    private double HeldAt(double mach)
    {
        var key = (int)Math.Round(2 * mach);
        if (byMach.TryGetValue(key, out var known)) return known;
        return byMach[key] = shape.HeldAngle(key / 2.0, shape.ElevatorAuthority(key / 2.0));
    }

    private double GlideLeft(double altitude, double speed)
    {
        var (lift, drag, _) = shape.Polar.At(shape.ApproachAngle, GlideMach);
        var height = Math.Max(0, altitude) + speed * speed / (2 * body.SurfaceGravity);
        return GlideShare * height * lift / drag;
    }
}
