using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;
using KspMcp.Game.Flight;
using KspMcp.Game.Science;

namespace KspMcp.Game.Mining;

/// <summary>The game's map of resources, and the switches of the active vessel's converters.</summary>
internal sealed class GameMining(IFlight flight) : IMining
{
    public double OreAt(Body body, double latitude, double longitude) => ResourceMap.Instance.GetAbundance(
        RequestFor(body) with { Latitude = latitude, Longitude = longitude });

    public double MeanOre(Body body, string biome) => ResourceMap.Instance.GetAbundance(
        RequestFor(body) with { BiomeName = NameOf(body, biome), ExcludeVariance = true });

    public bool IsSurveyed(Body body) => ResourceMap.Instance.IsPlanetScanned(SourceOf(body).flightGlobalsIndex);

    public bool IsAnalysed(Body body, string biome) =>
        ResourceMap.Instance.IsBiomeUnlocked(SourceOf(body).flightGlobalsIndex, NameOf(body, biome));

    public void SetRunning(string partId, int recipe, bool on)
    {
        var converter = Converters.Of(((GameVessel)flight.Vessel!).Parts.Find(partId))[recipe];
        if (on) converter.StartResourceConverter();
        else converter.StopResourceConverter();
    }

    private static CelestialBody SourceOf(Body body) => FlightGlobals.Bodies.Find(each => each.bodyName == body.Name);

    /// <summary>The map of resources keeps the spaces that a subject's id leaves out.</summary>
    private static string NameOf(Body body, string biome) =>
        SourceOf(body).BiomeMap.Attributes.First(each => GameScience.IdOf(each.name) == biome).name;

    private static AbundanceRequest RequestFor(Body body) => new()
    {
        BodyId = SourceOf(body).flightGlobalsIndex,
        ResourceName = ResourceInfo.Ore,
        ResourceType = HarvestTypes.Planetary,
        CheckForLock = false,
    };
}
