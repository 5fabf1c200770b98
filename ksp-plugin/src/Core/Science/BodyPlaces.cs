using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Science;

/// <summary>Every place at a body that a vessel can come to.</summary>
internal static class BodyPlaces
{
    // Degrees between the places whose biome is looked at, and the most heights that are asked for in each biome.
    private const int GridStep = 8, MostSoundings = 5;

    // The space centre's own biomes that a launch begins in.
    private static readonly string[] LaunchSites = ["LaunchPad", "Runway"];

    public static List<SciencePlace> Of(IHost host, Body body)
    {
        var science = host.Science.ScienceOf(body);
        var named = host.Science.BiomesOf(body);
        List<string?> biomes = named.Count > 0 ? [.. named] : [null];
        var seas = Seas(host, body);
        var onGround = biomes.Concat(body == host.Universe.Home ? LaunchSites : []).Select(
            biome => new SciencePlace(
                body, seas.Contains(biome) ? ScienceSituation.SrfSplashed : ScienceSituation.SrfLanded, biome));
        var aloft =
            from situation in SciencePlace.Situations
            where situation >= science.SituationAt(body, altitude: 0)
            from biome in biomes
            select new SciencePlace(body, situation, biome);
        return [.. body.HasSurface ? onGround : [], .. aloft];
    }

    /// <summary>The biomes that lie mostly under the sea.</summary>
    private static HashSet<string?> Seas(IHost host, Body body)
    {
        if (!body.HasOcean) return [];
        var grid =
            from row in Enumerable.Range(0, 180 / GridStep + 1)
            from column in Enumerable.Range(0, 360 / GridStep)
            select (Latitude: row * GridStep - 88.0, Longitude: column * GridStep - 180.0);
        var byBiome = grid.GroupBy(place => host.Science.BiomeAt(body, place.Latitude, place.Longitude));
        return [.. byBiome.Where(places => IsMostlyWet(host, body, [.. places])).Select(places => places.Key)];
    }

    private static bool IsMostlyWet(IHost host, Body body, List<(double Latitude, double Longitude)> places)
    {
        var sounded = places.Where((_, index) => index % (places.Count / MostSoundings + 1) == 0).ToList();
        var wet = sounded.Count(place => host.Universe.TerrainHeight(body, place.Latitude, place.Longitude) < 0);
        return 2 * wet > sounded.Count;
    }
}
