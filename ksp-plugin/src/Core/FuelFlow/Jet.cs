using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

namespace KspMcp.Core.FuelFlow;

/// <summary>What the air does to an engine that breathes it, and how much of it that engine takes.</summary>
public static class Jet
{
    // kg/m³: the density at which a jet's curve reads 1.
    private const double RatedDensity = 1.225;

    public static JetLimitsInfo LimitsOf(CraftPart part) => part.Info.Module<JetLimitsInfo>() ?? JetLimitsInfo.Usual;

    /// <summary>Its fuel flow over that which it has standing at sea level.</summary>
    public static double FlowMultiplier(CraftPart part, double density, double mach)
    {
        var engine = part.Engine!;
        var byMach = engine.FlowByMach?.At(mach) ?? 1;
        var byDensity = engine.FlowByDensity?.At(density / RatedDensity) ?? 1;
        return Math.Max(0, LimitsOf(part).Capped(byMach * byDensity));
    }

    /// <summary>Tonnes of air for each tonne of fuel; none for a rocket.</summary>
    public static double AirPerFuel(EngineInfo engine) => engine.Propellants
        .Where(each => each.Resource.Name == ResourceInfo.IntakeAir)
        .Sum(air => engine.UnitsPerTonne(air) * air.Resource.Density);
}
