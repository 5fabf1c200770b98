using KspMcp.Core.Hosting;

namespace KspMcp.Core.Comms;

/// <summary>A dish on the home world. Degrees, and metres above the sea.</summary>
public sealed record GroundStation(string Name, double Latitude, double Longitude, double Altitude)
{
    // The space centre's comes first. Making History adds two, which are not counted on.
    private static readonly GroundStation[] Stock =
    [
        new("KSC", -0.0969, -74.6004, 43),
        new("Crater Rim", 9.45, -172.11, 4012),
        new("Harvester Massif", -11.95, 33.74, 2652),
        new("KSC2", 20.5829, -146.5116, 201),
        new("Mesa South", -59.59, -25.87, 5424),
        new("North Station One", 63.095, -90.08, 2777),
        new("Nye Island", 5.36, 108.55, 366),
    ];

    public static IReadOnlyList<GroundStation> Under(CommRules rules) => rules.HasExtraStations ? Stock : [Stock[0]];
}
