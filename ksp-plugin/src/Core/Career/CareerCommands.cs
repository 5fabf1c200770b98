using KspMcp.Core.Career.Contracts;
using KspMcp.Core.Commands;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Career;

/// <summary>The actions of <c>ksp_career</c>, and where a career stands.</summary>
public sealed class CareerCommands(IHost host)
{
    private readonly Treasury treasury = new(host);

    public IEnumerable<Command> All =>
    [
        Command.Of(ReadCareer.Declaration, _ => Read()),
        .. new ResearchCommands(host, treasury).All,
        new FacilityCommands(host, treasury).Command,
        .. new CrewCommands(host, treasury).All,
        .. new ContractCommands(host, treasury).All,
    ];

    private CareerReply Read()
    {
        host.Scenes.RequireOpenSave();
        var career = host.Career;
        var facilities = career.Facilities();
        var unfinished = facilities.Where(state => state.Level < FacilityState.HighestLevel);
        var researched = career.Tech().Where(node => node.IsResearched).Select(node => node.Id).ToList();
        return new CareerReply
        {
            Balance = treasury.Balance,
            GameMode = host.Scenes.GameMode,
            Facilities = facilities.ToDictionary(state => state.Facility.ToWire(), state => state.Level),
            Upgrades = [.. unfinished.Select(FacilityCommands.NextLevel)],
            Researched = researched,
            MaxNodeCost = host.Rules.MaxNodeCost,
            Unbought = EntryCostsDue(researched),
            Milestones = career.Milestones()
                .GroupBy(milestone => milestone.Body, milestone => milestone.Feat.ToWire())
                .ToDictionary(feats => feats.Key, feats => (IReadOnlyList<string>)[.. feats]),
        };
    }

    private Dictionary<string, double>? EntryCostsDue(List<string> researched)
    {
        var due = host.Catalogue.Parts
            .Where(part => researched.Contains(part.Tech) && !part.Hidden && !part.Retired)
            .GroupBy(part => part.Tech, (node, parts) => (Node: node, Cost: parts.Sum(host.Career.EntryCost)))
            .Where(each => each.Cost > 0)
            .ToDictionary(each => each.Node, each => each.Cost);
        return due.Count > 0 ? due : null;
    }
}
