using KspMcp.Core;
using KspMcp.Core.Json;
using KspMcp.Core.Saves;

namespace KspMcp.Simulator.Persistence;

/// <summary>The mission that holds Core's lease, with its server's record of it.</summary>
/// <param name="Replies">The latest by <c>request_id</c>, so that a step that is taken up sends nothing twice.</param>
/// <param name="Timeline">Which tells the steps that a later load undoes. A file need not have it.</param>
internal sealed record OpenMission(string? Id, JsonObject Record, JsonObject Replies, TimelineJson? Timeline)
{
    // More than any one step asks for.
    private const int RepliesKept = 8;

    // No server's name, so that each sees the mission as one to take over.
    private const string Owner = "an earlier run";

    /// <returns>Null if there is none.</returns>
    public static OpenMission? In(Runtime runtime)
    {
        var reply = new JsonFields(runtime.Execute(ReadLease.Declaration.Name, []));
        if (reply.Object("record") is not { } record) return null;
        var replies = new JsonObject();
        foreach (var request in runtime.FirstReplies.Keys.Reverse().Take(RepliesKept).Reverse())
            replies[request] = runtime.FirstReplies.Find(request);
        var id = reply.Object("lease")!.Text("mission_id");
        return new OpenMission(id, record.Source, replies, runtime.Timeline.Export());
    }

    public static OpenMission Read(JsonFields json) => new(
        json.Text("mission_id"),
        json.Object("record")?.Source ?? throw json.Missing("record"),
        json.Object("replies")?.Source ?? throw json.Missing("replies"),
        json.Object("timeline") is { } timeline ? TimelineJson.Read(timeline) : null);

    public JsonObject ToJson() => new()
    {
        ["mission_id"] = Id,
        ["record"] = Record,
        ["replies"] = Replies,
        ["timeline"] = Timeline?.ToJson(),
    };

    /// <summary>Under a lease that has lapsed, as if its server had been killed. One that is open stays.</summary>
    public void Reopen(Runtime runtime)
    {
        if (runtime.Execute(ReadLease.Declaration.Name, [])["lease"] is not null) return;
        if (Timeline is not null) runtime.Timeline.Reopening(Timeline);
        foreach (var entry in Replies.Where(each => runtime.FirstReplies.Find(each.Key) is null))
        {
            if (entry.Value is JsonObject reply) runtime.FirstReplies.Add(entry.Key, reply);
        }
        var terms = new JsonObject { ["action"] = "acquire", ["mission_id"] = Id, ["record"] = Record };
        terms["ttl_s"] = 0.0;
        runtime.Execute(AcquireLease.Declaration.Name, terms, Owner);
    }
}
