using KspMcp.Core.Json;
using KspMcp.Simulator.Career;
using KspMcp.Simulator.Hosting;

namespace KspMcp.Simulator.History;

/// <summary>What the history says of a career or a science game.</summary>
internal sealed class TrueCareer(SimHost host)
{
    // As they were last told.
    private (double? Funds, double? Science) balance;
    private HashSet<string> subjects = [];
    private int researched;

    public bool HasChanged => balance != (Ledger.Funds, Ledger.Science);

    private Ledger Ledger => host.Programme.Ledger;

    /// <summary>What a scenario or a save brings with it is no news.</summary>
    public void Restart()
    {
        subjects = [.. host.Programme.Archive.Earned.Keys];
        balance = default;
    }

    /// <summary>Adds an event for each subject that has earned science for the first time.</summary>
    /// <returns>Null for a sandbox.</returns>
    public JsonObject? Tell(List<JsonObject> events)
    {
        if (HasChanged)
        {
            var firsts = host.Programme.Archive.Earned.Where(each => each.Value > 0 && subjects.Add(each.Key));
            events.AddRange(firsts.Select(each => new JsonObject { ["event"] = "credited", ["subject"] = each.Key }));
            researched = host.Programme.Research.Nodes.Count(node => node.IsResearched);
            balance = (Ledger.Funds, Ledger.Science);
        }
        if (host.Programme.IsSandbox) return null;
        return new JsonObject { ["funds"] = Ledger.Funds, ["science"] = Ledger.Science, ["researched"] = researched };
    }
}
