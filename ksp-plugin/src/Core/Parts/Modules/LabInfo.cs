namespace KspMcp.Core.Parts;

/// <summary>A lab, which turns results into data, and data slowly into science.</summary>
/// <param name="SurfaceBonus">The share by which a result gives more data on the ground.</param>
/// <param name="ContextBonus">The same for one that comes from the body where the lab is.</param>
/// <param name="HomeFactor">On the data that a result gives on the ground at home.</param>
/// <param name="DataRate">The share of its data that one untrained scientist uses in a second.</param>
/// <param name="LevelBonus">The share by which each level makes a scientist faster.</param>
/// <param name="ChargeRate">Units a second, while it researches.</param>
/// <param name="Restores">It can restore the vessel's spent instruments.</param>
public sealed record LabInfo(
    double DataCapacity,
    double ScienceCapacity,
    double SurfaceBonus,
    double ContextBonus,
    double HomeFactor,
    double DataRate,
    double LevelBonus,
    double SciencePerData,
    double ChargeRate,
    bool Restores) : IModuleRecord
{
    public static LabInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleScienceLab") is not { } lab) return null;
        if (modules.First("ModuleScienceConverter") is not { } converter) return null;
        var researchTime = Math.Pow(10, converter.Number("researchTime") ?? 8);
        return new LabInfo(
            DataCapacity: lab.Number("dataStorage") ?? 500,
            ScienceCapacity: converter.Number("scienceCap") ?? 500,
            SurfaceBonus: lab.Number("SurfaceBonus") ?? 0.1,
            ContextBonus: lab.Number("ContextBonus") ?? 0.25,
            HomeFactor: lab.Number("homeworldMultiplier") ?? 0.5,
            DataRate: (converter.Number("dataProcessingMultiplier") ?? 0.5) / researchTime,
            LevelBonus: converter.Number("scientistBonus") ?? 0.25,
            SciencePerData: converter.Number("scienceMultiplier") ?? 5,
            ChargeRate: converter.Number("powerRequirement") ?? 5,
            Restores: lab.IsOn("canResetConnectedModules"));
    }

    /// <summary>The share of its data that scientists of those levels use in a second.</summary>
    public double RateWith(IEnumerable<int> levels) => DataRate * levels.Sum(level => 1 + LevelBonus * level);

    /// <summary>They use a share of what is left in each second, so the data decays exponentially.</summary>
    public double DataUsed(double data, double seconds, IEnumerable<int> levels) =>
        data * (1 - Math.Exp(-RateWith(levels) * seconds));
}
