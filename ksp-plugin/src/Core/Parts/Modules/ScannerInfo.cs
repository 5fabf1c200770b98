namespace KspMcp.Core.Parts;

/// <summary>A scanner for ore.</summary>
/// <param name="Range">Metres above the ground up to which it reads the ore below; 0 for the survey scanner.</param>
/// <param name="Science">That a survey earns.</param>
public sealed record ScannerInfo(ScannerKind Kind, double Range, double Science) : IModuleRecord
{
    public const string SurveyButton = "PerformSurvey";
    public const string AnalysisButton = "RunAnalysis";

    public static ScannerInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleOrbitalSurveyor") is { } surveyor)
            return new ScannerInfo(ScannerKind.Survey, 0, surveyor.Number("SciBonus") ?? 10);
        if (modules.First("ModuleResourceScanner") is not { } scanner) return null;
        var kind = modules.First("ModuleBiomeScanner") is null ? ScannerKind.NarrowBand : ScannerKind.Surface;
        return new ScannerInfo(kind, scanner.Number("MaxAbundanceAltitude") ?? double.MaxValue, 0);
    }
}
