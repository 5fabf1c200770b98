using KspMcp.Core.Maths;

namespace KspMcp.Core.Orbits;

/// <summary>A body's air, by altitude in metres.</summary>
public interface IAtmosphere
{
    double Depth { get; }

    /// <summary>kPa.</summary>
    double Pressure(double altitude);

    /// <summary>kg/m³, typical of that place. The air that a vessel meets also varies with the time of day.</summary>
    /// <param name="latitude">Degrees.</param>
    double Density(double altitude, double latitude = 0);

    double SpeedOfSound(double altitude);
}

/// <summary>
/// A star, planet or moon. Core's frame is centred on one, with +z north and +x where longitudes of nodes start.
/// </summary>
public sealed class Body
{
    public required string Name { get; init; }

    /// <summary>m³/s².</summary>
    public required double Mu { get; init; }

    public required double Radius { get; init; }

    /// <summary>Infinite for the Sun.</summary>
    public required double SphereOfInfluence { get; init; }

    /// <summary>Radians a second, eastward.</summary>
    public required double RotationRate { get; init; }

    /// <summary>Radians from +x to longitude 0 at time 0.</summary>
    public required double InitialRotation { get; init; }

    public Body? Parent { get; init; }

    /// <summary>Round its parent.</summary>
    public Conic? Orbit { get; init; }

    public IAtmosphere? Atmosphere { get; init; }
    public bool HasSurface { get; init; } = true;
    public bool HasOcean { get; init; }

    /// <summary>Jets can burn its air.</summary>
    public bool HasOxygen { get; init; }

    /// <summary>Metres above the radius that no ground reaches.</summary>
    public double HighestTerrain { get; init; }

    /// <summary>The least altitude for each index of rails warp.</summary>
    public IReadOnlyList<double> WarpAltitudes { get; init; } = [];

    public double SurfaceGravity => Mu / (Radius * Radius);

    /// <summary>The altitude above which an orbit meets neither air nor ground.</summary>
    public double LowestOrbit => Math.Max(Atmosphere?.Depth ?? 0, HighestTerrain);

    /// <summary>m/s² of gravity at a radius, less what a horizontal speed takes off it.</summary>
    public double NetGravity(double radius, double speed) => (Mu / radius - speed * speed) / radius;

    /// <summary>Radians from +x to longitude 0.</summary>
    public double RotationAt(double ut) => Scalar.Wrap(InitialRotation + RotationRate * ut, Scalar.Turn);

    /// <summary>The velocity of the ground, and of the air, at a place.</summary>
    public Vec3 SurfaceVelocityAt(Vec3 position) => new(-RotationRate * position.Y, RotationRate * position.X, 0);

    /// <summary>Degrees.</summary>
    public (double Latitude, double Longitude) CoordinatesOf(Vec3 position, double ut)
    {
        var north = Math.Asin(position.Unit.Z);
        var east = Scalar.WrapSigned(Math.Atan2(position.Y, position.X) - RotationAt(ut));
        return (north / Scalar.Degree, east / Scalar.Degree);
    }

    /// <summary>From degrees, and metres above the radius.</summary>
    public Vec3 PositionOf(double latitude, double longitude, double altitude, double ut)
    {
        var north = latitude * Scalar.Degree;
        var east = longitude * Scalar.Degree + RotationAt(ut);
        var up = new Vec3(Math.Cos(north) * Math.Cos(east), Math.Cos(north) * Math.Sin(east), Math.Sin(north));
        return up * (Radius + altitude);
    }
}
