using KspMcp.Core.Analysis;
using KspMcp.Core.Comms;
using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Mining;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Editor;

/// <summary>What a builder needs to know of a kind of part, and no more.</summary>
internal static class PartRows
{
    // The face of a drag cube, +z, with which an open parachute meets the air.
    private const int CanopyFace = 4;

    // Atmospheres, as on the ground of Eve.
    private const double ThickAir = 5;

    // The lightest parts weigh a few hundred grams.
    private const int MassDecimals = 5;

    // Those that tell a builder nothing, or nothing that the figures do not.
    private static readonly string[] CommonModules =
    [
        "ModuleCargoPart", "ModulePartVariants", "ModuleJettison", "ModuleStructuralNode", "ModuleDragModifier",
        "ModuleAlternator", "ModuleGimbal", "ModuleEngines", "ModuleEnginesFX", "ModuleLiftingSurface",
        "ModuleReactionWheel", "ModuleScienceContainer", "ModuleInventoryPart", "ModuleConductionMultiplier",
        "ModuleAnimateGeneric", "ModuleToggleCrossfeed", "ModuleWheelDamage", "ModuleWheelSuspension",
    ];

    /// <summary>The editor's tab. The game still files some engines and tanks under its old "Propulsion".</summary>
    public static string Category(PartInfo part) => part switch
    {
        { Category: "Propulsion", EngineModes.Count: > 0 } => "Engine",
        { Category: "Propulsion" } => "FuelTank",
        _ => part.Category,
    };

    /// <summary>m² of drag area that a parachute opens: that of its largest cube.</summary>
    public static double CanopyArea(PartInfo part) =>
        part.DragCubes.Select(cube => cube.Areas[CanopyFace] * cube.Coefficients[CanopyFace]).DefaultIfEmpty().Max();

    public static PartRow Of(PartInfo part, bool isUnlocked, SaveRules rules)
    {
        var fresh = new CraftPart("", part) { Crew = 0 };
        var charge = part.Power.Solar + part.Power.Constant;
        var isSolar = part.Power.Solar > 0;
        var switchedOn = SwitchedNodes.On(fresh).Select(node => node.Name).ToList();
        return new PartRow
        {
            Name = part.Name,
            Title = part.Title,
            Category = Category(part),
            Unlocked = isUnlocked,
            Cost = part.Cost,
            Mass = Math.Round(fresh.Mass, MassDecimals),
            MaxTemperature = part.MaxTemperature,
            DryMass = Math.Round(fresh.DryMass, MassDecimals),
            Size = ToMillimetres(part.Bounds.Size),
            TopWidth = Cone.TopWidth(part) is { } width ? Math.Round(width, 2) : null,
            Nodes = [.. fresh.StackNodes.Select(node => Row(node, switchedOff: !switchedOn.Contains(node.Name)))],
            SurfaceAttach = part.Rules.MountsOnSurface,
            AllowsSurfaceAttach = part.Rules.AllowsSurface,
            CrashTolerance = part.CrashTolerance,
            Resources = part.Tanks.Count > 0 ? Capacities(part) : null,
            Engine = fresh.Engine is { } engine ? Figures(engine, part.Gimbal) : null,
            Command = part.Command is not null,
            Seats = part.Seats,
            Torque = part.Wheel?.Torque.X,
            Wing = part.Wing is { OnlyWhenFree: null } wing ? Figures(wing) : null,
            RcsThrust = part.Rcs?.MaxThrust,
            Decoupler = part.Decoupler is { } decoupler ? Style(decoupler) : null,
            ParachuteDragArea = part.Parachute is null ? null : Math.Round(CanopyArea(part)),
            ChargeUse = part.Command is { ChargeRate: > 0 } core ? core.ChargeRate : null,
            SolarCharge = isSolar ? charge : null,
            GeneratorCharge = !isSolar && charge > 0 ? charge : null,
            Foot = Foot(part),
            Antenna = part.Module<AntennaInfo>() is { } antenna ? Figures(antenna, part, rules.Comms) : null,
            BuiltInRange = rules.NeedsAntenna && part.Transmitter is { Kind: AntennaKind.Internal } builtIn
                ? Math.Round(Radio.RangeToStations(builtIn.Power, rules.Comms))
                : null,
            RoadWheel = RoadWheel(fresh),
            Plant = PlantRows.Of(part),
            FairingRadius = part.Fairing?.MaxRadius,
            Experiments = [.. InstrumentsInfo.Of(part).Select(instrument => instrument.ExperimentId)],
            CollectsResults = part.Module<ScienceContainerInfo>() is { CollectsInside: true },
            Modules = [.. part.Modules.Except(CommonModules)],
            NeedsStage = part.StagedByDefault,
            Variants = [.. part.Variants.Select(variant => variant.Name)],
            Retired = part is { Hidden: true, Retired: true },
            Hidden = part is { Hidden: true, Retired: false },
        };
    }

