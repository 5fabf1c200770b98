using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;
using KspMcp.Core.Science;
using KspMcp.Simulator.Career;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Science;

/// <summary>
/// Experiments, containers, transmissions and labs. An experiment takes no time, and nor does a lab's intake.
/// </summary>
public sealed class SimScience(SimHost host) : IScience
{
    private Broadcast? broadcast;

    public string? SiteBiome => SiteOf(Active);
    public bool IsSending => broadcast is not null;

    /// <summary>Of a rehearsal. They lie over the stock maps.</summary>
    internal List<BiomePatch> Patches { get; set; } = [];

    private SimVessel Active => host.Sky.Fleet.Active!;

    public Experiment? FindExperiment(string id) => StockScience.FindExperiment(id);
    public BodyScience ScienceOf(Body body) => StockScience.Of(body.Name);
    public IReadOnlyDictionary<string, double> Archive() => host.Programme.Archive.Earned;

    public IReadOnlyList<string> BiomesOf(Body body)
    {
        var stock = StockScience.MapOf(body.Name)?.Biomes ?? [];
        return Patches.Find(patch => patch.Body == body.Name) is { } sampled ? [.. sampled.Biomes.Union(stock)] : stock;
    }

    public string? BiomeAt(Body body, double latitude, double longitude)
    {
        foreach (var patch in Patches)
        {
            if (patch.Body == body.Name && patch.At(latitude, longitude) is { } sampled) return sampled;
        }
        return StockScience.MapOf(body.Name)?.At(latitude, longitude);
    }

    /// <summary>Of any vessel, as it last was.</summary>
    public SciencePlace PlaceOf(SimVessel vessel)
    {
        var (dynamics, body) = (vessel.Dynamics, vessel.Dynamics.Planet);
        var (latitude, longitude) = body.CoordinatesOf(dynamics.Body.Position, dynamics.Ut);
        var situation = dynamics.Situation switch
        {
            Situation.Splashed => ScienceSituation.SrfSplashed,
            Situation.Landed or Situation.Prelaunch => ScienceSituation.SrfLanded,
            _ => ScienceOf(body).SituationAt(body, dynamics.Altitude),
        };
        return new SciencePlace(body, situation, SiteOf(vessel) ?? BiomeAt(body, latitude, longitude));
    }

    // There are no dialogs.
    public void ExpectResults()
    {
    }

    public void Run(string partId, string experimentId)
    {
        var part = PartOf(partId);
        var isReady = part.Science.ReadingOf(experimentId) is null && !part.Science.Spent.Contains(experimentId);
        if (!isReady || Subject.At(this, experimentId, PlaceOf(Active)) is not { } subject) return;
        var share = InstrumentOf(part, experimentId).TransmitShare;
        part.Science = part.Science.With(new ScienceResult(subject.Id, subject.Experiment.Mits, share));
        host.Programme.MissionControl.ExperimentRun(experimentId, Active);
        host.History?.NoteResult("experimented", Active, subject.Id);
    }

    public void Discard(string partId, ScienceResult result)
    {
        var part = PartOf(partId);
        part.Science = part.Science.Without(result);
    }

    public void Send(string partId, ScienceResult result, string antennaId)
    {
        var (vessel, part) = (Active, PartOf(partId));
        var strength = host.Rules.NeedsAntenna ? vessel.Signal.Strength : 0;
        var share = ScienceYield.TransmitShare(result.TransmitShare, strength);
        Take(part, result);
        broadcast = new Broadcast(
            vessel,
            PartOf(antennaId),
            result.Mits,
            arrive: () => Receive(result, share, vessel, isRecovered: false),
            fail: () => GiveBack(part, result));
    }

    public void Collect(PartAddress from, ScienceResult result, string toPartId) =>
        Move(PartOf(from), result, PartOf(toPartId));

    public void Restore(PartAddress part, string experimentId) => Restore(PartOf(part), experimentId);

    public void RestoreAll(string labId)
    {
        foreach (var part in Active.Dynamics.Frame.Parts.Where(part => part.Science.Spent.Count > 0))
            part.Science = part.Science with { Spent = [] };
    }

    public void Process(string partId, ScienceResult result, string labId)
    {
        if (Subject.Parse(host, result.SubjectId) is not { } subject) return;
        var (lab, place) = (PartOf(labId), PlaceOf(Active));
        var data = ScienceYield.LabData(lab.Info.Module<LabInfo>()!, subject, place, isHome: place.Body == host.Home);
        Change(lab, state => state with { Data = state.Data + data, Subjects = [.. state.Subjects, subject.Id] });
    }

