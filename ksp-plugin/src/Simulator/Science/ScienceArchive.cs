using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Science;
using KspMcp.Core.Snapshots;
using KspMcp.Simulator.Career;

namespace KspMcp.Simulator.Science;

/// <summary>What each subject has earned. A sandbox keeps none.</summary>
public sealed class ScienceArchive(JsonFields json, Programme programme)
{
    public const string Key = "subjects";

    // Of a recovery's first value.
    private const double RecoveryCap = 1.2;

    // For recovering a vessel, the best first: the feat, the subject's word for it, and its value at home and away.
    private static readonly (Feat Feat, string Word, double AtHome, double Away)[] Trips =
    [
        (Feat.Landing, "Surfaced", 0, 15),
        (Feat.Splashdown, "Surfaced", 0, 15),
        (Feat.Flight, "Flew", 5, 12),
        (Feat.Suborbit, "SubOrbited", 8, 10),
        (Feat.Orbit, "Orbited", 10, 8),
        (Feat.Flyby, "FlewBy", 0, 6),
    ];

    private readonly Dictionary<string, double> earned = json.Object(Key) is { } stored
        ? stored.Source.Keys.ToDictionary(id => id, id => stored.Number(id, 0) ?? 0)
        : [];

    /// <summary>By subject, before the difficulty's multiplier.</summary>
    public IReadOnlyDictionary<string, double> Earned => earned;

    /// <param name="share">1 for a result that is recovered.</param>
    public void Submit(Subject subject, double share) => Submit(subject.Id, subject.FirstValue, subject.Cap, share);

    /// <summary>For a vessel that is recovered: at each body, only the best of what it did there counts.</summary>
    public void SubmitTrip(IEnumerable<Milestone> feats, string home)
    {
        foreach (var atBody in feats.GroupBy(entry => entry.Body))
        {
            var (word, value) = Trips
                .Where(trip => atBody.Any(entry => entry.Feat == trip.Feat))
                .Select(trip => (trip.Word, Value: atBody.Key == home ? trip.AtHome : trip.Away))
                .OrderByDescending(trip => trip.Value)
                .FirstOrDefault();
            value *= RecoveryValues.Of(atBody.Key);
            if (value > 0) Submit($"recovery@{atBody.Key}{word}", value, RecoveryCap * value, share: 1);
        }
    }

    public void WriteTo(JsonObject target) => target[Key] = ScienceJson.Write(earned);

    private void Submit(string id, double firstValue, double cap, double share)
    {
        if (programme.IsSandbox) return;
        earned.TryGetValue(id, out var before);
        earned[id] = ScienceYield.EarnedAfter(before, firstValue, cap, share);
        var gained = (earned[id] - before) * programme.Difficulty.GainMultiplier;
        programme.Ledger.Credit(new Reward(Science: gained));
    }
}
