using KspMcp.Core.Analysis;
using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Files;

namespace KspMcp.Core.Editor;

/// <summary>An analysis and its findings as a model reads them: rounded, and with long lists cut short.</summary>
public static class AnalysisReplies
{
    // Of findings, and of the parts that a finding or a stage names, so that a reply stays small whatever the craft.
    private const int MostListed = 24;

    private static readonly string[] Assumptions =
    [
        "Full throttle; a stage fires as soon as what it drops is spent.",
        "TWR is at the start of the stage, in the body's surface gravity; sea level is the body's own.",
        "No drag or gravity losses. Charge is taken to last, and jets add no delta-v.",
        "Stability is metres from the centre of pressure forward to the centre of mass, at Mach 1.2; "
            + "below 0 it must be steered.",
    ];

    public static AnalysisReply Of(CraftAnalysis analysis)
    {
        var balance = analysis.TakeOff.Balance;
        return new AnalysisReply
        {
            Name = analysis.Name,
            Body = analysis.Body.Name,
            PartCount = analysis.PartCount,
            TotalMass = Mass(analysis.Mass),
            PropellantMass = Mass(analysis.PropellantMass),
            TotalCost = Figure(analysis.Cost),
            TotalDeltaVVacuum = Figure(analysis.DeltaVVacuum),
            TakeOffTwr = Ratio(analysis.TakeOff.Twr),
            CenterOfMass = CraftJsonWriter.Rounded(analysis.CenterOfMass),
            CenterOfThrust = balance.CenterOfThrust is { } center ? CraftJsonWriter.Rounded(center) : null,
            CenterOfPressure = CraftJsonWriter.Rounded(analysis.Stages[0].Stability.CenterOfPressure),
            ComAboveThrust = balance.MassAboveThrust is { } height ? height >= 0 : null,
            Stages = [.. analysis.Stages.Select(stage => Row(stage, analysis))],
            Aircraft = analysis.Aircraft?.Figures(),
            FindingLists = Lists(analysis.Findings),
            Assumptions = Assumptions,
        };
    }

    internal static FindingLists Lists(IReadOnlyList<Finding> findings) => new()
    {
        Errors = [.. findings.Where(finding => finding.IsError).Take(MostListed).Select(Row)],
        Warnings = [.. findings.Where(finding => !finding.IsError).Take(MostListed).Select(Row)],
    };

    internal static ValidationSummary Summary(Craft craft)
    {
        var parts = craft.Parts();
        var stages = parts.GroupBy(part => part.Stage).OrderByDescending(stage => stage.Key);
        return new ValidationSummary
        {
            PartCount = parts.Count,
            Mass = Mass(parts.Sum(part => part.Mass)),
            Cost = Figure(parts.Sum(part => part.Cost)),
            StageSummary = [.. stages.Select(Counts)],
        };
    }

    private static StageCountsRow Counts(IGrouping<int, CraftPart> stage) => new()
    {
        Stage = stage.Key,
        Parts = stage.Count(),
        Engines = stage.Count(part => part.Engine is not null),
        CommandModules = stage.Count(part => part.Info.Command is not null),
        Decouplers = stage.Count(part => part is { Info.Decoupler: not null, IsStaged: true }),
    };

    private static FindingRow Row(Finding finding) => new()
    {
        Code = finding.Code,
        Message = finding.Message,
        PartIds = [.. finding.PartIds.Take(MostListed)],
    };

    private static AnalysedStageRow Row(StageAnalysis stage, CraftAnalysis analysis)
    {
        var performance = stage.Performance;
        var weight = performance.StartMass * analysis.Body.Gravity;
        return new AnalysedStageRow
        {
            Stage = performance.Stage,
            Engines = [.. performance.Engines.Take(MostListed)],
            EngineCount = performance.Engines.Count,
            StartMass = Mass(performance.StartMass),
            EndMass = Mass(performance.EndMass),
            DeltaVVacuum = Figure(performance.DeltaVVacuum),
            DeltaVSeaLevel = Figure(performance.DeltaVSeaLevel),
            TwrVacuum = Ratio(performance.ThrustVacuum / weight),
            TwrSeaLevel = Ratio(performance.ThrustSeaLevel / weight),
            BurnTime = Figure(performance.BurnTime),
            PropellantMass = Mass(performance.PropellantMass),
            ThrustVacuum = Figure(performance.ThrustVacuum),
            ThrustSeaLevel = Figure(performance.ThrustSeaLevel),
            IspVacuum = Figure(performance.IspVacuum),
            IspSeaLevel = Figure(performance.IspSeaLevel),
            Cost = Figure(stage.Cost),
            StabilityFull = Figure(stage.Stability.MarginFull),
            StabilityEmpty = Figure(stage.Stability.MarginEmpty),
            Usable = analysis.StagingLimit.Allows(performance.Stage),
        };
    }

    // To the gram, since a probe may weigh a few kilograms.
    private static double Mass(double tonnes) => Math.Round(tonnes, 6);

    // Finely, since an ion engine's TWR is a few thousandths.
    private static double Ratio(double value) => Math.Round(value, 4);

    private static double Figure(double value) => Math.Round(value, 2);
}
