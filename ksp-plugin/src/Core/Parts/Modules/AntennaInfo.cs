namespace KspMcp.Core.Parts;

/// <summary>An antenna, other than the small one that every command part has.</summary>
/// <param name="Power">The game's rating: metres of range to another like it.</param>
/// <param name="Relays">It passes on the signals of other vessels.</param>
public sealed record AntennaInfo(double Power, bool Relays) : IModuleRecord
{
    public static AntennaInfo? Read(IReadOnlyList<IModuleFields> modules)
    {
        if (modules.First("ModuleDataTransmitter") is not { } antenna) return null;
        var kind = antenna.Text("antennaType");
        if (kind is null or "INTERNAL") return null;
        return new AntennaInfo(antenna.Number("antennaPower") ?? 0, Relays: kind == "RELAY");
    }
}
