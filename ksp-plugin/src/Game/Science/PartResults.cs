using System.Globalization;
using KspMcp.Core.Crafts;
using KspMcp.Game.Parts;

namespace KspMcp.Game.Science;

/// <summary>What a part's experiments, containers and lab hold, be it loaded or only saved.</summary>
internal static class PartResults
{
    private const string Instrument = nameof(ModuleScienceExperiment), Container = nameof(ModuleScienceContainer);

    public static PartScience Read(Part part)
    {
        var spent = part.ModulesOf<ModuleScienceExperiment>().FindAll(each => each.Inoperable);
        var lab = part.ModuleOf<ModuleScienceLab>();
        var results = Held(part).Select(each => each.Result).ToList();
        if (results.Count == 0 && spent.Count == 0 && lab is null) return PartScience.Empty;
        return new PartScience(results, spent.ConvertAll(each => each.experimentID), Read(lab));
    }

    /// <param name="kind">Its experiments are in the order of the saved ones, which do not name themselves.</param>
    public static PartScience Read(ProtoPartSnapshot part, PartKind kind)
    {
        var results =
            from module in part.modules
            where module.moduleName is Instrument or Container
            from data in module.moduleValues.GetNodes(nameof(ScienceData))
            select new ScienceResult(
                data.GetValue("subjectID"), Number(data, "data"), Number(data, "xmit"), module.moduleName == Container);
        var instruments = part.modules.Where(module => module.moduleName == Instrument);
        var spent = instruments.Zip(Core.Parts.InstrumentsInfo.Of(kind), (module, each) => (module, each.ExperimentId))
            .Where(pair => pair.module.moduleValues.GetValue("Inoperable") == bool.TrueString)
            .Select(pair => pair.ExperimentId);
        var lab = part.FindModule(nameof(ModuleScienceLab))?.moduleValues;
        var state = LabState.Empty with { Data = Number(lab, "dataStored"), Science = Number(lab, "storedScience") };
        var science = new PartScience([.. results], [.. spent], state);
        return science.Results.Count + science.Spent.Count == 0 && lab is null ? PartScience.Empty : science;
    }

    /// <summary>Each result, with the game's record of it and the module that holds it.</summary>
    public static IEnumerable<(ScienceResult Result, ScienceData Data, IScienceDataContainer Holder)> Held(Part part) =>
        from holder in part.ModulesOf<IScienceDataContainer>()
        where holder is ModuleScienceExperiment or ModuleScienceContainer
        from data in holder.GetData() ?? []
        where data is not null
        let isStored = holder is ModuleScienceContainer
        select (new ScienceResult(data.subjectID, data.dataAmount.AsWritten(), Share(data), isStored), data, holder);

    /// <summary>Before a kerbal boards. What the cabin has no room for is thrown away, or the game would ask.</summary>
    public static void HandOver(Part kerbal, Part cabin)
    {
        foreach (var (_, data, holder) in Held(kerbal).ToList())
        {
            cabin.ModuleOf<ModuleScienceContainer>()?.AddData(data);
            holder.DumpData(data);
        }
    }

    private static double Share(ScienceData data) => Math.Min(1, data.baseTransmitValue.AsWritten());

    private static LabState Read(ModuleScienceLab? lab) => lab is null
        ? LabState.Empty
        : new(lab.dataStored, lab.storedScience, lab.Converter?.IsActivated ?? false, [.. lab.ExperimentData ?? []]);

    private static double Number(ConfigNode? node, string key) =>
        double.TryParse(node?.GetValue(key), NumberStyles.Float, CultureInfo.InvariantCulture, out var it) ? it : 0;
}
