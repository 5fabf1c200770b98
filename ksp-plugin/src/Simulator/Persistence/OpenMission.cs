using KspMcp.Core;
using KspMcp.Core.Json;
using KspMcp.Core.Missions;
using KspMcp.Core.Saves;

namespace KspMcp.Simulator.Persistence;

/// <summary>The mission that holds Core's lease, with its server's record of it, and those that are parked.</summary>
/// <param name="Record">Null if none holds the lease.</param>
/// <param name="Replies">The latest by <c>request_id</c>, so that a step that is taken up sends nothing twice.</param>
/// <param name="Timeline">Which tells the steps that a later load undoes. A file need not have it.</param>
internal sealed record OpenMission(
    string? Id, JsonObject? Record, JsonObject Replies, TimelineJson? Timeline, IReadOnlyList<ParkedMission> Parked)
{
    // More than any one step asks for.
    private const int RepliesKept = 8;

    // No server's name, so that each sees the mission as one to take over.
    private const string Owner = "an earlier run";

    /// <summary>Of the one that flies, or else of the next to.</summary>
    public string? FirstId => Id ?? Parked.FirstOrDefault()?.Id;

    /// <returns>Null if there is none.</returns>
    public static OpenMission? In(Runtime runtime)
    {
        var reply = new JsonFields(runtime.Execute(ReadLease.Declaration.Name, []));
        var record = reply.Object("record")?.Source;
        var parked = runtime.Agenda.Parked;
        if (record is null && parked.Count == 0) return null;
        var replies = new JsonObject();
        foreach (var request in runtime.FirstReplies.Keys.Reverse().Take(RepliesKept).Reverse())
            replies[request] = runtime.FirstReplies.Find(request);
        var id = reply.Object("lease")?.Text("mission_id");
        return new OpenMission(id, record, replies, runtime.Timeline.Export(), parked);
    }

    public static OpenMission Read(JsonFields json) => new(
        json.Text("mission_id"),
        json.Object("record")?.Source,
        json.Object("replies")?.Source ?? throw json.Missing("replies"),
        json.Object("timeline") is { } timeline ? TimelineJson.Read(timeline) : null,
        [.. (json.Objects("parked") ?? []).Select(ParkedMission.Read)]);

    public JsonObject ToJson() => new()
    {
        ["mission_id"] = Id,
        ["record"] = Record,
        ["replies"] = Replies,
        ["timeline"] = Timeline?.ToJson(),
        ["parked"] = Parked.Select(each => each.ToJson()).ToList(),
    };

    /// <summary>Under a lease that has lapsed, as if its server had been killed. Any that are open stay.</summary>
    public void Reopen(Runtime runtime)
    {
        var isAnyFlying = runtime.Execute(ReadLease.Declaration.Name, [])["lease"] is not null;
        if (isAnyFlying || runtime.Agenda.Parked.Count > 0) return;
        if (Timeline is not null) runtime.Timeline.Reopening(Timeline);
        foreach (var mission in Parked) runtime.Agenda.Put(mission);
        if (Record is null) return;
        foreach (var entry in Replies.Where(each => runtime.FirstReplies.Find(each.Key) is null))
        {
            if (entry.Value is JsonObject reply) runtime.FirstReplies.Add(entry.Key, reply);
        }
        var terms = new JsonObject { ["action"] = "acquire", ["mission_id"] = Id, ["record"] = Record };
        terms["ttl_s"] = 0.0;
        runtime.Execute(AcquireLease.Declaration.Name, terms, Owner);
    }
}
