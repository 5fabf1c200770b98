using KspMcp.Core.FuelFlow;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Aero.Winged;

/// <param name="DeltaV">m/s in vacuum that it takes until its orbit is round; infinite if it falls back.</param>
/// <param name="Cost">The same, with a penalty for heat and for pressure.</param>
public readonly record struct PullUp(PullUpShape Shape, double DeltaV, double Cost);

/// <summary>Flies a spaceplane's rockets to orbit as a point mass in one plane, to find its cheapest pull-up.</summary>
/// <param name="burns">Of its rockets, in order. The last is taken to go on for as long as is needed.</param>
/// <param name="radius">Of the orbit.</param>
public sealed class PullUpPrediction(AirColumn sky, LevelFlight level, IReadOnlyList<Burn> burns, double radius)
{
    /// <summary>Of its weight: jets that give less are shut down.</summary>
    public const double LeastJetThrust = 0.03;

    // Seconds in a step, and the most steps.
    private const double Step = 2;
    private const int MostSteps = 450;

    // √ρ·v³ in SI units that a sheltered part which is good for these K stands, and how that grows with its limit.
    private const double SafeHeating = 3.5e8, SafeLimit = 1200, LimitPower = 1.3;

    // Radians of attack at which the heat counts double, since its nose then shelters nothing.
    private const double BaringAngle = 30 * Scalar.Degree;

    // m/s that it pays to keep from as much heat or pressure again.
    private const double Penalty = 2500;

    // The least share of its last burn's mass that is left, however long that goes on.
    private const double LeastMass = 0.2;

    // Radians below the level at which it has fallen back.
    private const double Falling = 10 * Scalar.Degree;

    // Degrees of climb and of attack that are tried.
    private static readonly double[] Climbs = [6, 8, 11, 15, 22, 34, 55], Angles = [4, 6, 9, 14];

    /// <summary>Those that burn on beside its rockets; null if there are none.</summary>
    public PowerPlant? Jets { get; init; }

    /// <summary>K at which the first of its bare parts burns.</summary>
    public double FrailestLimit { get; init; } = SafeLimit;

    /// <summary>m/s at which the air moves its way.</summary>
    public double Wind { get; init; }

    /// <param name="speed">Through the air.</param>
    public PullUp Best(double altitude, double speed, double pathAngle = 0) => Climbs
        .SelectMany(_ => Angles, (climb, angle) => new PullUpShape(climb * Scalar.Degree, angle * Scalar.Degree))
        .Select(shape => Fly(shape, altitude, speed, pathAngle))
        .OrderBy(each => each.Cost)
        .ThenByDescending(each => each.Shape.Angle)
        .First();

    private PullUp Fly(PullUpShape shape, double altitude, double speed, double pathAngle)
    {
        var (body, law) = (sky.Body, new PullUpLaw(shape));
        var safeHeating = SafeHeating * Math.Pow(FrailestLimit / SafeLimit, LimitPower);
        var seaLevel = sky.At(0).Pressure;
        double rise = speed * Math.Sin(pathAngle), across = speed * Math.Cos(pathAngle) + Wind;
        double burnt = 0, spent = 0, strain = 1;
        for (var i = 0; i < MostSteps && pathAngle > -Falling && altitude > 0; i++)
        {
            var here = body.Radius + altitude;
            var apoapsis = new Conic(body.Mu, new Vec3(here, 0, 0), new Vec3(rise, across, 0), 0).Apoapsis;
            if (altitude >= sky.Depth && apoapsis >= radius)
            {
                var deltaV = spent + Math.Abs(Math.Sqrt(body.Mu / apoapsis) - across * here / apoapsis);
                return new PullUp(shape, deltaV, deltaV + Penalty * (strain - 1));
            }
            var air = sky.At(altitude);
            (speed, pathAngle) = (Scalar.Hypot(rise, across - Wind), Math.Atan2(rise, across - Wind));
            var (burn, mass) = After(burnt);
            // The throttle closes as the apoapsis comes up, or a whole step would overshoot it.
            var throttle = Scalar.Clamp(ToApoapsis(here, rise, across) * mass / (burn.ThrustVacuum * Step), 0, 1);
            var rockets = Math.Max(0, Scalar.Lerp(burn.ThrustVacuum, burn.ThrustSeaLevel, air.Pressure / seaLevel));
            var push = throttle * (rockets + JetThrust(air, speed, mass)) / mass;
            var netGravity = body.NetGravity(here, across);
            var pressure = air.DynamicPressure(speed);
            var angle = pressure > PullUpLaw.ThinAir && apoapsis < radius
                ? law.Angle(level with { Mass = mass }, air, speed, pathAngle, push, netGravity)
                : 0;
            var (lift, drag, _) = level.Polar.At(angle, speed / air.SoundSpeed);
            var forward = push * Math.Cos(angle) - level.DragScale * drag * pressure / mass;
            var upward = push * Math.Sin(angle) + level.LiftScale * lift * pressure / mass;
            var (sine, cosine) = (Math.Sin(pathAngle), Math.Cos(pathAngle));
            var risen = (forward * sine + upward * cosine - netGravity) * Step;
            var climbed = (rise + risen / 2) * Step;
            across = across * here / (here + climbed) + (forward * cosine - upward * sine) * Step;
            (rise, altitude) = (rise + risen, altitude + climbed);
            burnt += throttle * Step;
            spent += throttle * burn.ThrustVacuum / mass * Step;
            var heating = Math.Sqrt(air.Density) * speed * speed * speed * (1 + angle / BaringAngle);
            strain = Math.Max(strain, Math.Max(heating / safeHeating, pressure / LevelFlight.MostPressure));
        }
        return new PullUp(shape, double.PositiveInfinity, double.PositiveInfinity);
    }

    /// <summary>m/s along its path that bring its apoapsis just past the orbit, by vis-viva.</summary>
    private double ToApoapsis(double here, double rise, double across)
    {
        const double margin = 50;
        var (speed, top) = (Scalar.Hypot(rise, across), radius + margin);
        var share = across / speed * here / top;
        return top > here ? Math.Sqrt(2 * sky.Body.Mu * (1 / here - 1 / top) / (1 - share * share)) - speed : 0;
    }

    private double JetThrust(in LocalAir air, double speed, double mass)
    {
        var thrust = Jets is { } jets && jets.AirShare(air, speed) >= 1 ? jets.FullPower(air, speed).Thrust : 0;
        return thrust > LeastJetThrust * mass * air.Gravity ? thrust : 0;
    }

    /// <param name="seconds">At full throttle.</param>
    private (Burn Burn, double Mass) After(double seconds)
    {
        var index = 0;
        while (index < burns.Count - 1 && seconds > burns[index].Duration) seconds -= burns[index++].Duration;
        var burn = burns[index];
        return (burn, Math.Max(LeastMass * burn.StartMass, burn.StartMass - burn.Flow * seconds));
    }
}
