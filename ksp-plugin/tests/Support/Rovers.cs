namespace KspMcp.Tests.Support;

/// <summary>Craft on wheels. Each stands on −y and drives along z.</summary>
public static class Rovers
{
    private const string Level = "[0, 0, 0, 1]", Reversed = "[0, 1, 0, 0]";

    /// <summary>The core's rotation, for one whose nose is forward.</summary>
    public const string FacingForward = "[0.70710678, 0, 0, 0.70710678]";

    /// <summary>A flat deck on four wheels, with a battery and a generator.</summary>
    /// <param name="core">How its probe core is turned; it points at the sky by default.</param>
    public static string[] Buggy(
        string wheel = "roverWheel1", double track = 1, double length = 1, string core = Level, string power = "rtg") =>
    [
        "deck structuralPanel2 'position': [0, 0, 0]",
        On("core", "probeCoreOcto.v2", 0, 0.25, 0, core),
        On("battery", "batteryBank", 0, 0.15, -0.3),
        On("power", power, 0, 0.4, 0.6, power == "rtg" ? Level : "[-0.70710678, 0, 0, 0.70710678]"),
        On("wheel.1", wheel, -track, -0.3, length),
        On("wheel.2", wheel, track, -0.3, length, Reversed),
        On("wheel.3", wheel, -track, -0.3, -length),
        On("wheel.4", wheel, track, -0.3, -length, Reversed),
    ];

    public static string On(string id, string part, double x, double y, double z, string rotation = Level) => Invariant(
        $"{id} {part} 'parent_id': 'deck', 'attach_node': 'srfAttach', 'position': [{x}, {y}, {z}], ")
        + $"'rotation': {rotation}";

    /// <summary>Parked, with its brakes on.</summary>
    public static Rig Parked(string[] parts, string body, double latitude, double longitude, long seed = 0)
    {
        var place = Invariant($"'landed': {{'latitude': {latitude}, 'longitude': {longitude}}}");
        return Flights.With(seed, Flights.Vessel(Data.Design(parts), $"'active': true, 'body': '{body}', {place}"));
    }

    /// <summary>The place so many metres from the vessel, on a bearing in radians.</summary>
    public static (double Latitude, double Longitude) Away(Rig rig, double metres, double bearing)
    {
        var state = rig.State;
        var way = state.North * Math.Cos(bearing) + state.East * Math.Sin(bearing);
        return state.Body.CoordinatesOf(state.Position + way * metres, state.Ut);
    }

    /// <summary>On the level plain by the space centre.</summary>
    public static Rig OnThePlain(string[] parts) => Parked(parts, "Kerbin", -0.07, -74.6);
}
