using KspMcp.Core.Config;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Career.Contracts;

/// <summary>Reads the game's contracts by the classes and fields of their saved form.</summary>
public static class SavedContracts
{
    private static readonly Dictionary<string, ContractKind> Kinds = new()
    {
        ["ExplorationContract"] = ContractKind.Exploration,
        ["SatelliteContract"] = ContractKind.Satellite,
        ["RecoverAsset"] = ContractKind.Rescue,
        ["TourismContract"] = ContractKind.Tourism,
        ["CollectScience"] = ContractKind.Science,
        ["PlantFlag"] = ContractKind.Flag,
        ["StationContract"] = ContractKind.Station,
        ["PartTest"] = ContractKind.PartTest,
        ["SurveyContract"] = ContractKind.Survey,
        ["BaseContract"] = ContractKind.Base,
        ["ARMContract"] = ContractKind.Asteroid,
        ["CometDetectionContract"] = ContractKind.Comet,
        ["CometSampleContract"] = ContractKind.Comet,
        ["GrandTour"] = ContractKind.GrandTour,
        ["ISRUContract"] = ContractKind.Mining,
        ["OrbitalConstructionContract"] = ContractKind.Construction,
        ["RoverConstructionContract"] = ContractKind.Construction,
        ["VesselRepairContract"] = ContractKind.Repair,
        ["SentinelContract"] = ContractKind.Sentinel,
    };

    // The figures of a contract's "values", in their order.
    private enum Value
    {
        OfferLasts, TimeAllowed, Advance, Funds, FundsPenalty, Science, Reputation, ReputationPenalty,
        Expires, Accepted, Deadline,
    }

    /// <param name="bodies">In the game's order, by which a save counts them.</param>
    /// <returns>Null for one that was never offered, or has gone without being taken.</returns>
    public static ContractRow? Read(string id, ISavedContract saved, IReadOnlyList<Body> bodies)
    {
        if (StateOf(saved["state"]) is not { } state) return null;
        var values = Values(saved);
        double Of(Value value) => values.ElementAtOrDefault((int)value);
        double? Time(Value value, bool applies) => applies && Of(value) > 0 ? Of(value) : null;
        var hasDeadline = saved["deadlineType"] != "None";
        return new ContractRow
        {
            Id = id,
            Kind = Kinds.TryGetValue(saved["type"] ?? "", out var kind) ? kind : ContractKind.Other,
            Goal = saved.Title,
            State = state,
            Prestige = (int)(ConfigText.ToNumber(saved["prestige"] ?? "") ?? 0),
            Advance = Of(Value.Advance),
            Funds = Of(Value.Funds),
            Science = Of(Value.Science),
            Reputation = Of(Value.Reputation),
            FundsPenalty = Of(Value.FundsPenalty),
            ReputationPenalty = Of(Value.ReputationPenalty),
            ExpiresUt = Time(Value.Expires, state == ContractState.Offered && saved["expiryType"] != "None"),
            TimeAllowed = Time(Value.TimeAllowed, state == ContractState.Offered && hasDeadline),
            DeadlineUt = Time(Value.Deadline, state == ContractState.Active && hasDeadline),
            Conditions = [.. new SavedConditions(saved, bodies).ReadAll()],
        };
    }

    internal static List<double> Values(ISavedContract saved) =>
        [.. (saved["values"] ?? "").Split(',').Select(text => ConfigText.ToNumber(text) ?? 0)];

    private static ContractState? StateOf(string? state) => state switch
    {
        "Offered" => ContractState.Offered,
        "Active" => ContractState.Active,
        "Completed" => ContractState.Completed,
        "Failed" or "DeadlineExpired" => ContractState.Failed,
        "Cancelled" => ContractState.Cancelled,
        _ => null,
    };
}
