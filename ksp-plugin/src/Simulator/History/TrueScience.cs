using KspMcp.Core.Json;
using KspMcp.Core.Parts;
using KspMcp.Core.Science;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.History;

/// <summary>What the history says of the active vessel's science. Core's plans have no part in it.</summary>
internal static class TrueScience
{
    public static void AddTo(JsonObject state, SimHost host, SimVessel vessel)
    {
        var (place, parts) = (host.Science.PlaceOf(vessel), vessel.Dynamics.Frame.Parts);
        var results = parts.SelectMany(part => part.Science.Results).ToList();
        double ValueOf(Subject? subject, double share)
        {
            if (subject is null) return 0;
            host.Programme.Archive.Earned.TryGetValue(subject.Id, out var earned);
            return (subject.EarnedAfter(earned, share) - earned) * host.Programme.Difficulty.GainMultiplier;
        }

        var untaken =
            from part in parts
            from instrument in InstrumentsInfo.Of(part.Info)
            where instrument is { IsRerunnable: true, NeedsOpenAir: false } && IsManned(instrument, part.Crew, vessel)
            where part.Science.ReadingOf(instrument.ExperimentId) is null
            let subject = Subject.At(host.Science, instrument.ExperimentId, place)
            where !results.Exists(result => result.SubjectId == subject?.Id)
            select ValueOf(subject, share: 1);
        var unsent = results.Select(result => ValueOf(Subject.Parse(host, result.SubjectId), result.TransmitShare));
        state["biome"] = place.Biome;
        state["science_untaken"] = untaken.DefaultIfEmpty().Max();
        state["science_unsent"] = unsent.DefaultIfEmpty().Max();
    }

    private static bool IsManned(Instrument instrument, int crewInPart, SimVessel vessel) =>
        vessel.Walker is null && (instrument.Usage == Usage.Control || crewInPart > 0);
}
