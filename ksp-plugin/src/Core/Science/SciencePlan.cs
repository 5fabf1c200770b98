using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Science;

/// <summary>What is worth doing next under some orders, by one reading of the vessel. It changes nothing.</summary>
/// <param name="done">What this spell of work has done so far.</param>
internal sealed class SciencePlan(
    VesselScience vessel, ScienceOrders orders, Prospects prospects, IReadOnlyList<SubjectRow> done)
{
    // Science below which a lab's is left to grow.
    private const double LeastResearch = 1;

    private readonly Downlink link = new(vessel, orders.Reserve);

    /// <summary>Why the best of the results that should be sent cannot be; null if none waits.</summary>
    public SendingObstacle? Unsent => Outgoing().Select(link.ObstacleTo).FirstOrDefault(each => each is not null);

    /// <summary>A mission that has no later step home may yet be followed by one that has.</summary>
    private bool CanComeHome => orders.Outlook.Returns
        || vessel.Vessel.Crew.Count > 0
        || (vessel.IsAtHome && vessel.Place.IsOnGround && !orders.Outlook.FliesOn)
        || (vessel.IsAtHome && vessel.Parts.Exists(part => part.Info.Parachute is not null) && !GoesAway);

    private bool GoesAway => orders.Outlook.Later.Any(place => place.Body != vessel.Host.Universe.Home.Name);
    private bool IsRadioFree => vessel.Values.InFlight is null;

    /// <summary>In the order in which to try them. A lab takes a result before it is sent away.</summary>
    public IEnumerable<ScienceTask> Tasks()
    {
        Func<IEnumerable<ScienceTask>>[] kinds =
            [Discards, Runs, Errands, Processing, Collections, Sendings, Replacements, Labs];
        return kinds.SelectMany(kind => kind());
    }

    /// <summary>What is left undone that might have been expected, and why.</summary>
    public IEnumerable<string> Notes()
    {
        if (Unsent is { } obstacle)
        {
            var mits = Outgoing().First(each => link.ObstacleTo(each) == obstacle);
            var isLastResort = orders.Sending == SendingRule.AsNeeded && ToBeSent().Any(IsStranded);
            var what = isLastResort ? "will not come home, and cannot be sent instead" : "are not sent";
            yield return $"Some results {what}: {link.Explain(obstacle, mits)}.";
        }
        if (!orders.Runs) yield break;
        var candidates = Candidates().ToList();
        var saved = candidates.Where(each => each.Instrument.IsReady && each.Value >= Valuation.Least && IsSaved(each));
        if (Names(saved.Select(each => each.Instrument)) is { } names)
            yield return $"Kept for a later place that is worth more: {names}.";
        var full = candidates.Where(each => !each.Instrument.IsReady && each.Value >= Valuation.Least && !IsHeld(each));
        if (Names(full.Select(each => each.Instrument)) is { } holding)
            yield return $"Still holding an earlier result, with nowhere to put it: {holding}.";
        if (Names(vessel.Instruments.Where(each => each.IsSpent)) is { } spent)
            yield return $"Spent, until a scientist outside or a lab restores them: {spent}.";
    }

    private static string? Names(IEnumerable<MountedInstrument> instruments) =>
        instruments.Select(each => each.Part.Id).Distinct().ToList() is { Count: > 0 } ids
            ? Errors.Nearest.Some(ids)
            : null;

    private IEnumerable<ScienceTask> Discards() =>
        from held in vessel.Results
        where orders.Discards && held.Instrument is not null && IsChosen(held)
        select ScienceTask.Discard(vessel, held);

    private IEnumerable<ScienceTask> Runs() =>
        from each in Candidates()
        where each.Instrument.IsReady && (IsForced(each) || IsWorthRunning(each))
        select ScienceTask.Run(vessel, each.Instrument, each.Subject);

    /// <summary>Last, since a result that could be collected or sent has been by then.</summary>
    private IEnumerable<ScienceTask> Replacements() =>
        from each in Candidates()
        where orders.Replaces && IsRadioFree && each.Instrument.Info.IsResettable
        let part = each.Instrument.Part
        let held = vessel.Results.Find(held => held.Part == part && held.Result == each.Instrument.Reading)
        where held?.Subject is not null
        let isBetter = held.Subject!.Id != each.Subject.Id && each.Value > held.Value + Valuation.Least
        where IsForced(each) || (isBetter && IsWorthRunning(each))
        orderby held.Value
        select ScienceTask.Discard(vessel, held);

    /// <summary>Each instrument that could be run here if it were empty.</summary>
    private IEnumerable<Candidate> Candidates() =>
        from instrument in vessel.Instruments
        where orders.Runs && orders.Allows(instrument.Part, instrument.Info.ExperimentId)
        where vessel.WhyNotRun(instrument) is null
        let subject = vessel.SubjectHere(instrument.Info)!
        select new Candidate(instrument, subject, vessel.ValueOf(subject));

    /// <summary>What is named is run once, whatever it is worth.</summary>
    private bool IsForced(Candidate each)
    {
        var hasRun = done.Any(row => row.Done == ScienceDeed.Ran && row.Id == each.Subject.Id);
        return orders.Chooses(each.Instrument.Part, each.Subject.Experiment.Id) && !hasRun;
    }

    private bool IsWorthRunning(Candidate each) => each.Value >= Valuation.Least && !IsSaved(each) && !IsFutile(each);

    /// <summary>A repeat on a part that will be dropped, which no cabin could take in beside the first.</summary>
    private bool IsFutile(Candidate each) => IsHeld(each)
        && vessel.DropStage(each.Instrument.Part) != VesselScience.Stays
        && !vessel.Collectors.Any(container => VesselScience.HasRoomFor(container, each.Subject.Id));

    private bool IsHeld(Candidate each) => vessel.Results.Exists(held => held.Result.SubjectId == each.Subject.Id);

    /// <summary>
    /// One that works once waits, if there are as many better places ahead as there are such instruments.
    /// </summary>
    private bool IsSaved(Candidate each)
    {
        var info = each.Instrument.Info;
        var hasScientist = vessel.Values.Rules.AllowsEvaAnywhere && vessel.Parts.SelectMany(vessel.ScientistsIn).Any();
        if (info.IsRerunnable || hasScientist || RestoringLab() is not null) return false;
        var unused = vessel.Instruments.Count(other => other.IsReady && other.Info.ExperimentId == info.ExperimentId);
        return prospects.CountBetter(vessel, each.Subject, each.Value) >= Math.Max(1, unused);
    }

    private IEnumerable<ScienceTask> Collections() =>
        from held in vessel.Results
        where orders.Collects && orders.Allows(held.Part, held.Result.ExperimentId)
        where held.IsWorthKeeping || IsChosen(held) || held.Instrument is { IsRerunnable: true }
        from container in vessel.Collectors
        where IsSaferIn(container, held) && VesselScience.HasRoomFor(container, held.Result.SubjectId)
        select ScienceTask.Collect(vessel, vessel.Vessel.Id, held, container);

    private IEnumerable<ScienceTask> Errands()
    {
        if (!vessel.IsOutside || !orders.Reaches) yield break;
        var (near, suit) = (new ArmsReach(vessel), vessel.Parts[0]);
        foreach (var (vesselId, held) in near.Results.Where(each => IsToBeTaken(each.Held)))
        {
            if (VesselScience.HasRoomFor(suit, held.Result.SubjectId))
                yield return ScienceTask.Collect(vessel, vesselId, held, suit);
        }
        foreach (var (vesselId, spent) in near.Spent.Where(_ => orders.Restores && near.CanRestore))
        {
            if (orders.Allows(spent.Part, spent.Info.ExperimentId))
                yield return ScienceTask.RestoreByHand(vessel, vesselId, spent);
        }
    }

    private bool IsToBeTaken(HeldResult held) => orders.IsOnlyChoice
        ? orders.Collects && (orders.HasChoice ? IsChosen(held) : !held.Result.IsStored)
        : orders.Errands.Any(each => each.PartId == held.Part.Id && each.Subjects.Contains(held.Result.SubjectId));

    private bool IsSaferIn(CraftPart container, HeldResult held)
    {
        var longer = vessel.DropStage(held.Part).CompareTo(vessel.DropStage(container));
        return held.Result.IsStored ? longer > 0 : longer >= 0;
    }

    private IEnumerable<ScienceTask> Sendings()
    {
        if (!IsRadioFree) yield break;
        var results = ToBeSent().Where(held => link.ObstacleTo(held.Result.Mits) is null);
        var labs = LabsToSend().Where(lab => link.ObstacleTo(lab.Science.Lab.Science) is null);
        var tasks = results.Select(held => ScienceTask.Send(vessel, held, link))
            .Concat(labs.Select(lab => ScienceTask.SendResearch(vessel, lab, link)));
        foreach (var task in tasks) yield return link.IsFolded ? ScienceTask.Extend(vessel, link.Antenna!) : task;
    }

    /// <summary>The size in Mits of each thing that has to be sent, and is not just as well brought home.</summary>
    private IEnumerable<double> Outgoing() => ToBeSent()
        .Where(held => orders.Sending == SendingRule.All || IsStranded(held))
        .Select(held => held.Result.Mits)
        .Concat(LabsToSend().Select(lab => lab.Science.Lab.Science));

    private IEnumerable<HeldResult> ToBeSent() => vessel.Results
        .Where(held => orders.Allows(held.Part, held.Result.ExperimentId) && ShouldSend(held))
        .OrderByDescending(held => link.ValueOf(held) / held.Result.Mits);

    private bool ShouldSend(HeldResult held)
    {
        // What is made again after its like has been sent is for bringing home.
        var isRepeat = done.Any(row => row.Done == ScienceDeed.Sent && row.Id == held.Result.SubjectId);
        if (orders.Sending == SendingRule.Never || (isRepeat && !IsStranded(held))) return false;
        if (orders.Sending == SendingRule.All && IsChosen(held) && !isRepeat) return true;
        if (link.ValueOf(held) < Valuation.Least) return false;
        var losesNothing = link.ShareOf(held.Result.TransmitShare) >= 1;
        return orders.Sending == SendingRule.All || losesNothing || IsStranded(held) || IsInTheWay(held);
    }

    /// <summary>It will not be recovered.</summary>
    private bool IsStranded(HeldResult held)
    {
        if (vessel.IsAtHome && vessel.Place.IsOnGround && !orders.Outlook.FliesOn) return false;
        if (!CanComeHome) return true;
        var mayGoOutside = vessel.Vessel.Crew.Count > 0 && vessel.Values.Rules.AllowsEvaAnywhere;
        var mayBeFetched = mayGoOutside && !orders.IsLastChance;
        return vessel.DropStage(held.Part) != VesselScience.Stays && !mayBeFetched;
    }

    /// <summary>It would be thrown away for a better one, here or later.</summary>
    private bool IsInTheWay(HeldResult held)
    {
        if (!orders.Replaces || held is not { Instrument: { IsRerunnable: true } instrument, Subject: { } subject })
            return false;
        var here = vessel.SubjectHere(instrument);
        var isBetterHere = here is not null && vessel.ValueOf(here) > held.Value + Valuation.Least;
        var spare = vessel.Instruments.Count(each => each.IsReady && each.Info.ExperimentId == instrument.ExperimentId);
        return isBetterHere || prospects.CountBetter(vessel, subject, held.Value) > spare;
    }

    private bool IsChosen(HeldResult held) => orders.Chooses(held.Part, held.Result.ExperimentId);

    private IEnumerable<ScienceTask> Processing() =>
        from lab in StaffedLabs()
        where orders.FeedsLab
        let info = lab.Info.Module<LabInfo>()!
        from held in vessel.Results
        where held.Subject is not null && !lab.Science.Lab.Subjects.Contains(held.Subject.Id)
        let data = ScienceYield.LabData(info, held.Subject!, vessel.Place, vessel.IsAtHome)
        where lab.Science.Lab.Data + data <= info.DataCapacity
        select ScienceTask.Process(vessel, held, lab);

    private IEnumerable<ScienceTask> Labs()
    {
        var spent = vessel.Instruments.Where(each => each.IsSpent && orders.Allows(each.Part, each.Info.ExperimentId));
        if (RestoringLab() is { } restorer && IsRadioFree)
        {
            foreach (var each in spent) yield return ScienceTask.RestoreByLab(vessel, each, restorer);
        }
        var idle = StaffedLabs().Where(lab => lab.Science.Lab is { IsResearching: false, Data: > 0 });
        foreach (var lab in idle.Where(_ => orders.Researches && IsRadioFree))
            yield return ScienceTask.StartResearch(vessel, lab);
    }

    private IEnumerable<CraftPart> LabsToSend() =>
        vessel.Labs.Where(lab => orders.SendsResearch && lab.Science.Lab.Science >= LeastResearch);

    private CraftPart? RestoringLab() =>
        orders.Restores ? StaffedLabs().FirstOrDefault(lab => lab.Info.Module<LabInfo>()!.Restores) : null;

    private IEnumerable<CraftPart> StaffedLabs() => vessel.Labs.Where(lab => vessel.ScientistsIn(lab).Any());

    private sealed record Candidate(MountedInstrument Instrument, Subject Subject, double Value);
}
