using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Snapshots;

namespace KspMcp.Simulator.Career;

/// <summary>One kerbal on a career's roster.</summary>
internal sealed class Astronaut(Kerbal kerbal)
{
    public Kerbal Kerbal { get; set; } = kerbal;
    public CrewStatus Status { get; set; }

    /// <summary>When one who is missing comes back.</summary>
    public double BackAt { get; set; }

    /// <summary>Of all the trips that have ended in a recovery.</summary>
    public List<Milestone> Feats { get; private set; } = [];

    public bool IsOnPayroll => Kerbal.Type == KerbalType.Crew && Status != CrewStatus.Dead;

    public static Astronaut Read(JsonFields json) => new(KerbalJson.Read(json))
    {
        Status = json.Choice<CrewStatus>("status") ?? CrewStatus.Available,
        BackAt = json.Number("back_at") ?? 0,
        Feats = TripLog.Read(json, "feats"),
    };

    public void Learn(TripLog trip, string home)
    {
        Feats = [.. Feats.Union(trip.Entries)];
        Kerbal = Kerbal with { Level = Math.Max(Kerbal.Level, Experience.LevelOf(Experience.Of(Feats, home))) };
    }

    public JsonObject Write()
    {
        var json = KerbalJson.Write(Kerbal);
        json["status"] = Status.ToWire();
        json["back_at"] = BackAt;
        json["feats"] = TripLog.Write(Feats);
        return json;
    }
}
