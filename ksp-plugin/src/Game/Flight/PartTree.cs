using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Json;
using KspMcp.Core.Parts;
using KspMcp.Game.Mining;
using KspMcp.Game.Parts;
using KspMcp.Game.Science;
using ModuleWheels;
using static ModuleDeployablePart;
using Canopy = ModuleParachute.deploymentStates;

namespace KspMcp.Game.Flight;

/// <summary>A vessel's parts as Core's tree, in the root part's space and without the flex of its joints.</summary>
internal static class PartTree
{
    public static CraftPart Read(Vessel vessel, List<LoadedPart> parts, Catalogue catalogue)
    {
        var copies = parts.ToDictionary(each => each.Part, each => Copy(each, catalogue));
        foreach (var part in parts.Select(each => each.Part))
        {
            foreach (var child in part.children.Where(copies.ContainsKey))
                JointBetween(part, child).Join(copies[part], copies[child]);
            if (part is CompoundPart link && link.target != null && copies.TryGetValue(link.target, out var target))
                copies[part].Target = target;
        }
        MarkControlPoint(vessel, copies);
        return copies[vessel.rootPart];
    }

    // The player may control from any pod or port, and a vessel that has come off another may go by its root.
    private static void MarkControlPoint(Vessel vessel, Dictionary<Part, CraftPart> copies)
    {
        var named = vessel.GetReferenceTransformPart();
        var part = named != null && copies.ContainsKey(named) ? named : vessel.rootPart;
        copies[part].IsControlPoint = true;
        var toPart = part.transform.rotation.ToQuat().Inverse;
        copies[part].ControlTurn = toPart * vessel.ReferenceTransform.rotation.ToQuat();
    }

    public static Autostrut AutostrutOf(Part.AutoStrutMode mode) =>
        WireName.Parse<Autostrut>(mode.ToString()) ?? Autostrut.Off;

    private static ParentJoint JointBetween(Part parent, Part child) => new(
        IsDocked: DockingPorts.AreDocked(parent, child),
        IsReversed: parent.srfAttachNode?.attachedPart == child && child.srfAttachNode?.attachedPart != parent,
        ParentNode: parent.attachNodes.Find(node => node.attachedPart == child)?.id,
        ChildNode: child.attachNodes.Find(node => node.attachedPart == parent)?.id)
    { IsGrappled = Claws.AreGrappled(parent, child) };

    private static List<CrossSection> ShellOf(ModuleProceduralFairing? fairing)
    {
        if (fairing?.Offered("DeployFairing") is null) return [];
        return fairing.xSections.ConvertAll(section => new CrossSection(section.h.AsWritten(), section.r.AsWritten()));
    }

    // One that is on its way out counts, so that nobody asks for it twice.
    private static bool IsDeployed(PartModule module, PartKind kind) => module switch
    {
        ModuleWheelDeployment { fsm.CurrentState: { } state } leg =>
            state == leg.st_deployed || state == leg.st_deploying,
        ModuleDeployableSolarPanel panel when kind.IsFoldingPanel =>
            panel.deployState is DeployState.EXTENDED or DeployState.EXTENDING,
        ModuleDeployableAntenna mast => mast.deployState is DeployState.EXTENDED or DeployState.EXTENDING,
        RetractableLadder ladder => ladder.StateName is "Extended" or "Extending",
        // The switch is on while the fingers are shut or shutting.
        ModuleAnimateGeneric fingers when kind.Claw is not null => !fingers.animSwitch,
        ModuleParachute chute => chute.deploymentState != Canopy.STOWED,
        _ => false,
    };

    private static CraftPart Copy(LoadedPart aboard, Catalogue catalogue)
    {
        var part = aboard.Part;
        var copy = new CraftPart(aboard.Id, aboard.Kind)
        {
            Uid = part.craftID,
            Position = part.orgPos.ToVec3(),
            Rotation = part.orgRot.ToQuat(),
            Stage = part.inverseStage,
            IsStaged = part.hasStagingIcon && part.stagingOn,
            Variant = part.VariantName() ?? aboard.Kind.DefaultVariant,
            DockedAs = DockingPorts.DockedVessel(part) is { } docked ? DisplayText.Of(docked.name) : null,
            Crew = part.protoModuleCrew.Count,
            Crossfeed = part.fuelCrossFeed,
            FlowPriority = part.resourcePriorityOffset,
            Autostrut = part.AllowAutoStruts() ? AutostrutOf(part.autoStrutMode) : Autostrut.Off,
            IsRigidlyAttached = part.rigidAttachment,
            Tweakables = TweakablesOf(part),
            Science = PartResults.Read(part),
            Shell = ShellOf(part.ModuleOf<ModuleProceduralFairing>()),
            IsDeployed = part.ModulesOf<PartModule>().Exists(module => IsDeployed(module, aboard.Kind)),
            IsBroken = part.ModuleOf<ModuleDeployableAntenna>()?.deployState == DeployState.BROKEN,
            IsBraking = WheelReader.IsBraking(part),
            IsArmed = part.ModuleOf<ModuleParachute>()?.deploymentState is not (null or Canopy.STOWED or Canopy.CUT),
        };
        // Whatever else the game counts: fairing panels, cargo, a mod's modules.
        copy.ExtraMass = part.mass.AsWritten() - copy.DryMass;
        CopyTanks(part, copy, catalogue);
        CopyEngine(aboard, copy);
        Converters.Copy(part, copy);
        return copy;
    }

    private static Tweakables TweakablesOf(Part part)
    {
        var surface = part.ModuleOf<ModuleControlSurface>();
        var parachute = part.ModuleOf<ModuleParachute>();
        return new Tweakables
        {
            GimbalPercent = part.ModuleOf<ModuleGimbal>()?.gimbalLimiter.AsWritten() ?? 100,
            IgnoresPitch = surface?.ignorePitch ?? false,
            IgnoresYaw = surface?.ignoreYaw ?? false,
            IgnoresRoll = surface?.ignoreRoll ?? false,
            MinPressure = parachute?.minAirPressureToOpen.AsWritten(),
            DeployAltitude = parachute?.deployAltitude.AsWritten(),
            Wheel = WheelReader.SettingsOf(part),
        };
    }

    private static void CopyTanks(Part part, CraftPart copy, Catalogue catalogue)
    {
        copy.Tanks.Clear();
        foreach (var tank in part.Resources)
        {
            if (catalogue.FindResource(tank.resourceName) is not { } resource) continue;
            copy.Tanks.Add(new Tank(resource, tank.amount, tank.maxAmount) { Locked = !tank.flowState });
        }
    }

    private static void CopyEngine(LoadedPart aboard, CraftPart copy)
    {
        var mode = aboard.Engines.FindIndex(each => each.Module.IsSelected(aboard.ModeSelector));
        if (mode < 0 || mode >= aboard.Kind.EngineModes.Count) return;
        var engine = aboard.Engines[mode].Module;
        copy.EngineMode = mode;
        copy.EngineLit = engine.IsLit();
        copy.ThrustLimit = engine.thrustPercentage.AsWritten() / 100;
    }
}
