namespace KspMcp.Core.Crafts;

/// <summary>What one run of an experiment gave.</summary>
/// <param name="SubjectId">The game's: experiment@BodySituationBiome.</param>
/// <param name="TransmitShare">Of its value, that sending it earns with no bonus for the signal.</param>
/// <param name="IsStored">It is in the part's container, and not in the instrument that made it.</param>
public sealed record ScienceResult(string SubjectId, double Mits, double TransmitShare, bool IsStored = false)
{
    public string ExperimentId => SubjectId.Split('@')[0];
}

/// <param name="Science">That it has made, and not yet sent.</param>
/// <param name="Subjects">Those that it has had. It takes each once.</param>
public sealed record LabState(double Data, double Science, bool IsResearching, IReadOnlyList<string> Subjects)
{
    public static LabState Empty { get; } = new(0, 0, false, []);
}

/// <summary>It never changes, so copies of a part may share it.</summary>
/// <param name="Spent">The experiments that the part cannot run again until it is restored.</param>
public sealed record PartScience(IReadOnlyList<ScienceResult> Results, IReadOnlyList<string> Spent, LabState Lab)
{
    public static PartScience Empty { get; } = new([], [], LabState.Empty);

    /// <summary>The result in the part's instrument for that experiment.</summary>
    public ScienceResult? ReadingOf(string experimentId) =>
        Results.FirstOrDefault(result => !result.IsStored && result.ExperimentId == experimentId);

    public bool Stores(string subjectId) => Results.Any(result => result.IsStored && result.SubjectId == subjectId);

    public PartScience With(ScienceResult result) => this with { Results = [.. Results, result] };

    /// <summary>Of two that are alike, one stays.</summary>
    public PartScience Without(ScienceResult result)
    {
        var rest = Results.ToList();
        rest.Remove(result);
        return this with { Results = rest };
    }
}
