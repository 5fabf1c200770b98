using KspMcp.Core.Crafts;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Science;

/// <summary>
/// One thing that a player could do with a click. Success is told by what the vessel shows afterwards.
/// </summary>
/// <param name="Key">It is the same for each try of the same thing.</param>
/// <param name="IsDone">Asked of later readings of the vessel.</param>
/// <param name="Row">What to report once it is done; null for nothing.</param>
internal sealed record ScienceTask(
    string Key, Action Begin, Func<VesselScience, bool> IsDone, Func<VesselScience, SubjectRow?> Row)
{
    /// <summary>Of a task that goes on by radio, while others are done.</summary>
    public Transmission? Transmission { get; init; }

    /// <summary>The id of an antenna that it extends, which may find no link.</summary>
    public string? UnfoldsAntenna { get; init; }

    public static ScienceTask Run(VesselScience vessel, MountedInstrument instrument, Subject subject)
    {
        var (partId, experimentId) = (instrument.Part.Id, instrument.Info.ExperimentId);
        HeldResult? ReadingIn(VesselScience now) =>
            now.Results.Find(held => held.Part.Id == partId && held.Instrument?.ExperimentId == experimentId);

        return new(
            $"run {partId} {subject.Id}",
            () => vessel.Host.Science.Run(partId, experimentId),
            now => ReadingIn(now) is not null,
            now => RowOf(ReadingIn(now)!, ScienceDeed.Ran));
    }

    public static ScienceTask Discard(VesselScience vessel, HeldResult held) => new(
        $"discard {held.Part.Id} {held.Result.SubjectId}",
        () => vessel.Host.Science.Discard(held.Part.Id, held.Result),
        now => !Of(now, held.Part).Results.Contains(held.Result),
        _ => RowOf(held, ScienceDeed.Discarded));

    /// <param name="vesselId">Of the one that holds it.</param>
    public static ScienceTask Collect(VesselScience vessel, string vesselId, HeldResult held, CraftPart container)
    {
        var count = StoredIn(container.Science);
        return new(
            $"collect {held.Part.Id} {held.Result.SubjectId}",
            () => vessel.Host.Science.Collect(new PartAddress(vesselId, held.Part.Id), held.Result, container.Id),
            now => StoredIn(Of(now, container)) > count,
            _ => RowOf(held, ScienceDeed.Collected) with { PartId = container.Id });
    }

    public static ScienceTask Extend(VesselScience vessel, CraftPart antenna) => new(
        $"extend {antenna.Id}",
        () => vessel.Vessel.Press(antenna.Id, "Extend"),
        now => now.State.Signal.IsLinked && now.Parts.Exists(part => part.Id == antenna.Id && part.IsDeployed),
        _ => null)
    {
        UnfoldsAntenna = antenna.Id,
    };

    public static ScienceTask Send(VesselScience vessel, HeldResult held, Downlink link)
    {
        var (partId, subjectId) = (held.Part.Id, held.Result.SubjectId);
        var share = link.ShareOf(held.Result.TransmitShare);
        var isToEarn = vessel.Values.Rules.Science is not null && link.ValueOf(held) >= Valuation.Least;
        return ByRadio(
            new Transmission(subjectId, partId, share, vessel.Values.Archived(subjectId), isToEarn),
            () => vessel.Host.Science.Send(partId, held.Result, link.Antenna!.Id));
    }

    public static ScienceTask SendResearch(VesselScience vessel, CraftPart lab, Downlink link)
    {
        var science = vessel.Values.Rules.Science;
        return ByRadio(
            new Transmission(Transmission.Research, lab.Id, Share: 1, science ?? 0, IsToEarn: science is not null),
            () => vessel.Host.Science.SendResearch(lab.Id, link.Antenna!.Id));
    }

    public static ScienceTask Process(VesselScience vessel, HeldResult held, CraftPart lab) => new(
        $"process {lab.Id} {held.Result.SubjectId}",
        () => vessel.Host.Science.Process(held.Part.Id, held.Result, lab.Id),
        now => Of(now, lab).Lab.Subjects.Contains(held.Result.SubjectId),
        _ => RowOf(held, ScienceDeed.Processed) with { PartId = lab.Id });

    public static ScienceTask StartResearch(VesselScience vessel, CraftPart lab) => new(
        $"research {lab.Id}",
        () => vessel.Host.Science.StartResearch(lab.Id),
        now => Of(now, lab).Lab.IsResearching,
        _ => null);

    public static ScienceTask RestoreByLab(VesselScience vessel, MountedInstrument spent, CraftPart lab) => new(
        $"restore {spent.Part.Id} {spent.Info.ExperimentId}",
        () => vessel.Host.Science.RestoreAll(lab.Id),
        now => !Of(now, spent.Part).Spent.Contains(spent.Info.ExperimentId),
        _ => Restored(spent));

    public static ScienceTask RestoreByHand(VesselScience kerbal, string vesselId, MountedInstrument spent) => new(
        $"restore {spent.Part.Id} {spent.Info.ExperimentId}",
        () => kerbal.Host.Science.Restore(new PartAddress(vesselId, spent.Part.Id), spent.Info.ExperimentId),
        now => now.Host.Fleet.Nearby(vesselId)?.Describe().Parts().Find(each => each.Id == spent.Part.Id) is { } part
            && !part.Science.Spent.Contains(spent.Info.ExperimentId),
        _ => Restored(spent));

    private static SubjectRow Restored(MountedInstrument spent) =>
        new() { Id = spent.Info.ExperimentId, Value = 0, PartId = spent.Part.Id, Done = ScienceDeed.Restored };

    private static ScienceTask ByRadio(Transmission transmission, Action begin) =>
        new($"send {transmission.PartId} {transmission.SubjectId}", begin, _ => true, _ => null)
        {
            Transmission = transmission,
        };

    private static int StoredIn(PartScience part) => part.Results.Count(result => result.IsStored);

    /// <summary>What a part of an earlier reading holds now.</summary>
    private static PartScience Of(VesselScience now, CraftPart part) =>
        now.Parts.Find(each => each.Id == part.Id)?.Science ?? PartScience.Empty;

    private static SubjectRow RowOf(HeldResult held, ScienceDeed deed) =>
        new() { Id = held.Result.SubjectId, Value = Valuation.Rounded(held.Value), PartId = held.Part.Id, Done = deed };
}
