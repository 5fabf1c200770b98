using System.Collections;
using KSP.UI.Screens.Flight.Dialogs;
using KspMcp.Core.Crafts;
using KspMcp.Core.Science;
using KspMcp.Simulator.Science;

// Experiments work only with the simulator's physics, whose parts hold the results.

/// <summary>A module whose fields show what the simulator's part holds.</summary>
public interface IShowsScience
{
    void Show(PartScience science);
}

public partial class CelestialBodyScienceParams
{
    public static CelestialBodyScienceParams Of(string body)
    {
        var values = StockScience.Of(body);
        return new()
        {
            LandedDataValue = (float)values.Landed,
            SplashedDataValue = (float)values.Splashed,
            FlyingLowDataValue = (float)values.FlyingLow,
            FlyingHighDataValue = (float)values.FlyingHigh,
            InSpaceLowDataValue = (float)values.InSpaceLow,
            InSpaceHighDataValue = (float)values.InSpaceHigh,
            flyingAltitudeThreshold = (float)values.HighAirFrom,
            spaceAltitudeThreshold = (float)values.HighSpaceFrom,
        };
    }
}

public partial class CBAttributeMapSO
{
    public static CBAttributeMapSO Of(string body) => StockScience.MapOf(body) is { } map
        ? new() { Attributes = [.. map.Biomes.Select(biome => new MapAttribute { name = Spaced(biome) })] }
        : null;

    /// <summary>The game's names have spaces, which its subjects leave out.</summary>
    public static string Spaced(string biome) =>
        System.Text.RegularExpressions.Regex.Replace(biome, "(?<=[a-z])(?=[A-Z])", " ");
}

public partial class ScienceUtil
{
    public static string GetExperimentBiome(CelestialBody body, double lat, double lon) =>
        body.BiomeMap == null ? "" : CBAttributeMapSO.Spaced(StockScience.MapOf(body.bodyName).At(lat, lon));

    public static IScienceDataTransmitter GetBestTransmitter(Vessel v) => v.parts
        .SelectMany(part => part.Modules.All.OfType<IScienceDataTransmitter>())
        .FirstOrDefault(each => each.CanTransmit());
}

public partial class Vessel
{
    public static string GetLandedAtString(string landedAt) => landedAt;
}

public partial class ResearchAndDevelopment
{
    private static readonly string[] Experiments =
        ["crewReport", "evaReport", "surfaceSample", "mysteryGoo", "temperatureScan"];

    private readonly List<ScienceSubject> subjects = [];

    public static List<string> GetExperimentIDs() => [.. Experiments];
    public static List<ScienceSubject> GetSubjects() => Instance.subjects;

    public static ScienceExperiment GetExperiment(string experimentID)
    {
        var stock = StockScience.FindExperiment(experimentID);
        return new()
        {
            baseValue = (float)stock.BaseValue,
            scienceCap = (float)stock.Cap,
            dataScale = (float)stock.DataScale,
            situationMask = (uint)stock.SituationMask,
            biomeMask = (uint)stock.BiomeMask,
            requireAtmosphere = stock.NeedsAtmosphere,
        };
    }

    public void Receive(ScienceData data)
    {
        var subject = subjects.Find(each => each.id == data.subjectID);
        if (subject is null) subjects.Add(subject = new ScienceSubject { id = data.subjectID });
        var share = Math.Min(1, data.baseTransmitValue * data.transmitBonus);
        var earned = (float)Subject.Parse(Physics.Host, data.subjectID).EarnedAfter(subject.science, share);
        Science += earned - subject.science;
        subject.science = earned;
    }
}

public partial class ScienceData
{
    public ScienceResult Source;

    public static ScienceData Of(ScienceResult result) => new()
    {
        Source = result,
        subjectID = result.SubjectId,
        dataAmount = (float)result.Mits,
        baseTransmitValue = (float)result.TransmitShare,
        transmitBonus = 1,
    };

    public static void Save(ScienceResult result, ConfigNode module) => module.Add(nameof(ScienceData))
        .Set("subjectID", result.SubjectId).Set("data", result.Mits).Set("xmit", result.TransmitShare);
}

public partial class ModuleScienceExperiment : IShowsScience, IScienceDataContainer
{
    /// <summary>The private routine is not as the plugin expects it.</summary>
    public static bool HidesRoutine;

    private CraftPart Source => part.Mirror.Source;

    public void Show(PartScience science) => Inoperable = science.Spent.Contains(experimentID);

    public ScienceData[] GetData() =>
        part.Mirror?.Source.Science.ReadingOf(experimentID) is { } result ? [ScienceData.Of(result)] : [];