    public void StartResearch(string labId) => Change(PartOf(labId), state => state with { IsResearching = true });

    public void SendResearch(string labId, string antennaId)
    {
        var lab = PartOf(labId);
        var science = lab.Science.Lab.Science;
        Change(lab, state => state with { Science = 0 });
        broadcast = new Broadcast(
            Active,
            PartOf(antennaId),
            mits: science,
            arrive: () => host.Programme.Ledger.Credit(new Reward(Science: science)),
            fail: () => Change(lab, state => state with { Science = state.Science + science }));
    }

    /// <summary>After each step of the clock.</summary>
    public void Step(double step)
    {
        if (broadcast is null) return;
        var isInScene = host.Sky.Fleet.IsNear(broadcast.Vessel);
        if (!isInScene || !broadcast.Step(step)) broadcast = null;
    }

    /// <summary>A scene is being loaded.</summary>
    public void Forget() => broadcast = null;

    /// <summary>Called while the vessel is still in the fleet.</summary>
    public void Recover(SimVessel vessel)
    {
        foreach (var part in vessel.Dynamics.Frame.Parts)
        {
            foreach (var result in part.Science.Results) Receive(result, share: 1, vessel, isRecovered: true);
            host.Programme.Ledger.Credit(new Reward(Science: part.Science.Lab.Science));
        }
    }

    /// <summary>A kerbal boards. What the cabin has no room for is thrown away, as the game's dialog offers.</summary>
    public static void HandOver(CraftPart kerbal, CraftPart cabin)
    {
        foreach (var result in kerbal.Science.Results) Move(kerbal, result, cabin);
    }

    private static void Move(CraftPart from, ScienceResult result, CraftPart to)
    {
        var store = to.Info.Module<ScienceContainerInfo>();
        if (store is null || (!store.TakesRepeats && to.Science.Stores(result.SubjectId))) return;
        Take(from, result);
        to.Science = to.Science.With(result with { IsStored = true });
    }

    private static void Take(CraftPart part, ScienceResult result)
    {
        part.Science = part.Science.Without(result);
        if (result.IsStored || InstrumentOf(part, result.ExperimentId).IsRerunnable) return;
        part.Science = part.Science with { Spent = [.. part.Science.Spent, result.ExperimentId] };
    }

    // An instrument that has been run again meanwhile has no room for it.
    private static void GiveBack(CraftPart part, ScienceResult result)
    {
        if (!result.IsStored && part.Science.ReadingOf(result.ExperimentId) is not null) return;
        part.Science = part.Science.With(result);
        if (!result.IsStored) Restore(part, result.ExperimentId);
    }

    private static void Restore(CraftPart part, string experimentId) =>
        part.Science = part.Science with { Spent = [.. part.Science.Spent.Where(each => each != experimentId)] };

    private static void Change(CraftPart lab, Func<LabState, LabState> change) =>
        lab.Science = lab.Science with { Lab = change(lab.Science.Lab) };

    private static Instrument InstrumentOf(CraftPart part, string experimentId) =>
        InstrumentsInfo.Of(part.Info).First(each => each.ExperimentId == experimentId);

    private static Situation OriginOf(Subject subject) => subject.Situation switch
    {
        ScienceSituation.SrfLanded or ScienceSituation.SrfSplashed => Situation.Landed,
        ScienceSituation.FlyingLow or ScienceSituation.FlyingHigh => Situation.Flying,
        _ => Situation.Orbiting,
    };

    private static string? SiteOf(SimVessel vessel)
    {
        var dynamics = vessel.Dynamics;
        if (dynamics.Situation is not (Situation.Prelaunch or Situation.Landed)) return null;
        var (latitude, longitude) = dynamics.Planet.CoordinatesOf(dynamics.Body.Position, dynamics.Ut);
        return SiteBiomes.At(dynamics.Around.World, latitude, longitude);
    }

    private void Receive(ScienceResult result, double share, SimVessel vessel, bool isRecovered)
    {
        if (Subject.Parse(host, result.SubjectId) is not { } subject) return;
        host.Programme.Archive.Submit(subject, share);
        host.Programme.Report(Feat.Science, vessel, subject.Body);
        host.Programme.MissionControl.ScienceReceived(subject.Body.Name, OriginOf(subject));
        if (!isRecovered) host.History?.NoteResult("transmitted", vessel, subject.Id);
    }

    private CraftPart PartOf(string partId) => PartOf(new PartAddress(Active.Id, partId));

    private CraftPart PartOf(PartAddress address) =>
        host.Sky.Fleet.Find(address.VesselId)!.Dynamics.Frame.Parts.First(part => part.Id == address.PartId);
}
