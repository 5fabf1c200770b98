using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Career;

namespace KspMcp.Simulator.Hosting;

/// <summary>The open save's programme, as Core may ask about it and spend from it.</summary>
public sealed class SimCareer(SimHost host) : ICareer
{
    public IContracts Contracts { get; } = new SimContracts(host);
    public double HireCost => Programme.Astronauts.HireCost;

    private Programme Programme => host.Programme;

    public IReadOnlyList<TechNode> Tech() => Programme.IsSandbox ? [] : Programme.Research.Nodes;

    public void Research(string id)
    {
        Programme.Ledger.Debit(new Reward(Science: Tech().First(node => node.Id == id).Cost));
        Programme.Research.Add(id);
    }

    public double EntryCost(PartInfo part) => Programme.Research.EntryCost(part);

    public void Buy(PartInfo part)
    {
        Programme.Ledger.Debit(new Reward(EntryCost(part)));
        Programme.Research.Buy(part);
    }

    public IReadOnlyList<FacilityState> Facilities() =>
    [
        .. from facility in Career.Facilities.All
           select new FacilityState(facility, Programme.Facilities.LevelOf(facility), Programme.UpgradeCost(facility)),
    ];

    public void Upgrade(Facility facility) => Programme.Upgrade(facility);

    public IReadOnlyList<RosterEntry> Roster()
    {
        if (!Programme.IsSandbox) return Programme.Astronauts.List();
        var free = host.Fleet.AvailableCrew().Select(kerbal => new RosterEntry(kerbal, CrewStatus.Available, 0));
        var aboard = host.Sky.Fleet.Vessels.SelectMany(vessel => vessel.Crew);
        return [.. free, .. aboard.Select(kerbal => new RosterEntry(kerbal, CrewStatus.Assigned, 0))];
    }

    public void Hire(string applicant) => Programme.Astronauts.Hire(applicant);

    public IReadOnlyList<Milestone> Milestones() => Programme.Milestones.Reached;
}
