using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Staging;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Analysis.Checks;

/// <summary>
/// Whether each engine has its propellant when it lights, and each stage an engine for its fuel. The stages of a copy
/// are fired in turn, since what an engine can reach depends on what has been dropped.
/// </summary>
internal sealed class PropellantChecks
{
    private readonly StagedCraft craft;
    private readonly int? firstWithEngine;
    private readonly int? lastWithEngine;
    private readonly int? lastWithCommand;
    private readonly List<CraftPart> fuelTanks;
    private readonly HashSet<CraftPart> besidePorts;

    private PropellantChecks(Craft original)
    {
        craft = new StagedCraft(original);
        firstWithEngine = craft.Parts.Where(part => part.Engine is not null).Max(part => (int?)part.Stage);
        lastWithEngine = craft.LastStageWith(part => part.Engine is not null);
        lastWithCommand = craft.LastStageWith(part => part.Info.Command is not null);
        fuelTanks = [.. craft.Parts.Where(IsFuelTank)];
        var sections = craft.Parts.ToLookup(part => craft.Network.DropStages[part]);
        besidePorts = [.. sections.Where(parts => parts.Any(part => part.Info.IsDockingPort)).SelectMany(all => all)];
    }

    public static List<Finding> Of(Craft craft) => new PropellantChecks(craft).FireAll();

    private List<Finding> FireAll()
    {
        var findings = new List<Finding>();
        var unfed = new List<UnfedEngine>();
        while (craft.Stage > 0)
        {
            var firing = craft.FireNext();
            unfed.AddRange(StageActivation.Pieces(firing.Joints).SelectMany(UnfedOnPiece));
            unfed.AddRange(Unfed(firing.Fired.Where(craft.IsAboard), craft.Network));
            if (CheckSeparation(firing) is { } finding) findings.Add(finding);
        }
        findings.AddRange(unfed
            .GroupBy(each => (Propellants: PropellantNames(each.Part), each.MayBeFilled))
            .Select(engines => NoPropellant(engines, engines.Key.Propellants, engines.Key.MayBeFilled)));
        return findings;
    }

    /// <summary>Among the engines that the stage lit on a piece that it dropped.</summary>
    private IEnumerable<UnfedEngine> UnfedOnPiece(CraftPart top)
    {
        var lit = top.Subtree().Where(part => part is { IsStaged: true, Engine: not null });
        var litNow = lit.Where(part => part.Stage == craft.Stage).ToList();
        return litNow.Count == 0 ? [] : Unfed(litNow, new FuelNetwork(new Craft { Root = top }, craft.Stage));
    }

    private IEnumerable<UnfedEngine> Unfed(IEnumerable<CraftPart> fired, FuelNetwork network) => fired
        .Where(part => part.Engine is { } engine && !network.FeedFor(part, engine).HasPropellant)
        .Select(part => new UnfedEngine(part, MayBeFilled(part, network), LockedTanks(part, network)));

    /// <summary>The parts in its reach that hold what it lacks, under lock.</summary>
    private List<CraftPart> LockedTanks(CraftPart engine, FuelNetwork network)
    {
        var lacking = network.FeedFor(engine, engine.Engine!).Lines.Where(line => line.Supply.IsEmpty);
        var locked = lacking.SelectMany(line => line.Supply.Tanks).Where(tank => tank is { Locked: true, Amount: > 0 });
        return [.. craft.Parts.Where(part => part.Tanks.Exists(locked.Contains))];
    }

    /// <summary>
    /// A payload may fly dry. What it lacks can be pumped in flight, into tanks that it reaches or through a port.
    /// </summary>
    private bool MayBeFilled(CraftPart engine, FuelNetwork network)
    {
        if (engine.Stage == firstWithEngine) return false;
        var lacking = network.FeedFor(engine, engine.Engine!).Lines.Where(line => line.Supply.IsEmpty).ToList();
        if (lacking.Exists(line => line.Resource.Flow == FlowMode.OwnPart)) return false;
        return lacking.TrueForAll(line => line.Supply.Tanks.Any()) || besidePorts.Contains(engine);
    }

    private Finding? CheckSeparation(StageFiring firing)
    {
        var decouplers = firing.Joints.Select(joint => joint.Decoupler).Where(part => !part.Info.IsLaunchClamp);
        if (craft.Stage == 0 || !decouplers.Any() || WhyUseless() is not { } why) return null;
        var message = Invariant($"Stage {craft.Stage} separates, and what remains has {why}.");
        return Finding.Error("separation_without_engine", message, decouplers.Distinct());
    }

    /// <summary>
    /// A payload has a command part and no rocket fuel outside it. With fuel and no engine, it is a stage that lacks
    /// one.
    /// </summary>
    private string? WhyUseless()
    {
        if (craft.Stage >= lastWithEngine) return null;
        var hasCommand = craft.Stage >= lastWithCommand;
        if (!hasCommand) return "no engine and no command part. Make the pod or probe core the root";
        var tanks = fuelTanks.FindAll(craft.IsAboard);
        if (tanks.Count == 0) return null;
        return $"fuel ({Finding.Names(tanks)}) and no engine. Add an engine, or lock the tanks if they are cargo";
    }

    private static bool IsFuelTank(CraftPart part) =>
        part.Info.Command is null
        && part.Tanks.Exists(tank => tank is { Resource.Flow: FlowMode.Crossfeed, Amount: > 0, Locked: false });

    private static string PropellantNames(CraftPart part)
    {
        var names = part.Engine!.Propellants.Select(propellant => propellant.Resource.Name);
        return string.Join(" and ", names.Where(name => name != ResourceInfo.IntakeAir));
    }

    private static Finding NoPropellant(IEnumerable<UnfedEngine> unfed, string propellants, bool mayBeFilled)
    {
        var engines = unfed.Select(each => each.Part).ToList();
        var locked = unfed.SelectMany(each => each.LockedTanks).Distinct().ToList();
        var cause = locked.Count > 0 ? $": what is in {Finding.Names(locked)} is locked" : "";
        var mend = mayBeFilled
            ? "That is fine for a payload that will be refuelled in flight. Otherwise fill and unlock a tank for it."
            : "Add a tank on the engine's side of any decoupler, fill and unlock it, or run a fuel line.";
        var message = $"{Finding.Names(engines)} cannot reach {propellants}{cause}. {mend}";
        return Finding.Error("no_propellant", message, engines) with { IsError = !mayBeFilled };
    }

    private sealed record UnfedEngine(CraftPart Part, bool MayBeFilled, List<CraftPart> LockedTanks);
}
