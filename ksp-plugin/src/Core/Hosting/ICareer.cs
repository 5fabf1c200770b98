using KspMcp.Core.Parts;

namespace KspMcp.Core.Hosting;

/// <param name="Cost">In science.</param>
/// <param name="NeedsAllParents">Otherwise any one will do.</param>
public sealed record TechNode(
    string Id, string Title, double Cost, IReadOnlyList<string> Parents, bool NeedsAllParents, bool IsResearched);

/// <param name="Level">From 1 to <see cref="HighestLevel"/>.</param>
/// <param name="UpgradeCost">Null at the highest level, and where the game does not tell it.</param>
public sealed record FacilityState(Facility Facility, int Level, double? UpgradeCost)
{
    public const int HighestLevel = 3;
}

public sealed record RosterEntry(Kerbal Kerbal, CrewStatus Status, double Experience);

/// <summary>A feat that has been done for the first time at a body.</summary>
public readonly record struct Milestone(Feat Feat, string Body);

/// <summary>
/// The buildings of the space centre, in any ready scene of an open save. Like the game's own calls, those that spend
/// check nothing: Core has tested the price and the limits. Each charges what a player would pay.
/// </summary>
public interface ICareer
{
    /// <summary>Funds for the next kerbal.</summary>
    double HireCost { get; }

    IContracts Contracts { get; }

    /// <summary>Empty in a sandbox.</summary>
    IReadOnlyList<TechNode> Tech();

    /// <summary>At the space centre.</summary>
    void Research(string id);

    /// <summary>Funds to be paid once, after its research, before it can be used; 0 if none are due.</summary>
    double EntryCost(PartInfo part);

    /// <summary>At the space centre or in the editor.</summary>
    void Buy(PartInfo part);

    IReadOnlyList<FacilityState> Facilities();

    /// <summary>At the space centre.</summary>
    void Upgrade(Facility facility);

    /// <summary>The crew, tourists and applicants.</summary>
    IReadOnlyList<RosterEntry> Roster();

    /// <summary>At the space centre.</summary>
    void Hire(string applicant);

    IReadOnlyList<Milestone> Milestones();
}
