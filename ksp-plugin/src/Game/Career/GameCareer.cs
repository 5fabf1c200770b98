using KspMcp.Core.Hosting;
using KspMcp.Game.Fleet;

namespace KspMcp.Game.Career;

/// <summary>The game's research centre, buildings and astronaut complex, through its own calls.</summary>
internal sealed class GameCareer(IUniverse universe) : ICareer
{
    public IContracts Contracts { get; } = new GameContracts(universe);

    public double HireCost =>
        Funding.Instance == null ? 0 : GameVariables.Instance.GetRecruitHireCost(Staff.GetActiveCrewCount());

    private static KerbalRoster Staff => HighLogic.CurrentGame.CrewRoster;

    public IReadOnlyList<TechNode> Tech() => GameResearch.Nodes();

    public void Research(string id) => GameResearch.Research(id);

    public double EntryCost(PartKind part) => GameResearch.EntryCost(PartLoader.getPartInfoByName(part.Name));

    public void Buy(PartKind part) => GameResearch.Buy(PartLoader.getPartInfoByName(part.Name));

    public IReadOnlyList<FacilityState> Facilities() => GameFacilities.Read();

    public void Upgrade(Facility facility) => GameFacilities.Upgrade(facility);

    public IReadOnlyList<RosterEntry> Roster()
    {
        // New applicants come only when the roster is told the time, as the astronaut complex does on opening.
        if (HighLogic.LoadedScene == GameScenes.SPACECENTER) Staff.Update(Planetarium.GetUniversalTime());
        return [.. Staff.Crew.Concat(Staff.Tourist).Concat(Staff.Applicants).Select(Describe)];
    }

    // The call charges by itself.
    public void Hire(string applicant) => Staff.HireApplicant(Staff[applicant]);

    public IReadOnlyList<Milestone> Milestones() => GameMilestones.Read();

    private static RosterEntry Describe(ProtoCrewMember member) =>
        new(Kerbals.Read(member), StatusOf(member.rosterStatus), member.experience.AsWritten());

    private static CrewStatus StatusOf(ProtoCrewMember.RosterStatus status) => status switch
    {
        ProtoCrewMember.RosterStatus.Available => CrewStatus.Available,
        ProtoCrewMember.RosterStatus.Assigned => CrewStatus.Assigned,
        ProtoCrewMember.RosterStatus.Missing => CrewStatus.Missing,
        _ => CrewStatus.Dead,
    };
}
