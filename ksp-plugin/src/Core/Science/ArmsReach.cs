using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Science;

/// <summary>The instruments and containers of other vessels that the active kerbal is near enough to work.</summary>
internal sealed class ArmsReach(VesselScience kerbal)
{
    // Metres between the kerbal and a vessel's centre, beyond which none of its parts is looked at.
    private const double Nearby = 200;

    public List<(string VesselId, CraftPart Part)> Parts { get; } = kerbal.IsOutside ? [.. PartsNear(kerbal)] : [];

    public bool CanRestore => kerbal.Vessel.Crew.Any(each => each.Trait == Kerbal.Scientist);

    public IEnumerable<(string VesselId, HeldResult Held)> Results =>
        from near in Parts
        from result in near.Part.Science.Results
        select (near.VesselId, kerbal.Appraise(near.Part, result));

    public IEnumerable<(string VesselId, MountedInstrument Instrument)> Spent =>
        from near in Parts
        from info in InstrumentsInfo.Of(near.Part.Info)
        let instrument = new MountedInstrument(near.Part, info)
        where instrument.IsSpent
        select (near.VesselId, instrument);

    /// <summary>Metres; null for a part with no science. A container also hands out its own part's readings.</summary>
    public static double? Of(PartInfo part) => InstrumentsInfo.Of(part)
        .Select(each => (double?)each.Reach)
        .Append(part.Module<ScienceContainerInfo>()?.Reach)
        .Max();

    private static IEnumerable<(string, CraftPart)> PartsNear(VesselScience kerbal)
    {
        var (host, here) = (kerbal.Host, kerbal.State.Position);
        return
            from other in host.Fleet.List()
            where other.Id != kerbal.Vessel.Id && other.Body == kerbal.State.Body
            where (other.Orbit.Position - here).Length < Nearby
            from part in host.Fleet.Nearby(other.Id)?.Describe().Parts() ?? []
            where Of(part.Info) is not null
            where (host.Flight.Eva.PoseOf(other.Id, part.Id).Position - here).Length <= Of(part.Info)
            select (other.Id, part);
    }
}
