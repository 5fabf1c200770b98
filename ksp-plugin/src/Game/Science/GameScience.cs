using System.Collections;
using System.Reflection;
using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using KspMcp.Game.Flight;
using KspMcp.Game.Parts;

namespace KspMcp.Game.Science;

/// <summary>The game's experiments, biomes and archive, worked through the calls that its own buttons make.</summary>
internal sealed class GameScience(LoadedVessels loaded, Fallbacks fallbacks) : IScience
{
    // The coroutine behind an experiment's button. Its one argument says whether to show the dialog.
    private const string GatherData = "gatherData";

    private readonly Dictionary<string, Experiment?> experiments = [];

    public ResultsDialog Dialog { get; } = new();

    public string? SiteBiome => Active.landedAt is { Length: > 0 } site ? IdOf(Vessel.GetLandedAtString(site)) : null;

    public bool IsSending =>
        Active.parts.Exists(part => part.ModulesOf<IScienceDataTransmitter>().Exists(each => each.IsBusy()));

    private static Vessel Active => FlightGlobals.ActiveVessel;

    public Experiment? FindExperiment(string id)
    {
        if (!experiments.ContainsKey(id)) experiments[id] = ReadExperiment(id);
        return experiments[id];
    }

    public BodyScience ScienceOf(Body body)
    {
        var values = SourceOf(body).scienceValues;
        return new BodyScience(
            values.LandedDataValue.AsWritten(),
            values.SplashedDataValue.AsWritten(),
            values.FlyingLowDataValue.AsWritten(),
            values.FlyingHighDataValue.AsWritten(),
            values.InSpaceLowDataValue.AsWritten(),
            values.InSpaceHighDataValue.AsWritten(),
            values.flyingAltitudeThreshold,
            values.spaceAltitudeThreshold);
    }

    public IReadOnlyList<string> BiomesOf(Body body)
    {
        var map = SourceOf(body).BiomeMap;
        return map == null ? [] : [.. map.Attributes.Select(biome => IdOf(biome.name)).Distinct()];
    }

    public string? BiomeAt(Body body, double latitude, double longitude) =>
        ScienceUtil.GetExperimentBiome(SourceOf(body), latitude, longitude) is { Length: > 0 } name ? IdOf(name) : null;

    public IReadOnlyDictionary<string, double> Archive()
    {
        var archive = new Dictionary<string, double>();
        if (ResearchAndDevelopment.Instance == null) return archive;
        foreach (var subject in ResearchAndDevelopment.GetSubjects()) archive[subject.id] = subject.science;
        return archive;
    }

    public void ExpectResults() => Dialog.Expect();

    public void Run(string partId, string experimentId)
    {
        var instrument = InstrumentOf(PartOf(partId), experimentId);
        var flags = BindingFlags.Instance | BindingFlags.NonPublic;
        var quiet = typeof(ModuleScienceExperiment).GetMethod(GatherData, flags, null, [typeof(bool)], null);
        if (quiet?.Invoke(instrument, [false]) is IEnumerator routine)
        {
            instrument.StartCoroutine(routine);
            return;
        }
        fallbacks.Report(Assumption.QuietExperiment, "An experiment opens its dialog, which is closed at once.");
        Dialog.Expect();
        instrument.DeployExperiment();
    }

    public void Discard(string partId, ScienceResult result)
    {
        var (data, holder) = Find(PartOf(partId), result);
        if (holder is ModuleScienceExperiment instrument) instrument.ResetExperiment();
        else holder.DumpData(data);
    }

    public void Send(string partId, ScienceResult result, string antennaId)
    {
        var part = PartOf(partId);
        var chosen = PartOf(antennaId).ModuleOf<IScienceDataTransmitter>();
        var transmitter = chosen?.CanTransmit() == true ? chosen : ScienceUtil.GetBestTransmitter(Active);
        if (transmitter is null) return;
        var (data, holder) = Find(part, result);
        Appraise(part, data);
        transmitter.TransmitData([data]);
        holder.DumpData(data);
    }

    public void Collect(PartAddress from, ScienceResult result, string toPartId)
    {
        var (data, holder) = Find(PartOf(from), result);
        if (PartOf(toPartId).ModuleOf<ModuleScienceContainer>()!.AddData(data)) holder.DumpData(data);
    }

    public void Restore(PartAddress part, string experimentId) =>
        InstrumentOf(PartOf(part), experimentId).CleanUpExperimentExternal();

    public void RestoreAll(string labId) => LabOf(labId).CleanModulesEvent();

    public void Process(string partId, ScienceResult result, string labId)
    {
        var (part, lab) = (PartOf(partId), LabOf(labId));
        var (data, _) = Find(part, result);
        Appraise(part, data);
        lab.StartCoroutine(lab.ProcessData(data));
    }

    public void StartResearch(string labId) => LabOf(labId).Converter.StartResourceConverter();

    // The lab chooses its own antenna.
    public void SendResearch(string labId, string antennaId) => LabOf(labId).TransmitScience();

    public static string IdOf(string biome) => biome.Replace(" ", "");

    private static CelestialBody SourceOf(Body body) => FlightGlobals.Bodies.Find(each => each.bodyName == body.Name);

    private static Experiment? ReadExperiment(string id)
    {
        if (!ResearchAndDevelopment.GetExperimentIDs().Contains(id)) return null;
        var kind = ResearchAndDevelopment.GetExperiment(id);
        return new Experiment(
            id,
            kind.baseValue.AsWritten(),
            kind.scienceCap.AsWritten(),
            kind.dataScale.AsWritten(),
            kind.requireAtmosphere,
            (int)kind.situationMask,
            (int)kind.biomeMask);
    }

    private static ModuleScienceExperiment InstrumentOf(Part part, string experimentId) =>
        part.ModulesOf<ModuleScienceExperiment>().First(each => each.experimentID == experimentId);

    private static (ScienceData Data, IScienceDataContainer Holder) Find(Part part, ScienceResult result) =>
        PartResults.Held(part).Where(each => each.Result == result).Select(each => (each.Data, each.Holder)).First();

    // The game works out the signal's bonus and the value to a lab only as it makes a result's page of the dialog.
    private static void Appraise(Part part, ScienceData data) => _ = new ExperimentResultDialogPage(
        part,
        data,
        data.baseTransmitValue,
        data.transmitBonus,
        showTransmitWarning: false,
        transmitWarningMessage: "",
        showResetOption: false,
        new ScienceLabSearch(part.vessel, data),
        onDiscardData: null,
        onKeepData: null,
        onTransmitData: null,
        onSendToLab: null);

    private ModuleScienceLab LabOf(string partId) => PartOf(partId).ModuleOf<ModuleScienceLab>()!;

    private Part PartOf(string partId) => loaded.Of(Active)!.Parts.Find(partId);

    private Part PartOf(PartAddress address)
    {
        var vessel = FlightGlobals.Vessels.Find(each => each.id.ToString() == address.VesselId);
        return loaded.Of(vessel)!.Parts.Find(address.PartId);
    }
}
