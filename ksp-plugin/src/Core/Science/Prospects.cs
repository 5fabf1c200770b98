using KspMcp.Core.Hosting;

namespace KspMcp.Core.Science;

/// <summary>What the places that a mission has yet to reach are worth to each experiment.</summary>
internal sealed class Prospects(IHost host, MissionOutlook outlook)
{
    private readonly List<SciencePlace> inStep = [.. outlook.InStep.SelectMany(each => PlacesOf(host, each))];
    private readonly List<SciencePlace> later = [.. outlook.Later.SelectMany(each => PlacesOf(host, each))];

    /// <summary>The present step is taken to pass through each of its situations once.</summary>
    public void Reach(SciencePlace place) =>
        inStep.RemoveAll(each => each.Body == place.Body && each.Situation == place.Situation);

    /// <summary>How many other subjects lie ahead whose next result is worth more than that.</summary>
    public int CountBetter(VesselScience vessel, Subject subject, double value) => inStep.Concat(later)
        .Select(place => SubjectsAt(place, subject.Experiment.Id))
        .Where(subjects => subjects.Count > 0 && !(subjects.Count == 1 && subjects[0].Id == subject.Id))
        .GroupBy(subjects => (subjects[0].Id, subjects.Count), (_, alike) => alike.First())
        .Count(subjects => subjects.Average(vessel.ValueOf) > value + Valuation.Least);

    private static IEnumerable<SciencePlace> PlacesOf(IHost host, PlaceAhead span)
    {
        var body = host.Universe.Require(span.Body);
        if (span.Lowest is null && body.HasSurface) yield return new(body, ScienceSituation.SrfLanded, span.Biome);
        if (span.IsLanded) yield break;
        var science = host.Science.ScienceOf(body);
        var lowest = science.SituationAt(body, span.Lowest ?? 0);
        var highest = science.SituationAt(body, span.Highest ?? double.PositiveInfinity);
        foreach (var situation in SciencePlace.Situations.Where(each => each >= lowest && each <= highest))
            yield return new(body, situation, Biome: null);
    }

    /// <summary>One for each biome that it may turn out to be in.</summary>
    private List<Subject> SubjectsAt(SciencePlace place, string experimentId)
    {
        var science = host.Science;
        if (Subject.At(science, experimentId, place) is not { } subject) return [];
        var isOpen = place.Biome is null && subject.Experiment.TellsBiomesIn(place.Situation);
        var biomes = isOpen ? science.BiomesOf(place.Body) : [];
        return biomes.Count == 0
            ? [subject]
            : [.. biomes.Select(biome => Subject.At(science, experimentId, place with { Biome = biome })!)];
    }
}
