using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Simulator.Devices;
using KspMcp.Simulator.Vessels;
using ModuleWheels;
using UnityEngine;
using CanopyState = ModuleParachute.deploymentStates;

/// <summary>One of the simulator's parts, shown as the game's. It lasts through staging and docking.</summary>
public class PartMirror
{
    // K, of a part that is not the hottest.
    private const double RoomTemperature = 300;

    private readonly double[] shownAmounts;
    private readonly ModuleParachute parachute;
    private readonly List<IShowsScience> science;
    private Parachute canopy;

    public PartMirror(CraftPart source, Part part)
    {
        Source = source;
        Part = part;
        part.Mirror = this;
        part.Resources.All = source.Tanks.ConvertAll(tank => new PartResource
        {
            resourceName = tank.Resource.Name,
            amount = tank.Amount,
            maxAmount = tank.Capacity,
            flowState = !tank.Locked,
        });
        shownAmounts = [.. source.Tanks.Select(tank => tank.Amount)];
        science = [.. part.Modules.All.OfType<IShowsScience>()];
        parachute = part.Modules.All.OfType<ModuleParachute>().FirstOrDefault();
    }

    public CraftPart Source { get; }
    public Part Part { get; }
    public VesselMirror Owner { get; private set; }

    /// <summary>It is a port that docked in flight, and belongs to the vessel that was absorbed.</summary>
    public bool IsDocker => Source.Parent is not null && Owner.Source.DockedVessels.Any(IsOwnPort);

    private CraftPart DockedMate =>
        IsDocker ? Source.Parent : Source.Children.FirstOrDefault(
            child => Owner.Source.DockedVessels.Any(each => each.PortId == child.Id));

    /// <summary>What a plugin has written into a tank reaches the simulator.</summary>
    public void TakeTanks()
    {
        for (var i = 0; i < shownAmounts.Length; i++)
        {
            var amount = Part.Resources.All[i].amount;
            if (amount != shownAmounts[i]) Source.Tanks[i].Amount = amount;
            shownAmounts[i] = amount;
        }
    }

    /// <summary>A docked port's note of its vessel's name, which a plugin may have changed.</summary>
    public void TakeDockedName()
    {
        if (Source.DockedAs is null) return;
        var saved = Owner.Vessel.protoVessel.protoPartSnapshots.Find(each => each.flightID == Part.flightID);
        ClawMirror.TakeNames(this, saved);
        if (Source.IsGrappled) return;
        Source.DockedAs = Owner.Vessel.loaded
            ? Part.Modules.All.OfType<ModuleDockingNode>().First().vesselInfo.name
            : saved.FindModule("ModuleDockingNode").moduleValues.Node("DOCKEDVESSEL").GetValue("vesselName");
    }

    public void Show()
    {
        TakeTanks();
        for (var i = 0; i < shownAmounts.Length; i++)
        {
            shownAmounts[i] = Source.Tanks[i].Amount;
            Part.Resources.All[i].amount = shownAmounts[i];
        }
        foreach (var module in science) module.Show(Source.Science);
        Part.temperature = 0;
        Part.skinTemperature = RoomTemperature;
        if (Source.Info.Converter is not null) MiningMirror.Show(this);
        if (parachute is null) return;
        // The game's next values: an armed canopy, and one that is at risk.
        var isCut = Source.IsDeployed && !Source.IsArmed;
        parachute.deploymentState = isCut ? CanopyState.CUT : CanopyState.STOWED + (Source.IsArmed ? 1 : 0);
        parachute.deployAltitude = (float)(Source.Tweakables.DeployAltitude ?? Source.Info.Parachute.DeployAltitude);
        parachute.minAirPressureToOpen = (float)(Source.Tweakables.MinPressure ?? Source.Info.Parachute.MinPressure);
        var isSafe = canopy.IsSafe(Owner.Source.Dynamics.Systems);
        parachute.deploymentSafeState = ModuleParachute.deploymentSafeStates.SAFE + (isSafe ? 0 : 1);
    }

    public void Show(EngineState state)
    {
        var engine = Part.Engines.First(each => (each.engineID ?? "") == Source.Engine.Mode);
        foreach (var other in Part.Engines) (other.EngineIgnited, other.finalThrust) = (false, 0);
        engine.EngineIgnited = state.Ignited;
        engine.getFlameoutState = state.Flameout;
        engine.finalThrust = (float)state.Thrust;
        engine.thrustPercentage = (float)(100 * Source.ThrustLimit);
        var ratedThrust = engine.maxFuelFlow * Source.ThrustLimit * state.Isp * engine.g;
        engine.flowMultiplier = ratedThrust > 0 ? (float)(state.FullThrust / ratedThrust) : 0;
    }

