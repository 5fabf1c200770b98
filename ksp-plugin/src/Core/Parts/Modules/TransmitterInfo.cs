namespace KspMcp.Core.Parts;

/// <summary>Only a relay passes on the signals of other vessels, and an internal antenna sends no science.</summary>
public enum AntennaKind { Internal, Direct, Relay }

/// <summary>Any antenna, the small one of a command part included.</summary>
/// <param name="Power">The game's rating: metres of range to another like it.</param>
/// <param name="Combines">It adds to the power of others that do, by <paramref name="Exponent"/>.</param>
/// <param name="Folds">It works only while it is extended.</param>
/// <param name="WindResistance">kPa of airflow that tear it off while it is.</param>
/// <param name="PacketInterval">Seconds.</param>
public sealed record TransmitterInfo(
    AntennaKind Kind,
    double Power,
    bool Combines,
    double Exponent,
    bool Folds,
    double WindResistance,
    double PacketMits,
    double PacketInterval,
    double PacketCharge) : IModuleRecord
{
    public static TransmitterInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleDataTransmitter") is not { } antenna) return null;
        var mast = modules.First("ModuleDeployableAntenna");
        return new TransmitterInfo(
            antenna.Text("antennaType") switch
            {
                "DIRECT" => AntennaKind.Direct,
                "RELAY" => AntennaKind.Relay,
                _ => AntennaKind.Internal,
            },
            antenna.Number("antennaPower") ?? 500_000,
            antenna.IsOn("antennaCombinable"),
            antenna.Number("antennaCombinableExponent") ?? 0.75,
            Folds: mast is not null,
            mast?.Number("windResistance") ?? 3,
            antenna.Number("packetSize") ?? 1,
            antenna.Number("packetInterval") ?? 0.5,
            antenna.Number("packetResourceCost") ?? 10);
    }
}
