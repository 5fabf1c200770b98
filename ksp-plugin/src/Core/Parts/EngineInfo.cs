using KspMcp.Core.Maths;

namespace KspMcp.Core.Parts;

/// <param name="Direction">The push on the part, of unit length.</param>
/// <param name="Variants">The only variants that have this nozzle; null for all.</param>
public sealed record Nozzle(Vec3 Position, Vec3 Direction, IReadOnlyList<string>? Variants = null)
{
    /// <param name="exhaust">The way that the gas leaves.</param>
    public static Nozzle At(ModelTransform transform, Vec3 exhaust) =>
        new(transform.Position, (Vec3.Zero - exhaust).Unit, transform.Variants);
}

/// <summary>One engine, or one mode of an engine that has two.</summary>
public record EngineInfo
{
    public string Mode { get; init; } = "";

    /// <summary>kN in vacuum; for a jet, standing at sea level.</summary>
    public required double MaxThrust { get; init; }

    public double MinThrust { get; init; }

    /// <summary>Seconds, by pressure in atmospheres.</summary>
    public required Curve Isp { get; init; }

    public required IReadOnlyList<PropellantInfo> Propellants { get; init; }
    public required IReadOnlyList<Nozzle> Nozzles { get; init; }

    /// <summary>A solid motor: it ignores the throttle, and cannot be shut down.</summary>
    public bool ThrottleLocked { get; init; }

    /// <summary>Per second; null for an engine that responds at once.</summary>
    public double? SpoolUpSpeed { get; init; }

    public double? SpoolDownSpeed { get; init; }

    /// <summary>A jet's multiplier of fuel flow by Mach number.</summary>
    public Curve? FlowByMach { get; init; }

    /// <summary>A jet's multiplier of fuel flow by density over 1.225 kg/m³.</summary>
    public Curve? FlowByDensity { get; init; }

    public bool BreathesAir => Propellants.Any(propellant => propellant.Resource.Name == ResourceInfo.IntakeAir);

    /// <summary>Tonnes a second at full throttle. It is the flow that is fixed: thrust follows Isp.</summary>
    public double MaxFlow => MaxThrust / (Isp.At(0) * Scalar.StandardGravity);

    /// <summary>Units of charge a second at full throttle.</summary>
    public double ChargeDraw =>
        MaxFlow * Propellants.Where(each => each.Resource.Name == ResourceInfo.ElectricCharge).Sum(UnitsPerTonne);

    /// <summary>m/s, at a pressure in kPa.</summary>
    public double ExhaustSpeed(double pressure) =>
        Math.Max(0, Isp.At(pressure / Scalar.Atmosphere)) * Scalar.StandardGravity;

    /// <summary>Units of one propellant that go with a tonne of fuel flow.</summary>
    public double UnitsPerTonne(PropellantInfo propellant)
    {
        var mixtureMass = Propellants.Where(each => each.CountsForIsp).Sum(each => each.Ratio * each.Resource.Density);
        return propellant.Ratio / mixtureMass;
    }
}
