using KspMcp.Core.Commands;
using KspMcp.Core.Comms;
using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Mining;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Flight;

/// <summary>
/// Works the scanners, drills and converters, as a player would. Parts take seconds to deploy and drop an order until
/// then, so each command is sent again until its reply shows that it has taken.
/// </summary>
public sealed class MiningCommands(IHost host, ActiveVessel active)
{
    private const string Deploy = "DeployModule", Stow = "RetractModule";

    public IEnumerable<Command> All =>
    [
        Command.Of(ReadMining.Declaration, _ => Read(active.Require())),
        Command.Of(RunPlant.Declaration, Run),
        Command.Of(StowPlant.Declaration, StowAll),
        Command.Of(ScanForOre.Declaration, _ => Scan()),
        Command.Of(ListEngineers.Declaration, _ => Engineers()),
    ];

    private EngineersReply Engineers()
    {
        var everyone = host.Fleet.AvailableCrew().Concat(host.Fleet.List().SelectMany(vessel => vessel.Crew));
        var levels = new Dictionary<string, int>();
        foreach (var kerbal in everyone.Where(each => each.Trait == Kerbal.Engineer))
            levels[kerbal.Name] = kerbal.Level;
        return new EngineersReply { Levels = levels };
    }

    private MiningReply Read(IVessel vessel)
    {
        var (state, mining) = (active.State, host.Mining);
        var (latitude, longitude) = state.Body.CoordinatesOf(state.Position, state.Ut);
        var parts = vessel.Describe().Parts();
        var biome = state.Body.HasSurface ? host.Science.BiomeAt(state.Body, latitude, longitude) : null;
        var isSensed = state.IsOnGround && parts.Exists(SensesOre);
        return new MiningReply
        {
            Surveyed = mining.IsSurveyed(state.Body),
            Biome = biome,
            Analysed = biome is not null && mining.IsAnalysed(state.Body, biome),
            Ore = isSensed
                ? mining.OreAt(state.Body, latitude, longitude)
                : host.KnownOre(state.Body, latitude, longitude),
            Converters = [.. parts.Where(part => part.Info.Converter is not null).Select(Row)],
        };
    }

    private static ConverterRow Row(CraftPart part) =>
        new() { PartId = part.Id, Running = part.RunningRecipes, CoreTemperature = part.CoreTemperature };

    /// <summary>A surface scanner shows the ore under it, and so does the rate of a drill that runs.</summary>
    private static bool SensesOre(CraftPart part) =>
        KindOf(part) == ScannerKind.Surface
        || (part.Info.Converter?.Drill is not null && part.RunningRecipes.Count > 0);

    private static ScannerKind? KindOf(CraftPart part) => part.Info.Module<ScannerInfo>()?.Kind;

    private MiningReply Run(RunPlant request)
    {
        var vessel = active.RequireCommandable();
        var craft = vessel.Describe();
        var wanted = request.Recipes.ToLookup(each => RequireRecipe(craft, each), each => each.Recipe);
        foreach (var part in craft.Parts())
        {
            if (part.Info.Module<RadiatorInfo>() is { } radiator && !part.IsDeployed)
                vessel.Press(part.Id, radiator.OnButton);
            if (part is { Info.IsFoldingPanel: true, IsDeployed: false }) vessel.Press(part.Id, "Extend");
            if (wanted.Contains(part) && part is { Info.MustDeploy: true, IsDeployed: false })
                vessel.Press(part.Id, Deploy);
            else Switch(part, [.. wanted[part]]);
        }
        return Read(vessel);
    }

    private static CraftPart RequireRecipe(Craft craft, RecipeChoice choice)
    {
        var part = craft.Require(choice.PartId);
        var count = part.Info.Converter?.Recipes.Count ?? 0;
        return choice.Recipe < count ? part : throw choice.Source.Wrong("recipe", $"one that {part.Label} has");
    }

    private void Switch(CraftPart part, List<int> wanted)
    {
        foreach (var recipe in part.RunningRecipes.Except(wanted)) host.Mining.SetRunning(part.Id, recipe, on: false);
        foreach (var recipe in wanted.Except(part.RunningRecipes)) host.Mining.SetRunning(part.Id, recipe, on: true);
    }

    private MiningReply StowAll(StowPlant request)
    {
        var vessel = active.RequireCommandable();
        foreach (var part in vessel.Describe().Parts())
        {
            Switch(part, [.. part.RunningRecipes.Where(index => part.Info.Converter!.Recipes[index].MakesCharge)]);
            if (part is { Info.MustDeploy: true, IsDeployed: true }) vessel.Press(part.Id, Stow);
            if (part.Info.Module<RadiatorInfo>() is { } radiator && part.IsDeployed)
                vessel.Press(part.Id, radiator.OffButton);
            var holdsOre = part.Tanks.Count == 1 && part.Tanks[0] is { Resource.Name: ResourceInfo.Ore, Locked: false };
            if (request.DumpOre && holdsOre) vessel.Press(part.Id, "FuelJettison");
        }
        return Read(vessel);
    }

    private MiningReply Scan()
    {
        var vessel = active.RequireCommandable();
        var craft = vessel.Describe();
        var kind = active.State.IsOnGround ? ScannerKind.Surface : ScannerKind.Survey;
        var scanner = craft.Parts().Find(part => KindOf(part) == kind) ?? throw CannotScan(
            $"The vessel has no {(kind == ScannerKind.Surface ? "surface" : "survey")} scanner.",
            "The ground needs a SurfaceScanner, and an orbit a SurveyScanner.");
        if (kind == ScannerKind.Surface) vessel.Press(scanner.Id, ScannerInfo.AnalysisButton);
        else Survey(vessel, craft, scanner);
        return Read(vessel);
    }

    private void Survey(IVessel vessel, Craft craft, CraftPart scanner)
    {
        var state = active.State;
        if (!SurveyRules.Allows(state.Body, state.Orbit))
        {
            throw CannotScan(
                $"A survey of {state.Body.Name} needs {SurveyRules.OrbitNeeded(state.Body)}.",
                "Fly an orbit step with inclination 90 and such an altitude first.");
        }
        var antenna = Antennas.ForScience(craft) ?? throw CannotScan(
            "The vessel has no antenna that can send a survey.", "Bring one that is not a pod's or a core's own.");
        var isStowed = !Antennas.IsWorking(antenna);
        if (isStowed) vessel.Press(antenna.Id, "Extend");
        if (scanner is { Info.MustDeploy: true, IsDeployed: false }) vessel.Press(scanner.Id, Deploy);
        else if (!isStowed && state.Signal.IsLinked) vessel.Press(scanner.Id, ScannerInfo.SurveyButton);
    }

    private static CommandException CannotScan(string message, string hint) => new(ErrorCode.CannotScan, message, hint);
}
