using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Navigation;

namespace KspMcp.Core.Snapshots;

/// <summary>What a rehearsal must know of a career, in the form of a scenario's <c>career</c>.</summary>
internal static class CareerJson
{
    /// <returns>Null for a sandbox that has no CommNet.</returns>
    public static JsonObject? Write(IHost host)
    {
        var rules = host.Rules;
        var comms = LinkCommands.FiguresOf(rules)?.ToJson();
        if (rules is { Funds: null, Science: null })
            return comms is null ? null : new JsonObject { ["commnet"] = true, ["comms"] = comms };
        var facilities = new JsonObject();
        foreach (var state in host.Career.Facilities()) facilities[state.Facility.ToWire()] = state.Level;
        return new JsonObject
        {
            ["funds"] = rules.Funds,
            ["science"] = rules.Science,
            ["commnet"] = rules.NeedsAntenna,
            ["comms"] = comms,
            ["facilities"] = facilities,
            ["contracts"] = host.Career.Contracts.List()
                .Where(contract => contract.State == ContractState.Active)
                .Select(contract => contract.ToJson())
                .ToList(),
            ["subjects"] = ScienceJson.Write(host.Science.Archive()),
            ["crew"] = host.Fleet.AvailableCrew().Select(KerbalJson.Write).ToList(),
        };
    }
}
