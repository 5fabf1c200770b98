namespace KspMcp.Core.Parts;

/// <summary>The bounds of what the air does to a jet.</summary>
/// <param name="FlowCap">The multiplier of its fuel flow past which more gains less and less; null for none.</param>
/// <param name="LeastSupply">The share of the air that it asks for, below which it flames out.</param>
public sealed record JetLimitsInfo(double? FlowCap, double LeastSupply) : IModuleRecord
{
    // The game's own values of flowMultCapSharpness and ignitionThreshold.
    private const double Sharpness = 2, UsualLeastSupply = 0.1;

    // The game gives an engine with no cap the largest number that there is.
    private const double NoCap = 1000;

    public static JetLimitsInfo Usual { get; } = new(null, UsualLeastSupply);

    public static JetLimitsInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        var engines = modules.Where(module => module.IsAny("ModuleEngines", "ModuleEnginesFX"));
        if (engines.FirstOrDefault(engine => engine.IsOn("useVelCurve")) is not { } jet) return null;
        var cap = jet.Number("flowMultCap");
        return new JetLimitsInfo(cap < NoCap ? cap : null, jet.Number("ignitionThreshold") ?? UsualLeastSupply);
    }

    /// <summary>It gives the published top thrusts of the Whiplash and the RAPIER, and never twice the cap.</summary>
    public double Capped(double multiplier)
    {
        if (FlowCap is not { } cap || multiplier <= cap) return multiplier;
        var excess = multiplier - cap;
        return cap + excess / (Sharpness + excess / cap);
    }
}
