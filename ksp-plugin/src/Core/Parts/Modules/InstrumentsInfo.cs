namespace KspMcp.Core.Parts;

/// <summary>What an instrument needs before it is run from inside. The values are the game's.</summary>
[Flags]
public enum Usage { None = 0, Control = 1, CrewInVessel = 2, CrewInPart = 4, Scientist = 8, Never = -1 }

/// <param name="TransmitShare">Of a result's value, that sending it earns with no bonus for the signal.</param>
/// <param name="IsRerunnable">Otherwise it is spent once its result is sent or taken out.</param>
/// <param name="IsResettable">Its result may be thrown away, and it is then as good as new.</param>
/// <param name="Reach">Metres from which a kerbal outside can work it.</param>
/// <param name="NeedsOpenAir">It does not work inside a fairing or a closed bay.</param>
public sealed record Instrument(
    string ExperimentId,
    double TransmitShare,
    bool IsRerunnable,
    bool IsResettable = true,
    Usage Usage = Usage.None,
    double Reach = 1.5,
    bool NeedsOpenAir = false)
{
    public const string EvaReport = "evaReport";
    public const string SurfaceSample = "surfaceSample";

    /// <summary>Those of a stock kerbal who is outside, by which a spacewalk is judged before it is made.</summary>
    public static IReadOnlyList<Instrument> OfKerbal { get; } =
        [new(EvaReport, TransmitShare: 1, IsRerunnable: true), new(SurfaceSample, 0.25, IsRerunnable: true)];
}

/// <summary>A part's experiments. One that needs an item from an inventory is left out.</summary>
public sealed record InstrumentsInfo(IReadOnlyList<Instrument> All) : IModuleRecord
{
    public static IReadOnlyList<Instrument> Of(PartInfo part) => part.Module<InstrumentsInfo>()?.All ?? [];

    public static InstrumentsInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        var experiments = modules.Where(module => module.IsA("ModuleScienceExperiment"));
        var usable = experiments.Where(each => each.Text("experimentID") is not null && !NeedsItem(each)).ToList();
        return usable.Count == 0 ? null : new InstrumentsInfo(usable.ConvertAll(ReadOne));
    }

    private static bool NeedsItem(IModuleFields module) => module.IsOn("requiresInventoryPart");

    private static Instrument ReadOne(IModuleFields module) => new(
        module.RequireText("experimentID"),
        TransmitShare: module.Number("xmitDataScalar") ?? 0.5,
        IsRerunnable: module.IsOn("rerunnable"),
        IsResettable: module.Flag("resettable") ?? true,
        (Usage)(module.Number("usageReqMaskInternal") ?? 0),
        Reach: module.Number("interactionRange") ?? 1.5,
        NeedsOpenAir: module.Flag("availableShielded") == false);
}
