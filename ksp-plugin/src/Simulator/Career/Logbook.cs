using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Simulator.Stock;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Career;

/// <summary>The trip of every vessel in flight, by its id, and of every kerbal, by name.</summary>
public sealed class Logbook(JsonFields json)
{
    private readonly Dictionary<string, TripLog> vessels = Read(json, "vessel_logs");
    private readonly Dictionary<string, TripLog> kerbals = Read(json, "kerbal_logs");

    public TripLog Of(SimVessel vessel) => Open(vessels, vessel.Id, vessel.Id);

    public TripLog Of(Kerbal kerbal) => Open(kerbals, kerbal.Name, launch: "");

    public void Note(SimVessel vessel, Milestone entry)
    {
        Of(vessel).Add(entry);
        foreach (var kerbal in vessel.Crew) Of(kerbal).Add(entry);
    }

    /// <summary>A piece has the past of the vessel that it has left.</summary>
    public void Parted(SimVessel vessel, SimVessel piece)
    {
        if (!piece.IsDebris) vessels[piece.Id] = new TripLog(Of(vessel).Launch, Of(vessel).Entries);
    }

    public void Joined(SimVessel host, SimVessel guest)
    {
        foreach (var entry in Of(guest).Entries) Of(host).Add(entry);
        vessels.Remove(guest.Id);
    }

    public void Close(Kerbal kerbal) => kerbals.Remove(kerbal.Name);

    /// <param name="fleet">The logs of vessels that are gone are left out.</param>
    public void WriteTo(JsonObject target, Fleet fleet)
    {
        target["vessel_logs"] = Write(vessels.Where(pair => fleet.Find(pair.Key) is not null));
        target["kerbal_logs"] = Write(kerbals);
    }

    private static TripLog Open(Dictionary<string, TripLog> logs, string key, string launch)
    {
        if (!logs.ContainsKey(key)) logs[key] = new TripLog(launch, []);
        return logs[key];
    }

    private static Dictionary<string, TripLog> Read(JsonFields json, string key) => json.Named(key).ToDictionary(
        each => each.Name, each => new TripLog(each.Fields.Word("launch"), TripLog.Read(each.Fields, "feats")));

    private static JsonObject Write(IEnumerable<KeyValuePair<string, TripLog>> logs)
    {
        var written = new JsonObject();
        foreach (var pair in logs.OrderBy(pair => pair.Key, StringComparer.Ordinal))
        {
            var log = pair.Value;
            written[pair.Key] = new JsonObject { ["launch"] = log.Launch, ["feats"] = TripLog.Write(log.Entries) };
        }
        return written;
    }
}
