namespace KspMcp.Core.Parts;

/// <summary>The core of a drill or a converter, which has a temperature of its own.</summary>
/// <param name="Goal">K above which radiators cool it.</param>
/// <param name="Shutdown">K at which it switches itself off.</param>
/// <param name="MostCooling">kW that radiators can take from it.</param>
public sealed record CoreHeatInfo(double Goal, double Shutdown, double MostCooling) : IModuleRecord
{
    /// <summary>kW for each of the game's units of heat, which it counts by the physics step.</summary>
    public const double KilowattsPerUnit = 0.02;

    public static CoreHeatInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleCoreHeat") is not { } core) return null;
        return new CoreHeatInfo(
            core.Number("CoreTempGoal") ?? 500,
            core.Number("CoreShutdownTemp") ?? 1000,
            core.Number("MaxCoolant") ?? 10_000);
    }
}
