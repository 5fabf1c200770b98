using KspMcp.Core.Orbits;

namespace KspMcp.Core.Hosting;

/// <summary>The names and values are the game's.</summary>
public enum ScienceSituation
{
    SrfLanded = 1,
    SrfSplashed = 2,
    FlyingLow = 4,
    FlyingHigh = 8,
    InSpaceLow = 16,
    InSpaceHigh = 32,
}

/// <summary>A kind of experiment. Its values are for a place whose multiplier is 1.</summary>
/// <param name="BaseValue">Of the first result that is recovered.</param>
/// <param name="Cap">Of all results together.</param>
/// <param name="DataScale">Mits for each unit of the base value.</param>
/// <param name="SituationMask">The sum of the situations in which it works.</param>
/// <param name="BiomeMask">The sum of those in which each biome is a subject of its own.</param>
public sealed record Experiment(
    string Id, double BaseValue, double Cap, double DataScale, bool NeedsAtmosphere, int SituationMask, int BiomeMask)
{
    public double Mits => BaseValue * DataScale;

    public bool WorksIn(ScienceSituation situation, Body body) =>
        (SituationMask & (int)situation) != 0 && (!NeedsAtmosphere || body.Atmosphere is not null);

    public bool TellsBiomesIn(ScienceSituation situation) => (BiomeMask & (int)situation) != 0;
}

/// <summary>How a body multiplies the value of experiments, and the altitudes at which "high" begins.</summary>
public sealed record BodyScience(
    double Landed,
    double Splashed,
    double FlyingLow,
    double FlyingHigh,
    double InSpaceLow,
    double InSpaceHigh,
    double HighAirFrom,
    double HighSpaceFrom)
{
    public double MultiplierIn(ScienceSituation situation) => situation switch
    {
        ScienceSituation.SrfLanded => Landed,
        ScienceSituation.SrfSplashed => Splashed,
        ScienceSituation.FlyingLow => FlyingLow,
        ScienceSituation.FlyingHigh => FlyingHigh,
        ScienceSituation.InSpaceLow => InSpaceLow,
        _ => InSpaceHigh,
    };

    /// <summary>For a vessel that is off the ground.</summary>
    public ScienceSituation SituationAt(Body body, double altitude)
    {
        if (altitude < body.Atmosphere?.Depth)
            return altitude < HighAirFrom ? ScienceSituation.FlyingLow : ScienceSituation.FlyingHigh;
        return altitude < HighSpaceFrom ? ScienceSituation.InSpaceLow : ScienceSituation.InSpaceHigh;
    }
}
