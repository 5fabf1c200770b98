using KspMcp.Core.FuelFlow;

namespace KspMcp.Core.Aero.Winged;

/// <summary>What an aircraft needs to leave level ground.</summary>
/// <param name="RotationSpeed">m/s at which its controls can raise its nose; infinite if they never can.</param>
/// <param name="FlyingSpeed">m/s at which its wings carry it, with its tail clear of the ground.</param>
/// <param name="Length">Metres; infinite if its engines never bring it to both.</param>
public sealed record TakeOffRun(double RotationSpeed, double FlyingSpeed, double Length)
{
    // m/s past which no tyre or runway is any use, and between the speeds that are tried.
    private const double FastestRoll = 170, SpeedStep = 2;

    // The share of its weight that rolling takes.
    private const double RollingDrag = 0.02;

    // Seconds: a step of the run, the longest run, and from raising the nose to flying.
    private const double TimeStep = 0.25, LongestRun = 180, RotationTime = 3;

    public double Speed => Math.Max(RotationSpeed, FlyingSpeed);

    /// <param name="shape">It has an undercarriage.</param>
    public static TakeOffRun Of(AircraftShape shape, PowerPlant plant, LocalAir air)
    {
        var flying = shape.Trimmed.SpeedFor(air, shape.LiftOffAngle);
        var run = new TakeOffRun(SpeedToRotate(shape, plant, air), flying, Length: 0);
        return run with { Length = LengthTo(run.Speed, shape, plant, air) };
    }

    /// <summary>Where the air, the controls and the thrust outweigh the craft about its main wheels.</summary>
    private static double SpeedToRotate(AircraftShape shape, PowerPlant plant, LocalAir air)
    {
        var gear = shape.Gear!;
        if (gear.RestingPitch >= shape.LiftOffAngle) return 0;
        var elevators = new FinLevers(shape.Parts, shape.PointAt(gear.MainWheels), shape.Control);
        var wheels = shape.Parts.Sum(part => part.Info.Wheel?.Torque.X ?? 0);
        var thrustHeight = ThrustHeight(shape, plant);
        for (var speed = SpeedStep; speed <= FastestRoll; speed += SpeedStep)
        {
            var mach = speed / air.SoundSpeed;
            var pressure = air.DynamicPressure(speed);
            var load = shape.Mass * air.Gravity - pressure * shape.Polar.At(gear.RestingPitch, mach).Lift;
            var controls = AircraftShape.MostTrim * (elevators.Torque(speed, air.Density, mach).X + wheels);
            var noseUp = controls + pressure * shape.Moment(gear.RestingPitch, mach);
            var noseDown = load * -gear.MainWheels.Z + plant.FullPower(air, speed).Thrust * thrustHeight;
            if (noseUp >= noseDown) return speed;
        }
        return double.PositiveInfinity;
    }

    /// <summary>Metres by which the line of thrust passes above the centre of mass.</summary>
    private static double ThrustHeight(AircraftShape shape, PowerPlant plant)
    {
        double noseUp = 0, thrust = 0;
        foreach (var (point, force) in plant.Engines.SelectMany(part => FullThrottle.Nozzles(part, pressure: 0)))
        {
            noseUp += shape.Offset(point).Cross(shape.Offset(shape.Center + force)).X;
            thrust += force.Length;
        }
        return thrust > 0 ? -noseUp / thrust : 0;
    }

    private static double LengthTo(double goal, AircraftShape shape, PowerPlant plant, LocalAir air)
    {
        double speed = 0, length = 0, setting = 0;
        for (var time = 0.0; time < LongestRun && goal <= FastestRoll; time += TimeStep)
        {
            if (speed >= goal) return length + RotationTime * speed;
            setting += (1 - setting) * Math.Min(1, plant.SpoolUpSpeed * TimeStep ?? 1);
            var resting = shape.Polar.At(shape.Gear!.RestingPitch, speed / air.SoundSpeed);
            var drag = air.DynamicPressure(speed) * resting.Drag;
            var push = (setting * plant.FullPower(air, speed).Thrust - drag) / shape.Mass - RollingDrag * air.Gravity;
            speed = Math.Max(0, speed + push * TimeStep);
            length += speed * TimeStep;
        }
        return double.PositiveInfinity;
    }
}
