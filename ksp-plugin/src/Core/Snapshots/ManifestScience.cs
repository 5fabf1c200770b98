using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Snapshots;

/// <summary>What a manifest says of a part's share in science. It reads the host once, on the main thread.</summary>
internal sealed class ManifestScience(IHost host)
{
    private readonly Dictionary<string, double> mits = host.Catalogue.Parts
        .SelectMany(InstrumentsInfo.Of, (_, instrument) => instrument.ExperimentId)
        .Distinct()
        .ToDictionary(id => id, id => host.Science.FindExperiment(id)?.Mits ?? 0);

    public ManifestPart With(ManifestPart row, CraftPart part)
    {
        var experiments = InstrumentsInfo.Of(part.Info).Select(instrument => instrument.ExperimentId).ToList();
        return row with
        {
            Experiments = experiments,
            ResultMits = experiments.ConvertAll(id => mits.TryGetValue(id, out var size) ? size : 0),
            HoldsResults = part.Science.Results.Count > 0,
            CollectsResults = part.Info.Module<ScienceContainerInfo>() is { CollectsInside: true },
            Radio = part is { IsBroken: false, Info.Transmitter: { Kind: not AntennaKind.Internal } radio }
                ? new() { Power = radio.Power, PacketMits = radio.PacketMits, PacketCharge = radio.PacketCharge }
                : null,
        };
    }
}
