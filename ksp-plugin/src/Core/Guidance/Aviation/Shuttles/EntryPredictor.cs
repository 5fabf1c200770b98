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

    // From this Mach number to the last it eases into a glide: to an approach's angle, and this share of its bank.
    private const double EasingMach = 2.2, GlideBankShare = 0.65;

    // Near its target it reverses its bank ever more often. From this Mach number down, up to this share of the time.
    private const double ReversingMach = 5, MostReversing = 0.45;

    // The share of its glide's leeway that it aims to have in hand. To pull out of the entry's dive takes some of that.
    private const double LeewayShare = 0.7;

    // About that of the glide that follows.
    private const double GlideMach = 0.6;

    // Seconds in a step, above the air and in it, and the most steps.
    private const double SpaceStep = 8, AirStep = 3;
    private const int MostSteps = 1500;

    // The angles that it can hold are kept by Mach number and by the logarithm of its authority, in these steps.
    private const double MachStep = 0.5, AuthorityStep = 0.08;

    private readonly Dictionary<int, double> elevators = [];
    private readonly Dictionary<(int Mach, int Authority), double> held = [];

    public double LiftScale { get; set; } = 1;
    public double DragScale { get; set; } = 1;

    /// <summary>kN·m in pitch from its reaction wheels and its RCS, which hold its nose up in thin air.</summary>
    public double SteadyTorque { get; set; }

    /// <summary>Radians of attack, for one that can hold so many.</summary>
    public static double AngleAt(double mach, double held, AircraftShape shape) =>
        Scalar.Lerp(shape.ApproachAngleWithin(held), AngleShare * held, Speediness(mach));

    /// <summary>Radians, for one that banks by so many while it is fast.</summary>
    public static double BankAt(double mach, double bank) => bank * Scalar.Lerp(GlideBankShare, 1, Speediness(mach));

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

    /// <summary>Of its lift. As it rolls steadily from one side to the other, the mean cosine is sin(x) / x.</summary>
    private static double UpwardShare(double mach, double bank)
    {
        var reversing = MostReversing * Scalar.Clamp((ReversingMach - mach) / (ReversingMach - EasingMach), 0, 1);
        return bank > 0 ? Scalar.Lerp(Math.Cos(bank), Math.Sin(bank) / bank, reversing) : 1;
    }

    private static Vec3 Airflow(Vec3 here, Vec3 motion, double wind) => motion - Vec3.UnitZ.Cross(here) * wind;

    private Vec3 Acceleration(Vec3 here, Vec3 motion, double wind, double bank)
    {
        var gravity = here.Unit * (-body.Mu / here.LengthSquared);
        var altitude = here.Length - body.Radius;
        if (altitude >= body.Atmosphere!.Depth) return gravity;
        var air = LocalAir.Of(body, Math.Max(0, altitude));
        var flow = Airflow(here, motion, wind);
        var mach = flow.Length / air.SoundSpeed;
        var angle = AngleAt(mach, HeldAt(mach, SteadyTorque / air.DynamicPressure(flow.Length)), shape);
        var (lift, drag, _) = shape.Polar.At(angle, mach);
        drag *= shape.Polar.DragFactor(angle, mach, air.Density * flow.Length);
        var upward = LiftScale * lift * UpwardShare(mach, BankAt(mach, bank));
        var force = flow.Unit.Cross(Vec3.UnitZ) * upward - flow.Unit * (DragScale * drag);
        return gravity + force * (air.DynamicPressure(flow.Length) / mass);
    }

    /// <summary>Radians of attack that it can hold.</summary>
    /// <param name="help">kN·m for each pascal, besides those of its elevators.</param>
    private double HeldAt(double mach, double help)
    {
        var column = (int)Math.Round(mach / MachStep);
        if (!elevators.ContainsKey(column)) elevators[column] = shape.ElevatorAuthority(column * MachStep);
        var row = (int)Math.Round(Math.Log(elevators[column] + (Scalar.IsFinite(help) ? help : 0)) / AuthorityStep);
        if (held.TryGetValue((column, row), out var known)) return known;
        return held[(column, row)] = shape.HeldAngle(column * MachStep, Math.Exp(row * AuthorityStep));
    }

    private double GlideLeft(double altitude, double speed)
    {
        var air = LocalAir.Of(body, Math.Max(0, altitude) / 2);
        var factor = shape.Polar.DragFactor(shape.ApproachAngle, GlideMach, air.Density * GlideMach * air.SoundSpeed);
        var level = new LevelFlight(shape.Polar, mass, LiftScale, DragScale * factor);
        var glide = new GlideRange(body, shape, level, HeldAt(GlideMach, help: 0));
        return glide.Longest(elevation: 0, altitude, speed) / (1 + LeewayShare * glide.Leeway(elevation: 0, altitude));
    }
}
