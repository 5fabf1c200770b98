using KspMcp.Core.Orbits;

namespace KspMcp.Core.Hosting;

/// <summary>The ore of the open save, and what the player has found out about it. Abundances are 0 to 1.</summary>
public interface IMining
{
    /// <summary>Degrees in.</summary>
    double OreAt(Body body, double latitude, double longitude);

    /// <summary>What the ore of a biome varies about. Biomes are named as <see cref="IScience"/> names them.</summary>
    double MeanOre(Body body, string biome);

    /// <summary>From orbit, by the survey scanner.</summary>
    bool IsSurveyed(Body body);

    /// <summary>On the ground, by the surface scanner.</summary>
    bool IsAnalysed(Body body, string biome);

    /// <summary>Of the active vessel. A drill that is not yet fully deployed drops the order without a word.</summary>
    void SetRunning(string partId, int recipe, bool on);
}