    public void Heat(double fraction) => Part.skinTemperature = fraction * Part.skinMaxTemp;

    public void Refit(VesselMirror owner)
    {
        Owner = owner;
        var frame = owner.Source.Dynamics.Frame;
        canopy = frame.Devices.OfType<Parachute>().FirstOrDefault(device => device.Part == Source);
        Part.vessel = owner.Vessel;
        Part.mass = (float)Source.DryMass;
        Part.inverseStage = Source.Stage;
        Part.hasStagingIcon = Source.IsStaged;
        Part.fuelCrossFeed = Source.Crossfeed;
        Part.resourcePriorityOffset = Source.FlowPriority;
        Part.autoStrutMode = (Part.AutoStrutMode)Source.Autostrut;
        Mount(frame.Craft.Root);
        Join();
        foreach (var module in Part.Modules) Refit(module);
        EvaMirror.Refit(this);
        MiningMirror.Show(this);
        StockMenus.ShowSettings(this);
    }

    private static Part PartOf(CraftPart source) => Physics.MirrorOf(source)?.Part;

    private bool IsOwnPort(DockedVessel docked) => docked.PortId == Source.Id;

    private void Mount(CraftPart root)
    {
        Part.orgPos = root.ToLocal(Source.Position).AsUnity();
        Part.orgRot = (root.Rotation.Inverse * Source.Rotation).AsUnity();
        Part.transform.Hang(Owner.Vessel.transform, Part.orgPos, Part.orgRot);
    }

    // Ports that docked in flight need not meet at their stack nodes.
    private void Join()
    {
        var mate = DockedMate;
        AttachNode Node(string id) =>
            new() { id = id, attachedPart = Source.NeighborAt(id) is { } held && held != mate ? PartOf(held) : null };
        Part.parent = PartOf(Source.Parent);
        Part.children = [.. Source.Children.Select(PartOf)];
        Part.attachNodes = [.. Source.StackNodes.Select(node => Node(node.Name))];
        Part.srfAttachNode = Node(KspMcp.Core.Parts.PartNode.Surface);
        if (Part is CompoundPart link) link.target = PartOf(Source.Target);
    }

    private void Refit(PartModule module)
    {
        switch (module)
        {
            case ModulePartVariants variants:
                variants.SelectedVariant = variants.variantList.Find(variant => variant.Name == Source.Variant);
                break;
            case MultiModeEngine selector:
                selector.runningPrimary = Source.EngineMode == 0;
                break;
            case ModuleWheelBrakes brakes:
                brakes.brakeInput = Source.IsBraking ? 1 : 0;
                break;
            case ModuleWheelDeployment leg:
                leg.Show(Source.IsDeployed);
                break;
            case ModuleDeployableAntenna mast when Source.IsBroken:
                mast.deployState = ModuleDeployablePart.DeployState.BROKEN;
                break;
            case ModuleDeployableSolarPanel or ModuleDeployableAntenna or ModuleDeployableRadiator:
                var state = Source.IsDeployed ? ModuleDeployablePart.DeployState.EXTENDED : default;
                ((ModuleDeployablePart)module).deployState = state;
                break;
            case ModuleProceduralFairing fairing:
                fairing.xSections = [.. Source.Shell.Select(each => new ProceduralFairings.FairingXSection
                {
                    h = (float)each.Height,
                    r = (float)each.Radius,
                })];
                break;
            case ModuleGrappleNode claw:
                ClawMirror.Refit(claw, Source);
                break;
            case ModuleAnimateGeneric animation:
                animation.animSwitch = !Source.IsDeployed;
                break;
            case ModuleDockingNode port when Source.Info.Port is not null:
                Refit(port);
                break;
        }
    }

    private void Refit(ModuleDockingNode port)
    {
        var face = Source.ToLocal(new Port(Owner.Source, Source).Face);
        var facing = Quat.FromTo(Vec3.UnitZ, Source.Info.Port.Direction);
        port.nodeTransform = new Transform();
        port.nodeTransform.Hang(Part.transform, face.AsUnity(), facing.AsUnity());
        port.state = Source.IsFreePort ? "Ready" : "PreAttached";
        if (DockedMate is not { } mate) return;
        port.state = IsDocker ? "Docked (docker)" : "Docked (dockee)";
        port.dockedPartUId = PartOf(mate).flightID;
        port.vesselInfo = new DockedVesselInfo { name = Source.DockedAs };
    }
}

/// <summary>For what is in a part's or a craft's space, which the simulator keeps on Unity's axes.</summary>
public static class PartSpace
{
    public static Vector3d AsUnity(this Vec3 v) => new(v.X, v.Y, v.Z);
    public static Quaternion AsUnity(this Quat q) => new((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
}
