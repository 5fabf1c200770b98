using KspMcp.Core.Maths;

namespace KspMcp.Core.Parts;

/// <summary>An air intake. It is taken to face its part's +y, as the stock ones do.</summary>
/// <param name="Area">The game's figure, which is no true area.</param>
/// <param name="Suction">m/s at which it draws air in while it stands still.</param>
/// <param name="ByMach">A multiplier of what it takes in.</param>
public sealed record IntakeInfo(double Area, double Suction, Curve ByMach) : IModuleRecord
{
    // The game's own values, for fields that no stock config gives: unitScalar, intakeSpeed and kPaThreshold.
    private const double UnitScale = 0.4, UsualSuction = 30, LeastPressure = 0.1;

    public static IntakeInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleResourceIntake") is not { } intake) return null;
        if (intake.Text("resourceName") != ResourceInfo.IntakeAir) return null;
        var byMach = intake.Curve("machCurve") is { Keys.Count: > 0 } curve ? curve : Curve.Constant(1);
        return new IntakeInfo(intake.Number("area") ?? 0, intake.Number("intakeSpeed") ?? UsualSuction, byMach);
    }

    /// <summary>Tonnes a second, of air that has oxygen.</summary>
    /// <param name="pressure">kPa.</param>
    /// <param name="density">kg/m³.</param>
    /// <param name="inflow">m/s at which it moves the way that it faces.</param>
    public double Flow(double pressure, double density, double mach, double inflow) => pressure < LeastPressure
        ? 0
        : density * Area * UnitScale * ByMach.At(mach) * (Suction + Math.Max(0, inflow));
}
