using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Science;

/// <summary>
/// What a kerbal could gain by going outside now, and who should go. Whether it is safe is not judged here.
/// </summary>
internal sealed class Outing(VesselScience vessel, PlanOuting request)
{
    // Metres of a part's reach that are left unused, so that a kerbal who sways is still within it.
    private const double Sway = 0.05;

    // Science below which nobody goes out.
    private const double LeastGain = 0.5;

    private bool HasLaterUse => request.MissionOutlook.Later.Count > 0 && request.Runs;

    public OutingReply Plan()
    {
        var mayGo = vessel.Values.Rules.AllowsEvaAnywhere || (vessel.IsAtHome && vessel.Place.IsOnGround);
        var crew =
            from cabin in vessel.Parts
            where mayGo && !vessel.IsOutside && cabin.Crew > 0
            from kerbal in vessel.Vessel.CrewOf(cabin.Id)
            where kerbal.Type != KerbalType.Tourist
            orderby vessel.DropStage(cabin), kerbal.Trait != Kerbal.Scientist, kerbal.IsPilot
            select (Kerbal: kerbal, Cabin: cabin);
        if (crew.FirstOrDefault() is not ({ } goer, { } home)) return new OutingReply { Errands = [] };
        var gain = Instrument.OfKerbal.Where(_ => request.Runs).Sum(each => GainOf(each, home));
        var errands = Errands(home, restores: goer.Trait == Kerbal.Scientist).ToList();
        return new OutingReply { Kerbal = goer.Name, Cabin = home.Id, Gathers = gain >= LeastGain, Errands = errands };
    }

    private double GainOf(Instrument own, CraftPart cabin) =>
        vessel.SubjectHere(own) is { } subject && VesselScience.HasRoomFor(cabin, subject.Id)
            ? vessel.ValueOf(subject)
            : 0;

    /// <summary>The most valuable first. A kerbal carries one result of each subject.</summary>
    private IEnumerable<ErrandRow> Errands(CraftPart cabin, bool restores)
    {
        var wanted = vessel.Results
            .Where(held => IsWorthFetching(held, cabin, restores))
            .GroupBy(held => held.Result.SubjectId, (_, alike) => alike.First())
            .ToLookup(held => held.Part);
        var spent = vessel.Instruments.Where(each => restores && each.IsSpent && IsNeeded(each.Info));
        return wanted.OrderByDescending(results => results.Sum(held => held.Value))
            .Select(results => results.Key)
            .Union(spent.Select(each => each.Part))
            .Select(part => new ErrandRow
            {
                PartId = part.Id,
                Reach = ArmsReach.Of(part.Info)!.Value - Sway,
                Subjects = [.. wanted[part].Select(held => held.Result.SubjectId)],
            });
    }

    private bool IsWorthFetching(HeldResult held, CraftPart cabin, bool restores)
    {
        if (held.Value < LeastGain || !VesselScience.HasRoomFor(cabin, held.Result.SubjectId)) return false;
        var isDropped = vessel.DropStage(held.Part) > vessel.DropStage(cabin);
        if (held.Instrument is not { } info) return isDropped;
        if (info.IsRerunnable || restores) return isDropped || IsNeeded(info);

        // Taking the result spends the instrument, which might be reset for a better one.
        return isDropped && !IsNamed(info) && NewValueHere(info) <= held.Value;
    }

    private bool IsNeeded(Instrument info) => HasLaterUse || IsNamed(info) || NewValueHere(info) >= LeastGain;

    private bool IsNamed(Instrument info) =>
        info.ExperimentId.Equals(request.Experiment?.Trim(), StringComparison.OrdinalIgnoreCase);

    /// <summary>Of the instrument's subject here, unless a result of that is aboard.</summary>
    private double NewValueHere(Instrument info)
    {
        if (!request.Runs || vessel.SubjectHere(info) is not { } subject) return 0;
        return vessel.Results.Exists(held => held.Result.SubjectId == subject.Id) ? 0 : vessel.ValueOf(subject);
    }
}