    private static AttachNodeRow Row(PartNode node, bool switchedOff) => new()
    {
        Name = node.Name,
        Position = ToMillimetres(node.Position),
        Size = node.Size,
        SwitchedOff = switchedOff,
    };

    /// <summary>A mod's part may list a resource twice, and then the last holds.</summary>
    private static Dictionary<string, double> Capacities(PartInfo part)
    {
        var capacities = new Dictionary<string, double>();
        foreach (var tank in part.Tanks) capacities[tank.Resource.Name] = tank.Capacity;
        return capacities;
    }

    private static EngineFigures Figures(EngineInfo engine, GimbalInfo? gimbal) => new()
    {
        ThrustVacuum = engine.MaxThrust,
        ThrustSeaLevel = Math.Round(engine.MaxFlow * engine.ExhaustSpeed(Scalar.Atmosphere), 2),
        IspVacuum = engine.Isp.At(0),
        IspSeaLevel = Math.Round(engine.Isp.At(1), 1),
        Isp5Atm = Math.Round(engine.Isp.At(ThickAir)),
        Throttles = !engine.ThrottleLocked && engine.MinThrust == 0,
        Gimbal = gimbal?.Range ?? 0,
        Propellants = [.. engine.Propellants.Select(propellant => propellant.Resource.Name)],
        ChargeDraw = engine.ChargeDraw > 0 ? Math.Round(engine.ChargeDraw, 2) : null,
    };

    private static AntennaFigures Figures(AntennaInfo antenna, PartInfo part, CommRules rules)
    {
        var range = Math.Round(Radio.RangeToStations(antenna.Power, rules));
        var figures = new AntennaFigures { Power = antenna.Power, Relays = antenna.Relays, Range = range };
        if (part.Transmitter is not { } transmitter) return figures;
        return figures with
        {
            Combines = transmitter.Combines ? transmitter.Exponent : null,
            MustExtend = transmitter.Folds,
            MitsPerS = Math.Round(transmitter.PacketMits / transmitter.PacketInterval, 2),
            ChargePerMit = Math.Round(transmitter.PacketCharge / transmitter.PacketMits, 2),
        };
    }

    private static WingFigures Figures(WingInfo wing) =>
        new() { Lift = wing.LiftCoefficient, Steers = wing.Control?.Steers ?? false };

    private static DecouplerStyle Style(DecouplerInfo decoupler) => decoupler.Node switch
    {
        null => DecouplerStyle.Separator,
        PartNode.Surface => DecouplerStyle.Radial,
        _ => DecouplerStyle.Stack,
    };

    /// <summary>A leg's box is that of the leg deployed, so its foot is the middle of the box's bottom.</summary>
    private static FootOffset? Foot(PartInfo part)
    {
        if (!part.Modules.Contains("ModuleWheelLock") || part.SurfaceNode is not { } mount) return null;
        var bottom = part.Bounds.Center - Vec3.UnitY * (part.Bounds.Size.Y / 2);
        var foot = ToMillimetres(Quat.Look(mount.Direction, Vec3.UnitY) * (bottom - mount.Position));
        return new FootOffset { Down = -foot.Y, Out = foot.Z };
    }

    private static RoadWheelFigures? RoadWheel(CraftPart part)
    {
        if (MountedWheel.Of(part) is not { Info.Motor: not null } wheel) return null;
        return new RoadWheelFigures
        {
            Down = Math.Round((part.Info.SurfaceNode?.Position.Y ?? 0) - wheel.Sole.Y, 3),
            Radius = wheel.Info.Radius,
            DriveForce = Math.Round(wheel.DriveForceAt(Drivetrain.ClimbingSpeed), 2),
        };
    }

    private static Vec3 ToMillimetres(Vec3 v) => new(Math.Round(v.X, 3), Math.Round(v.Y, 3), Math.Round(v.Z, 3));
}
