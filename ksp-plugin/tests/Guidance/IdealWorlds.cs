using KspMcp.Core.FuelFlow;
using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Orbits;

namespace KspMcp.Tests.Guidance;

/// <summary>Worlds and engines that are simple enough for a flight to be worked out by hand.</summary>
public static class IdealWorlds
{
    /// <summary>Metres: so large that the ground is flat, and gravity the same at every height.</summary>
    public const double FlatRadius = 1e10;

    public const double KerbinMu = 3.5316e12;

    /// <summary>With no air, and not turning.</summary>
    public static Body Kerbin { get; } = Round(KerbinMu, 600_000);

    public static Body Flat(double gravity, IAtmosphere? air = null) =>
        Round(gravity * FlatRadius * FlatRadius, FlatRadius, air);

    public static Body Round(double mu, double radius, IAtmosphere? air = null, double rotationRate = 0) => new()
    {
        Name = "Ideal",
        Mu = mu,
        Radius = radius,
        SphereOfInfluence = double.PositiveInfinity,
        RotationRate = rotationRate,
        InitialRotation = 0,
        Atmosphere = air,
        HighestTerrain = 5000,
    };

    /// <summary>Up is +x, and forward +y.</summary>
    public static StateVector Over(Body body, double altitude, double forward, double climb) =>
        new(body, Vec3.UnitX * (body.Radius + altitude), new Vec3(climb, forward, 0));

    /// <summary>It uses so little fuel that its acceleration stays as it is.</summary>
    public static Burn SteadyBurn(double acceleration, double mass = 1, double seconds = 10_000) =>
        new(mass, 1e-9, seconds, acceleration * mass, acceleration * mass, 0);

    public static Performance Steady(double acceleration) => new(new BurnSchedule([SteadyBurn(acceleration)]), Mass: 1);

    /// <summary>Over the equator at +x, going towards +y, at time zero.</summary>
    public static Conic Circle(double mu, double radius) =>
        new(mu, Vec3.UnitX * radius, Vec3.UnitY * Math.Sqrt(mu / radius), 0);

    /// <summary>One step under gravity and a steady thrust, by the velocity Verlet method.</summary>
    public static Conic Step(Conic from, Vec3 thrust, double step)
    {
        Vec3 Acceleration(Vec3 position) => thrust - position * (from.Mu / Math.Pow(position.Length, 3));

        var halfway = from.Velocity + Acceleration(from.Position) * (step / 2);
        var end = from.Position + halfway * step;
        return new Conic(from.Mu, end, halfway + Acceleration(end) * (step / 2), from.Epoch + step);
    }

    /// <summary>Isothermal; with no scale height, the same all the way up.</summary>
    public sealed class Air(double density, double scaleHeight = double.PositiveInfinity) : IAtmosphere
    {
        public double Depth => 70_000;

        public double Density(double altitude, double latitude = 0) => density * Math.Exp(-altitude / scaleHeight);
        public double Pressure(double altitude) => 100 * Math.Exp(-altitude / scaleHeight);
        public double SpeedOfSound(double altitude) => 300;
    }
}
