using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Comms;

/// <summary>A vessel's antennas taken together, in metres of range to another like it.</summary>
/// <param name="Own">For its own link.</param>
/// <param name="Relay">For passing on the links of others; 0 with no relay antenna.</param>
public readonly record struct AntennaPower(double Own, double Relay);

/// <summary>What a vessel's parts and crew make of CommNet.</summary>
public static class Antennas
{
    /// <summary>Of those that work now.</summary>
    public static AntennaPower PowerOf(IEnumerable<CraftPart> parts) =>
        PowerOf(parts.Where(IsWorking).Select(part => part.Info.Transmitter!));

    /// <summary>Once all that fold are out.</summary>
    public static AntennaPower PowerIfExtended(IEnumerable<CraftPart> parts) =>
        PowerOf(parts.Where(part => !part.IsBroken).Select(part => part.Info.Transmitter).OfType<TransmitterInfo>());

    public static AntennaPower PowerOf(IEnumerable<TransmitterInfo> antennas)
    {
        var all = antennas.ToList();
        return new AntennaPower(Combined(all), Combined(all.FindAll(each => each.Kind == AntennaKind.Relay)));
    }

    public static bool IsWorking(CraftPart part) =>
        part is { IsBroken: false, Info.Transmitter: { } antenna } && (part.IsDeployed || !antenna.Folds);

    /// <summary>The strongest that can send science, though it may have to be extended; null with none.</summary>
    public static CraftPart? ForScience(Craft craft) => craft.Parts()
        .Where(part => part is { IsBroken: false, Info.Transmitter.Kind: AntennaKind.Direct or AntennaKind.Relay })
        .OrderByDescending(part => part.Info.Transmitter!.Power)
        .FirstOrDefault();

    /// <summary>What a vessel is left with while it has no link.</summary>
    /// <param name="crewOf">Gives the kerbals in a part, by its id.</param>
    public static ControlLevel ControlWithoutLink(
        IEnumerable<CraftPart> parts, Func<string, IEnumerable<Kerbal>> crewOf, CommRules rules)
    {
        var commands = parts.Where(part => part.Info.Command is not null).ToList();
        var crew = commands.SelectMany(part => crewOf(part.Id)).Where(each => each.Type != KerbalType.Tourist).ToList();
        if (crew.Count > 0) return crew.Exists(each => each.IsPilot) ? ControlLevel.Full : ControlLevel.PartialManned;
        if (!commands.Exists(part => part.Info.Command!.MinimumCrew == 0)) return ControlLevel.Full;
        return rules.IsSignalRequired ? ControlLevel.None : ControlLevel.PartialUnmanned;
    }

    /// <summary>
    /// The strongest × (their sum / the strongest) ^ e, where e is the mean of their exponents by power. One that does
    /// not combine counts alone.
    /// </summary>
    private static double Combined(List<TransmitterInfo> antennas)
    {
        var alone = antennas.Select(each => each.Power).DefaultIfEmpty().Max();
        var combining = antennas.FindAll(each => each is { Combines: true, Power: > 0 });
        if (combining.Count == 0) return alone;
        var strongest = combining.Max(each => each.Power);
        var sum = combining.Sum(each => each.Power);
        var exponent = combining.Sum(each => each.Exponent * each.Power) / sum;
        return Math.Max(alone, strongest * Math.Pow(sum / strongest, exponent));
    }
}
