using KspMcp.Core.Json;

namespace KspMcp.Core.Missions;

/// <summary>A mission that is open but does not fly, with its server's record of it.</summary>
/// <param name="Since">When it was parked. A load that undoes that moment makes its times worthless.</param>
public sealed record ParkedMission(Appointment Appointment, JsonObject Record, Moment Since)
{
    public string Id => Appointment.MissionId;

    public static ParkedMission Read(JsonFields json) => new(
        Appointment.Read(json.Object("appointment") ?? throw json.Missing("appointment")),
        json.Object("record")?.Source ?? throw json.Missing("record"),
        Moment.Read(json.Object("since") ?? throw json.Missing("since")));

    public JsonObject ToJson() => new()
    {
        ["appointment"] = Appointment.ToJson(),
        ["record"] = Record,
        ["since"] = new JsonObject { ["ut"] = Since.Ut, ["stretch"] = Since.Stretch },
    };
}
