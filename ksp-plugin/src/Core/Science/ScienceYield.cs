using KspMcp.Core.Parts;

namespace KspMcp.Core.Science;

/// <summary>The game's formulae for what a result earns, as players' saves show them.</summary>
public static class ScienceYield
{
    // The share by which a full signal raises what a transmission earns.
    private const double FullSignalBonus = 0.4;

    // The bonus is flat near no signal. This power gives 0.053 at half strength, as a mod's copy of the curve has it.
    private const double SignalExponent = 2.916;

    /// <summary>What a subject has earned in all, after one more result.</summary>
    /// <param name="firstValue">Of the first result that is recovered.</param>
    /// <param name="share">1 for a result that is recovered; else its <see cref="TransmitShare"/>.</param>
    public static double EarnedAfter(double earned, double firstValue, double cap, double share)
    {
        if (cap <= 0) return earned;
        var diminished = firstValue * share * (1 - earned / cap);
        var mostByThisWay = share * (firstValue + share * (cap - firstValue));
        return Math.Max(earned, Math.Min(earned + diminished, mostByThisWay));
    }

    /// <param name="strength">Of the signal, from 0 to 1; 0 where the save has no CommNet.</param>
    public static double TransmitShare(double ownShare, double strength) =>
        Math.Min(1, ownShare * (1 + FullSignalBonus * Math.Pow(strength, SignalExponent)));

    /// <summary>The data that a lab makes of a result, where the lab is.</summary>
    public static double LabData(LabInfo lab, Subject subject, SciencePlace place, bool isHome)
    {
        var data = subject.FirstValue;
        if (place.IsOnGround) data *= 1 + lab.SurfaceBonus;
        if (subject.Body == place.Body) data *= 1 + lab.ContextBonus;
        return place.IsOnGround && isHome ? data * lab.HomeFactor : data;
    }
}
