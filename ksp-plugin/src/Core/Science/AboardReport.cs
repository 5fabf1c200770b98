using KspMcp.Core.Crafts;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Science;

/// <summary>The results, instruments and labs that a vessel has.</summary>
internal static class AboardReport
{
    // Of each list, so that the reply stays under 20 kB.
    private const int MostRows = 60;

    private const double SecondsPerDay = 21_600;

    public static ScienceAboardReply Of(VesselScience vessel)
    {
        var link = new Downlink(vessel, new ScienceOrders().Reserve);
        var best = vessel.Results.OrderByDescending(held => held.Value).Take(MostRows);
        return new ScienceAboardReply
        {
            Subjects = [.. best.Select(held => RowOf(held, vessel, link))],
            TotalValue = Valuation.Rounded(vessel.TotalValue),
            Instruments = [.. vessel.Instruments.Take(MostRows).Select(RowOf)],
            Labs = [.. vessel.Labs.Select(lab => RowOf(lab, vessel))],
            Truncated = Math.Max(vessel.Results.Count, vessel.Instruments.Count) > MostRows,
            Notes = [.. Notes(vessel, link)],
        };
    }

    private static IEnumerable<string> Notes(VesselScience vessel, Downlink link)
    {
        if (vessel.Values.Rules.Science is null) yield return Survey.NoScience;
        if (vessel.Results.Count == 0) yield break;
        var smallest = vessel.Results.Min(held => held.Result.Mits);
        if (link.ObstacleTo(smallest) is { } obstacle)
            yield return $"Nothing can be sent now: {link.Explain(obstacle, smallest)}.";
    }

    private static SubjectRow RowOf(HeldResult held, VesselScience vessel, Downlink link) => new()
    {
        Id = held.Result.SubjectId,
        Value = Valuation.Rounded(held.Value),
        TransmitValue = Valuation.Rounded(link.ValueOf(held)),
        Charge = link.ChargeFor(held.Result.Mits),
        PartId = held.Part.Id,
        DroppedInStage = vessel.DropStage(held.Part) is var stage and not VesselScience.Stays ? stage : null,
    };

    private static InstrumentRow RowOf(MountedInstrument instrument) => new()
    {
        PartId = instrument.Part.Id,
        Experiment = instrument.Info.ExperimentId,
        State = instrument switch
        {
            { IsReady: true } => InstrumentState.Ready,
            { IsSpent: true } => InstrumentState.Spent,
            _ => InstrumentState.Full,
        },
    };

    private static LabRow RowOf(CraftPart lab, VesselScience vessel)
    {
        var (info, state) = (lab.Info.Module<LabInfo>()!, lab.Science.Lab);
        var dataPerSecond = state.Data * info.RateWith(vessel.ScientistsIn(lab).Select(kerbal => kerbal.Level));
        return new LabRow
        {
            PartId = lab.Id,
            Data = Valuation.Rounded(state.Data),
            Science = Valuation.Rounded(state.Science),
            SciencePerDay = Valuation.Rounded(dataPerSecond * info.SciencePerData * SecondsPerDay),
            Researching = state.IsResearching,
        };
    }
}
