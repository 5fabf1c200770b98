using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Mining;

/// <summary>The ore that the player may know of. Nothing else is ever shown.</summary>
public static class OreKnowledge
{
    public const int FormatVersion = 1;

    /// <summary>A survey gives each biome's mean, and an analysis the true figures in it. Null with neither.</summary>
    public static double? KnownOre(this IHost host, Body body, double latitude, double longitude)
    {
        if (!body.HasSurface || host.Science.BiomeAt(body, latitude, longitude) is not { } biome) return null;
        var mining = host.Mining;
        if (mining.IsAnalysed(body, biome)) return mining.OreAt(body, latitude, longitude);
        return mining.IsSurveyed(body) ? mining.MeanOre(body, biome) : null;
    }

    /// <summary>For a rehearsal, in the form of a scenario's <c>ore</c>.</summary>
    public static JsonObject Write(IHost host)
    {
        var mining = host.Mining;
        var solid = host.Universe.Bodies.Where(body => body.HasSurface).ToList();
        var known =
            from body in solid
            from biome in host.Science.BiomesOf(body)
            let isAnalysed = mining.IsAnalysed(body, biome)
            where isAnalysed || mining.IsSurveyed(body)
            select new JsonObject
            {
                ["body"] = body.Name,
                ["biome"] = biome,
                ["mean"] = mining.MeanOre(body, biome),
                ["analysed"] = isAnalysed,
            };
        return new JsonObject
        {
            ["format_version"] = FormatVersion,
            ["surveyed"] = solid.Where(mining.IsSurveyed).Select(body => body.Name).ToList(),
            ["biomes"] = known.ToList(),
        };
    }
}
