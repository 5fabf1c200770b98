using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Career;

/// <summary>The research centre: its tree, and the entry costs of parts.</summary>
internal sealed class ResearchCommands(IHost host, Treasury treasury)
{
    public IEnumerable<Command> All =>
    [
        Command.Of(ListTech.Declaration, List),
        Command.Of(ResearchNode.Declaration, Research),
        Command.Of(BuyParts.Declaration, Buy),
    ];

    private TechReply List(ListTech request)
    {
        var tree = RequireTree();
        if (request.Name is not { } name)
        {
            var next = tree.Frontier.Select(node => Describe(tree, node));
            return new TechReply { Nodes = [.. next], Balance = treasury.Balance };
        }
        var wanted =
            tree.Find(name) ?? NodeOf(host.Catalogue.FindByNameOrTitle(name), tree) ?? throw tree.Unknown(name);
        var way = tree.WayTo(wanted);
        return new TechReply
        {
            Nodes = [.. way.DefaultIfEmpty(wanted).Select(node => Describe(tree, node))],
            TotalCost = way.Sum(node => node.Cost),
            Balance = treasury.Balance,
        };
    }

    private ResearchedReply Research(ResearchNode request)
    {
        var tree = RequireTree();
        var node = tree.Find(request.Name) ?? throw tree.Unknown(request.Name);
        if (node.IsResearched)
        {
            throw new CommandException(
                ErrorCode.AlreadyDone, $"{node.Id} is researched already.", "Action tech lists what comes next.");
        }
        if (tree.Obstacle(node) is { } obstacle) throw obstacle;
        treasury.RequireSpaceCenter();

        host.Career.Research(node.Id);
        if (RequireTree().Find(node.Id) is not { IsResearched: true })
            throw Treasury.NotShown($"{node.Id} is researched");
        var parts = PartsOf(node);
        var toBuy = parts.FindAll(part => !host.Editor.IsUnlocked(part));
        return new ResearchedReply
        {
            Researched = node.Id,
            Cost = node.Cost,
            Unlocked = [.. parts.Except(toBuy).Select(part => part.Name)],
            ToBuy = toBuy.Count > 0 ? toBuy.ToDictionary(part => part.Name, host.Career.EntryCost) : null,
            Balance = treasury.Balance,
        };
    }

    private BoughtReply Buy(BuyParts request)
    {
        treasury.RequireCareer("entry costs");
        var parts = RequireUnbought(request.Name);
        var cost = parts.Sum(host.Career.EntryCost);
        treasury.RequireFunds(cost, $"The entry of {Nearest.Some(parts.Select(part => part.Name))}");
        if (!host.Scenes.IsIn(Scene.Editor)) treasury.RequireSpaceCenter();

        parts.ForEach(host.Career.Buy);
        if (parts.Find(part => !host.Editor.IsUnlocked(part)) is { } locked)
            throw Treasury.NotShown($"{locked.Name} is bought");
        return new BoughtReply
        {
            Unlocked = parts.ConvertAll(part => part.Name),
            Cost = cost,
            Balance = treasury.Balance,
        };
    }

    /// <param name="name">Of a part, or of a node for all its parts.</param>
    private List<PartInfo> RequireUnbought(string name)
    {
        var tree = RequireTree();
        var named = tree.Find(name);
        var parts = named is null ? [host.Catalogue.RequireByNameOrTitle(name)] : PartsOf(named);
        var node = named ?? NodeOf(parts[0], tree) ?? throw tree.Unknown(parts[0].Tech);
        if (!node.IsResearched)
            throw new CommandException(ErrorCode.TechLocked, $"{node.Id} is not researched.", "Research it first.");
        var unbought = parts.FindAll(part => !host.Editor.IsUnlocked(part));
        if (unbought.Count > 0) return unbought;
        throw new CommandException(
            ErrorCode.AlreadyDone, $"{Nearest.Quote(name)} has no entry cost left to pay.", "Build with it as it is.");
    }

    private static TechNode? NodeOf(PartInfo? part, TechTree tree) => part is null ? null : tree.Find(part.Tech);

    private TechRow Describe(TechTree tree, TechNode node) => new()
    {
        Id = node.Id,
        Title = node.Title,
        Cost = node.Cost,
        State = tree.StateOf(node),
        Parts = PartsOf(node).ConvertAll(part => part.Name),
        Lacks = tree.Obstacle(node)?.Message,
    };

    private List<PartInfo> PartsOf(TechNode node) =>
        [.. host.Catalogue.Parts.Where(part => part.Tech == node.Id && !part.Hidden && !part.Retired)];

    private TechTree RequireTree()
    {
        host.Scenes.RequireOpenSave();
        if (host.Rules.Science is not null) return new TechTree(host.Career.Tech(), host.Rules);
        throw new CommandException(
            ErrorCode.WrongGameMode,
            "This save has no research: every part is unlocked.",
            "To start a science game or a career, call ksp_game with action new_game.");
    }
}
