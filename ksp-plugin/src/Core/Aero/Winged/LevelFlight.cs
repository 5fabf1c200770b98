using KspMcp.Core.Maths;

namespace KspMcp.Core.Aero.Winged;

/// <summary>The speeds at which an aircraft can hold one height.</summary>
/// <param name="Climb">At which it has the most power to spare.</param>
public sealed record SpeedBand(double Slowest, double Cruise, double Climb, double Fastest);

/// <summary>Steady flight of one mass, with its lift equal to its weight. Analysis and guidance share it.</summary>
/// <param name="LiftScale">The lift that has been measured over the model's, as is the next for drag.</param>
public sealed record LevelFlight(Polar Polar, double Mass, double LiftScale = 1, double DragScale = 1)
{
    /// <summary>Pa that guidance never asks an airframe to bear.</summary>
    public const double MostPressure = 40_000;

    /// <summary>Radians of attack past which it has too little lift in hand to turn and climb with.</summary>
    public const double MostCruiseAngle = 10 * Scalar.Degree;

    // It cruises as fast as keeps this share of its best range, and within these of the air and of its thrust.
    private const double RangeKept = 0.65, CruisePressure = 15_000, CruiseMach = 0.8, CruiseThrottle = 0.85;

    // Pa up to which it climbs.
    private const double ClimbPressure = 25_000;

    // Speeds are tried from this many m/s up to that Mach number, each faster than the last by this factor.
    private const double LeastSpeed = 15, MostMach = 4, SpeedStep = 1.04;

    // The best glide is looked for up to this many times the slowest speed.
    private const double GlideSpan = 3;

    /// <summary>Radians of attack.</summary>
    public double Angle(in LocalAir air, double speed) =>
        Polar.AngleFor(Mass * air.Gravity / (LiftScale * air.DynamicPressure(speed)), speed / air.SoundSpeed);

    /// <summary>kN.</summary>
    public double Drag(in LocalAir air, double speed) =>
        DragScale * air.DynamicPressure(speed) * Polar.At(Angle(air, speed), speed / air.SoundSpeed).Drag;

    /// <summary>Metres of height that a glide at that speed loses for each that it covers.</summary>
    public double GlideGradient(in LocalAir air, double speed) => Drag(air, speed) / (Mass * air.Gravity);

    /// <summary>The least m/s at which it flies on that angle of attack; infinite if there is none.</summary>
    public double SpeedFor(in LocalAir air, double angle)
    {
        var before = 0.0;
        for (var speed = LeastSpeed; speed < MostMach * air.SoundSpeed; speed *= SpeedStep)
        {
            var lift = LiftScale * air.DynamicPressure(speed) * Polar.At(angle, speed / air.SoundSpeed).Lift;
            var share = lift / (Mass * air.Gravity);
            if (share >= 1) return Scalar.Lerp(speed / SpeedStep, speed, (1 - before) / (share - before));
            before = share;
        }
        return double.PositiveInfinity;
    }

    /// <summary>The speed, from some speed up, at which it glides farthest.</summary>
    public (double Speed, double Gradient) BestGlide(in LocalAir air, double slowest)
    {
        var best = (Speed: slowest, Gradient: GlideGradient(air, slowest));
        for (var speed = slowest * SpeedStep; speed < GlideSpan * slowest; speed *= SpeedStep)
        {
            var gradient = GlideGradient(air, speed);
            if (gradient < best.Gradient) best = (speed, gradient);
        }
        return best;
    }

    /// <summary>Metres for each tonne of fuel.</summary>
    public double Mileage(PowerPlant plant, in LocalAir air, double speed)
    {
        var (thrust, flow) = plant.FullPower(air, speed);
        return thrust > 0 ? speed * thrust / (flow * Drag(air, speed)) : 0;
    }

    /// <summary>Null above its ceiling.</summary>
    /// <param name="mostAngle">Radians of attack that it can hold.</param>
    public SpeedBand? Band(PowerPlant plant, LocalAir air, double mostAngle = MostCruiseAngle)
    {
        var fastest = Math.Min(MostMach * air.SoundSpeed, air.SpeedAt(MostPressure));
        var held = new List<Trial>();
        for (var speed = SpeedFor(air, Math.Min(mostAngle, MostCruiseAngle)); speed < fastest; speed *= SpeedStep)
        {
            var trial = new Trial(speed, Drag(air, speed), plant.FullPower(air, speed).Thrust);
            if (trial.Drag <= trial.Thrust) held.Add(trial);
            // Short of the rise in drag at the speed of sound, nothing faster can be reached.
            else if (held.Count > 0 && air.DynamicPressure(speed) > CruisePressure) break;
        }
        if (held.Count == 0) return null;
        var climbs = held.Where(each => each == held[0] || air.DynamicPressure(each.Speed) <= ClimbPressure);
        var climb = climbs.OrderByDescending(each => (each.Thrust - each.Drag) * each.Speed).First();
        return new SpeedBand(held[0].Speed, CruiseAmong(held, air), climb.Speed, held[held.Count - 1].Speed);
    }

    private static double CruiseAmong(List<Trial> held, LocalAir air)
    {
        var farthest = held.OrderByDescending(each => each.Speed / each.Drag).First();
        var fastest = Math.Min(air.SpeedAt(CruisePressure), CruiseMach * air.SoundSpeed);
        var easy = held.FindLast(each =>
            each.Speed <= fastest
            && each.Drag <= CruiseThrottle * each.Thrust
            && each.Speed / each.Drag >= RangeKept * farthest.Speed / farthest.Drag);
        return (easy ?? held.OrderByDescending(each => each.Thrust / each.Drag).First()).Speed;
    }

    private sealed record Trial(double Speed, double Drag, double Thrust);
}
