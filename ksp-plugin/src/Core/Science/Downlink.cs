using KspMcp.Core.Comms;
using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Science;

/// <summary>Whether the vessel can send results home now, and at what price.</summary>
/// <param name="reserve">The share of the batteries' capacity that sending must leave in them.</param>
internal sealed class Downlink(VesselScience vessel, double reserve)
{
    private readonly ResourceTotal charge =
        vessel.Vessel.Resources().FirstOrDefault(total => total.Name == ResourceInfo.ElectricCharge);

    public CraftPart? Antenna { get; } = Antennas.ForScience(vessel.Craft);

    /// <summary>It must be extended first, and the air would not tear it off.</summary>
    public bool IsFolded => Transmitter is { Folds: true } && !Antenna!.IsDeployed && !IsInAir;

    private TransmitterInfo? Transmitter => Antenna?.Info.Transmitter;
    private bool Recharges => vessel.Parts.Exists(part => part.Info.Power.Solar + part.Info.Power.Constant > 0);
    private bool IsInAir => vessel.State is { AirDensity: > 0, IsOnGround: false };

    /// <summary>Of a result's value, with the bonus for the present signal.</summary>
    public double ShareOf(double ownShare) =>
        ScienceYield.TransmitShare(ownShare, vessel.Values.Rules.NeedsAntenna ? vessel.State.Signal.Strength : 0);

    /// <summary>What sending it would earn now.</summary>
    public double ValueOf(HeldResult held) =>
        held.Subject is { } subject ? vessel.Values.Of(subject, share: ShareOf(held.Result.TransmitShare)) : 0;

    /// <summary>Null with no antenna.</summary>
    public double? ChargeFor(double mits) =>
        Transmitter is { } radio ? Math.Ceiling(mits / radio.PacketMits) * radio.PacketCharge : null;

    /// <returns>Null if so many Mits can be sent, once the antenna is out.</returns>
    public SendingObstacle? ObstacleTo(double mits)
    {
        if (Transmitter is not { } radio) return SendingObstacle.NoAntenna;
        if (ChargeFor(mits) > (1 - reserve) * charge.Capacity) return SendingObstacle.SmallBatteries;
        if (radio.Folds && IsInAir) return SendingObstacle.InAir;
        if (ChargeFor(mits) > charge.Amount - reserve * charge.Capacity)
            return Recharges ? SendingObstacle.Recharging : SendingObstacle.NoCharge;
        return vessel.State.Signal.IsLinked || IsFolded ? null : SendingObstacle.NoLink;
    }

    /// <returns>A clause.</returns>
    public string Explain(SendingObstacle obstacle, double mits)
    {
        var price = Invariant($"it takes {ChargeFor(mits):F0} charge, {reserve * charge.Capacity:F0} is kept back");
        return obstacle switch
        {
            SendingObstacle.NoAntenna => "the vessel has no antenna but a pod's own, which cannot send science",
            SendingObstacle.InAir => "the air would tear off its antenna",
            SendingObstacle.NoLink => "the vessel has no link home",
            SendingObstacle.SmallBatteries => Invariant($"{price}, and the batteries hold only {charge.Capacity:F0}"),
            _ => Invariant($"{price}, and the vessel has {charge.Amount:F0}"),
        };
    }
}
