using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Science;

/// <summary>One experiment in one place. Each result of it earns less than the one before.</summary>
/// <param name="Biome">Empty where the experiment does not tell biomes apart.</param>
/// <param name="Multiplier">The body's, for the situation.</param>
public sealed record Subject(
    Experiment Experiment, Body Body, ScienceSituation Situation, string Biome, double Multiplier)
{
    public string Id { get; } = $"{Experiment.Id}@{Body.Name}{Situation}{Biome}";
    public double FirstValue => Experiment.BaseValue * Multiplier;
    public double Cap => Experiment.Cap * Multiplier;

    /// <returns>Null where the experiment does not work.</returns>
    public static Subject? At(IScience science, string experimentId, SciencePlace place)
    {
        var (body, situation, biome) = place;
        if (science.FindExperiment(experimentId) is not { } experiment) return null;
        if (!experiment.WorksIn(situation, body)) return null;
        var named = experiment.TellsBiomesIn(situation) ? biome ?? "" : "";
        return new Subject(experiment, body, situation, named, science.ScienceOf(body).MultiplierIn(situation));
    }

    /// <returns>Null for an id of another form, such as a mod's.</returns>
    public static Subject? Parse(IHost host, string id)
    {
        var halves = id.Split(['@'], 2);
        if (halves.Length < 2 || host.Science.FindExperiment(halves[0]) is not { } experiment) return null;
        foreach (var body in host.Universe.Bodies)
        {
            if (After(body.Name, halves[1]) is not { } rest) continue;
            foreach (var situation in SciencePlace.Situations)
            {
                if (After(situation.ToString(), rest) is not { } biome) continue;
                return new(experiment, body, situation, biome, host.Science.ScienceOf(body).MultiplierIn(situation));
            }
        }
        return null;
    }

    /// <inheritdoc cref="ScienceYield.EarnedAfter"/>
    public double EarnedAfter(double earned, double share = 1) =>
        ScienceYield.EarnedAfter(earned, FirstValue, Cap, share);

    private static string? After(string start, string text) =>
        text.StartsWith(start, StringComparison.Ordinal) ? text.Substring(start.Length) : null;
}