    public void DumpData(ScienceData data)
    {
        ResetExperiment();
        var isRerunnable = KspMcp.Core.Parts.InstrumentsInfo.Of(Source.Info).First(IsOwn).IsRerunnable;
        if (!isRerunnable) Source.Science = Source.Science with { Spent = [.. Source.Science.Spent, experimentID] };
        Show(Source.Science);
    }

    public void DeployExperiment() => StartCoroutine(Gather(showDialog: true));
    public void ResetExperiment() => Source.Science = Source.Science.Without(Source.Science.ReadingOf(experimentID));
    public void CleanUpExperimentExternal() => Source.Science = Source.Science with { Spent = [] };

    private bool IsOwn(KspMcp.Core.Parts.Instrument instrument) => instrument.ExperimentId == experimentID;

    private IEnumerator gatherData(bool showDialog) => HidesRoutine ? null : Gather(showDialog);

    private IEnumerator Gather(bool showDialog)
    {
        // Its doors open first.
        for (var frame = 0; frame < 3; frame++) yield return null;
        Physics.Host.Science.Run(Source.Id, experimentID);
        if (showDialog) ExperimentsResultDialog.Open(GetData()[0]);
    }
}

public partial class ModuleScienceContainer : IScienceDataContainer
{
    private CraftPart Source => part.Mirror.Source;

    public ScienceData[] GetData() =>
        [.. part.Mirror?.Source.Science.Results.Where(result => result.IsStored).Select(ScienceData.Of) ?? []];

    public void DumpData(ScienceData data) => Source.Science = Source.Science.Without(data.Source);

    public bool AddData(ScienceData data)
    {
        var store = Source.Info.Module<KspMcp.Core.Parts.ScienceContainerInfo>();
        if (Source.Science.Stores(data.subjectID) && !store.TakesRepeats) return false;
        Source.Science = Source.Science.With(data.Source with { IsStored = true });
        return true;
    }
}

public partial class ModuleDataTransmitter : PartModule, IScienceDataTransmitter
{
    private bool isBusy;

    public bool CanTransmit() => part.Mirror?.Source.Info.Transmitter.Kind
        is KspMcp.Core.Parts.AntennaKind.Direct or KspMcp.Core.Parts.AntennaKind.Relay;

    public bool IsBusy() => isBusy;

    public void TransmitData(List<ScienceData> dataQueue) =>
        Transmit(() => dataQueue.ForEach(data => ResearchAndDevelopment.Instance?.Receive(data)));

    public void Transmit(Action arrive)
    {
        isBusy = true;
        Program.After(5, () =>
        {
            isBusy = false;
            arrive();
        });
    }
}

public partial class ModuleScienceConverter
{
    public override void StartResourceConverter() => Physics.Host.Science.StartResearch(part.Mirror.Source.Id);
}

public partial class ModuleScienceLab : IShowsScience
{
    public ModuleScienceConverter Converter => part.Modules.All.OfType<ModuleScienceConverter>().First();

    private CraftPart Source => part.Mirror.Source;

    public void Show(PartScience science)
    {
        (dataStored, storedScience) = ((float)science.Lab.Data, (float)science.Lab.Science);
        ExperimentData = [.. science.Lab.Subjects];
        Converter.IsActivated = science.Lab.IsResearching;
    }

    public IEnumerator ProcessData(ScienceData item, Callback<ScienceData> onComplete = null)
    {
        yield return null;
        Physics.Host.Science.Process(Source.Id, item.Source, Source.Id);
    }

    /// <summary>As if each lab of the active vessel had been at work for long.</summary>
    public static void Grow(double science)
    {
        foreach (var each in Physics.Fleet.Active.Dynamics.Frame.Parts.Where(each => each.Science.Lab.Data > 0))
            each.Science = each.Science with { Lab = each.Science.Lab with { Science = science } };
    }

    public void CleanModulesEvent() => Physics.Host.Science.RestoreAll(Source.Id);

    public void TransmitScience()
    {
        var science = storedScience;
        Source.Science = Source.Science with { Lab = Source.Science.Lab with { Science = 0 } };
        var antenna = (ModuleDataTransmitter)ScienceUtil.GetBestTransmitter(part.vessel);
        antenna.Transmit(() => ResearchAndDevelopment.Instance.AddScience(science, default));
    }
}

namespace KSP.UI.Screens.Flight.Dialogs
{
    public partial class ExperimentsResultDialog
    {
        public static int Opened;

        public static void Open(ScienceData data)
        {
            var page = new ExperimentResultDialogPage(null, data, 0, 0, false, "", true, null, null, null, null, null);
            (page.pageData, page.OnKeepData) = (data, _ => { });
            Instance = new() { pages = [page] };
            Opened++;
        }

        public void Dismiss() => Instance = null;
    }
}
