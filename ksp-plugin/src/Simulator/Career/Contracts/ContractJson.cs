using KspMcp.Core.Json;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator.Career.Contracts;

/// <summary>Reads a contract as the wire writes it, from a save, a snapshot or a scenario.</summary>
internal static class ContractJson
{
    public static ContractRow Read(JsonFields json) => new()
    {
        Id = json.Word("id"),
        Kind = json.Choice<ContractKind>("kind") ?? throw json.Missing("kind"),
        Goal = json.Word("goal"),
        State = json.Choice<ContractState>("state") ?? ContractState.Offered,
        Prestige = json.Integer("prestige", 0, Prestige.Highest) ?? 0,
        Advance = json.Number("advance") ?? 0,
        Funds = json.Number("funds") ?? 0,
        Science = json.Number("science") ?? 0,
        Reputation = json.Number("reputation") ?? 0,
        FundsPenalty = json.Number("funds_penalty") ?? 0,
        ReputationPenalty = json.Number("reputation_penalty") ?? 0,
        ExpiresUt = json.Number("expires_ut"),
        TimeAllowed = json.Number("time_allowed"),
        DeadlineUt = json.Number("deadline_ut"),
        IsBinding = json.Is("is_binding"),
        Conditions = [.. json.Each("conditions").Select(ReadCondition)],
    };

    private static ConditionRow ReadCondition(JsonFields json) => new()
    {
        Kind = json.Choice<ConditionKind>("kind") ?? throw json.Missing("kind"),
        State = json.Choice<ConditionState>("state") ?? ConditionState.Unmet,
        Text = json.Text("text"),
        Body = json.Text("body"),
        Feat = json.Choice<Feat>("feat"),
        Situation = json.Choice<Situation>("situation"),
        Name = json.Text("name"),
        Parts = json.Texts("parts") ?? [],
        Modules = json.Texts("modules") ?? [],
        Systems = json.Texts("systems") ?? [],
        Crewed = json.Flag("crewed"),
        IsNew = json.Is("is_new"),
        Min = json.Number("min"),
        Max = json.Number("max"),
        Orbit = json.Object("orbit") is { } orbit ? ReadOrbit(orbit) : null,
        Deviation = json.Number("deviation"),
        Latitude = json.Number("latitude"),
        Longitude = json.Number("longitude"),
        Funds = json.Number("funds") ?? 0,
        Science = json.Number("science") ?? 0,
        Reputation = json.Number("reputation") ?? 0,
    };

    private static WantedOrbit ReadOrbit(JsonFields json) => new()
    {
        Periapsis = json.Figure("periapsis"),
        Apoapsis = json.Figure("apoapsis"),
        Inclination = json.Number("inclination") ?? 0,
        Lan = json.Number("lan") ?? 0,
        ArgumentOfPeriapsis = json.Number("argument_of_periapsis") ?? 0,
    };
}
