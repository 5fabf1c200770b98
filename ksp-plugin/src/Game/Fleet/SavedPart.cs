using System.Globalization;
using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Parts;
using KspMcp.Game.Flight;
using KspMcp.Game.Science;
using KspMcp.Game.Mining;

namespace KspMcp.Game.Fleet;

/// <summary>The state of one part, from the values that its modules saved.</summary>
internal static class SavedPart
{
    // Of a leg's swing. It is read by that, since its state's name is empty until it has first moved.
    private const double HalfDeployed = 0.5;

    private const string DockedNameKey = "vesselName";

    private static readonly string[] StageableModules =
    [
        "ModuleEngines",
        "ModuleEnginesFX",
        "ModuleDecouple",
        "ModuleAnchoredDecoupler",
        "ModuleParachute",
        "ModuleProceduralFairing",
    ];

    public static CraftPart Copy(ProtoPartSnapshot part, string id, PartKind kind, Catalogue catalogue)
    {
        var copy = new CraftPart(id, kind)
        {
            Uid = part.craftID,
            Position = part.position.ToVec3(),
            Rotation = part.rotation.ToQuat(),
            Stage = part.inverseStageIndex,
            Variant = string.IsNullOrEmpty(part.moduleVariantName) ? kind.DefaultVariant : part.moduleVariantName,
            Crew = part.protoModuleCrew.Count,
            FlowPriority = part.resourcePriorityOffset,
            Autostrut = PartTree.AutostrutOf(part.autostrutMode),
            IsRigidlyAttached = part.rigidAttachment,
            Tweakables = Tweakables.Read((module, key) => Modules(part, module).FirstOrDefault()?.GetValue(key)),
            Science = PartResults.Read(part, kind),
            Shell = ShellOf(part),
            IsDeployed = part.modules.Exists(module => IsDeployed(module, kind)),
            IsBroken = Modules(part, "ModuleDeployableAntenna").Any(mast => mast.GetValue("deployState") == "BROKEN"),
            IsBraking = Modules(part, WheelSettings.BrakeModule).Any(brake => Number(brake, "brakeInput") > 0),
            IsArmed = part.modules.Exists(IsArmedParachute),
        };
        var stageable = part.modules.Find(module => StageableModules.Contains(module.moduleName));
        copy.IsStaged = Flag(stageable?.moduleValues, "stagingEnabled") ?? copy.IsStaged;
        var crossfeedSwitch = Modules(part, "ModuleToggleCrossfeed").FirstOrDefault();
        copy.Crossfeed = Flag(crossfeedSwitch, "crossfeedStatus") ?? copy.Crossfeed;
        copy.ExtraMass = part.mass.AsWritten() - copy.DryMass;
        CopyTanks(part, copy, catalogue);
        CopyEngine(part, copy);
        Converters.Copy(part, copy);
        return copy;
    }

    public static bool IsDockedTo(ProtoPartSnapshot part, ProtoPartSnapshot other) => Modules(part, "ModuleDockingNode")
        .Any(port => DockingPorts.IsDocked(port.GetValue("state")) && Number(port, "dockUId") == other.flightID);

    /// <summary>Of the part at which a strut or a fuel line ends; null for any other part.</summary>
    public static double? TargetCraftId(ProtoPartSnapshot part) => Number(part.partData, "tgt");

    /// <param name="parts">Of its vessel, here and below. Only claws count among them.</param>
    public static string? DockedAs(ProtoPartSnapshot part, List<ProtoPartSnapshot> parts) =>
        DockedVessel(part, parts)?.GetValue(DockedNameKey) is { } name ? DisplayText.Of(name) : null;

    public static void RenameDocked(ProtoPartSnapshot port, List<ProtoPartSnapshot> parts, string name) =>
        DockedVessel(port, parts)?.SetValue(DockedNameKey, name);

    private static ConfigNode? DockedVessel(ProtoPartSnapshot part, List<ProtoPartSnapshot> parts) =>
        Modules(part, "ModuleDockingNode")
            .Where(port => DockingPorts.IsDocked(port.GetValue("state")))
            .SelectMany(port => port.GetNodes("DOCKEDVESSEL"))
            .FirstOrDefault() ?? SavedClaws.GrappledVessel(part, parts);

    private static void CopyTanks(ProtoPartSnapshot part, CraftPart copy, Catalogue catalogue)
    {
        copy.Tanks.Clear();
        foreach (var tank in part.resources)
        {
            if (catalogue.FindResource(tank.resourceName) is not { } resource) continue;
            copy.Tanks.Add(new Tank(resource, tank.amount, tank.maxAmount) { Locked = !tank.flowState });
        }
    }

    private static void CopyEngine(ProtoPartSnapshot part, CraftPart copy)
    {
        var runsPrimary = Flag(Modules(part, "MultiModeEngine").FirstOrDefault(), "runningPrimary") ?? true;
        var mode = runsPrimary ? 0 : 1;
        if (mode >= copy.Info.EngineModes.Count) return;
        if (Modules(part, "ModuleEngines").ElementAtOrDefault(mode) is not { } engine) return;
        copy.EngineMode = mode;
        copy.EngineLit = Flag(engine, "EngineIgnited") == true && Flag(engine, "engineShutdown") != true;
        copy.ThrustLimit = (Number(engine, "thrustPercentage") ?? 100) / 100;
    }

    private static List<CrossSection> ShellOf(ProtoPartSnapshot part) => Modules(part, "ModuleProceduralFairing")
        .Where(fairing => fairing.GetValue("fsm") != "st_flight_deployed")
        .SelectMany(fairing => fairing.GetNodes("XSECTION"))
        .Select(section => new CrossSection(Number(section, "h") ?? 0, Number(section, "r") ?? 0))
        .ToList();

    private static bool IsDeployed(ProtoPartModuleSnapshot module, PartKind kind)
    {
        var values = module.moduleValues;
        return module.moduleName switch
        {
            "ModuleWheelDeployment" => Number(values, "position") > HalfDeployed,
            "ModuleDeployableSolarPanel" when kind.IsFoldingPanel =>
                values.GetValue("deployState") is "EXTENDED" or "EXTENDING",
            "ModuleDeployableAntenna" => values.GetValue("deployState") is "EXTENDED" or "EXTENDING",
            "RetractableLadder" => values.GetValue("StateName") is "Extended" or "Extending",
            "ModuleAnimateGeneric" when kind.Claw is not null => Flag(values, "animSwitch") == false,
            "ModuleParachute" => values.GetValue("persistentState") is not (null or "STOWED"),
            _ => false,
        };
    }

    private static bool IsArmedParachute(ProtoPartModuleSnapshot module) =>
        module.moduleName == "ModuleParachute"
        && module.moduleValues.GetValue("persistentState") is "ACTIVE" or "SEMIDEPLOYED" or "DEPLOYED";

    // By the start of the name, which takes in ModuleEnginesFX.
    private static IEnumerable<ConfigNode> Modules(ProtoPartSnapshot part, string name) => part.modules
        .Where(module => module.moduleName.StartsWith(name, StringComparison.Ordinal))
        .Select(module => module.moduleValues);

    private static bool? Flag(ConfigNode? node, string key) =>
        bool.TryParse(node?.GetValue(key), out var flag) ? flag : null;

    private static double? Number(ConfigNode? node, string key)
    {
        var text = node?.GetValue(key);
        return double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out var number) ? number : null;
    }
}
