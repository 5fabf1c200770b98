using KspMcp.Core.Aero;
using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Analysis;
using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Editor;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Landing;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Mining;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Snapshots;

/// <summary>
/// <c>ksp_craft_manifest</c>: the masses, tanks, engines and joints of any vessel, or of a craft that is yet to be
/// launched. With them the server follows a mission's fuel through staging and docking. It is not a tool.
/// </summary>
public sealed class ManifestCommand(PartsSources sources, IHost host)
{
    // Both a climb and a fall through air lose most to drag at about this Mach number.
    private const double DragMach = 1.4;

    // A pointed shape has relatively more drag below the speed of sound than a blunt one, so that is measured too.
    private const double SlowMach = 0.5;

    // A claw is listed as a port of this kind.
    private const string ClawKind = "claw";

    // Stages whose drag is measured, besides the first and the one that lands. Each takes a copy of the craft.
    private const int MostShapes = 16;

    // Atmospheres at which an engine's thrust is given, past the first.
    private static readonly int[] ThickAir = [2, 3, 4, 5];

    public Command Command => Command.Long(ReadManifest.Declaration, Begin);

    private BackgroundWork<ManifestReply> Begin(ReadManifest request)
    {
        var source = sources.Open(request.PartsSource);
        var home = SeaLevel.Of(host.Universe.Home);
        var science = new ManifestScience(host);
        return Background.Answering(() =>
        {
            var (craft, stage, crew, path) = source.Value;
            var manual = AircraftAnalysis.Of(craft, stage, home)?.Manual();
            // A plane that is built on its tail is launched as a rocket.
            var standsOnTail = crew is null && craft.Mode == EditorMode.VAB;
            if (standsOnTail && manual is not null) manual = manual with { Climb = null };
            return Describe(craft, stage, crew, science) with { Path = path, Aircraft = manual };
        });
    }

    private static ManifestReply Describe(
        Craft craft, int stage, ILookup<string, Kerbal>? crew, ManifestScience science)
    {
        var landingStage = LanderLayout.FirstStageOnLegs(craft, stage);
        var lookup = new PartLookup(craft);
        var dropping = Separation.DropStages(craft, stage).Values.Distinct().OrderByDescending(each => each).ToList();
        int[] stagesInAir = [stage, .. dropping.Where(each => each >= 0).Take(MostShapes), landingStage ?? stage];
        var thrusters = Thrusters(craft, stage);
        var hatches = ManifestHatches.Of(craft.Parts());
        ManifestPart Row(CraftPart part) => Describe(part, crew?[part.Id] ?? [], lookup) with
        {
            ClosedCycle = InClosedCycle(part),
            Thruster = thrusters[part].FirstOrDefault(),
            Hatches = [.. hatches[part]],
        };
        var parts = craft.Parts();
        var plant = new PlantLayout(parts, Separation.DropStages(craft, stage));
        return new ManifestReply
        {
            Name = craft.Name,
            Stage = stage,
            LandingStage = landingStage,
            KerbalMass = CraftPart.KerbalMass,
            Parts = parts.ConvertAll(part => ManifestPlant.With(science.With(Row(part), part), part, plant)),
            Drag = [.. stagesInAir.Distinct().Select(later => DragAt(craft, stage, later))],
        };
    }

    private static ManifestDrag DragAt(Craft craft, int currentStage, int stage)
    {
        var rest = Separation.Remainder(craft, currentStage, stage);
        var model = new AeroModel(rest);
        var nose = rest.ControlRotation() * Vec3.UnitY;
        return new ManifestDrag
        {
            Stage = stage,
            NoseFirst = DragArea.InClimb(model, nose, DragMach),
            TailFirst = DragArea.InClimb(model, -nose, DragMach),
            SlowNoseFirst = DragArea.InClimb(model, nose, SlowMach),
            SlowTailFirst = DragArea.InClimb(model, -nose, SlowMach),
        };
    }

    private static ManifestPart Describe(CraftPart part, IEnumerable<Kerbal> crew, PartLookup lookup) => new()
    {
        Id = part.Id,
        ParentId = part.Parent?.Id,
        EmptyMass = part.DryMass - part.Crew * CraftPart.KerbalMass,
        Crossfeed = part.Crossfeed,
        CrossfeedsParent = part.Parent is null || FuelNetwork.CrossfeedsWithParent(part),
        Stage = part.IsStaged ? part.Stage : null,
        Cuts = Separation.CutBy(part).ConvertAll(cut => cut.Id),
        Tanks = part.Tanks.ConvertAll(Describe),
        FlowPriority = part.FlowPriority,
        FuelLineTo = part.Info.IsFuelLine ? part.Target?.Id : null,
        Engine = part.Engine is { BreathesAir: false } engine ? Describe(part, engine) : null,
        FairingMass = part.Info.IsFairing ? part.ExtraMass : 0,
        CanopyArea = part.Info.Parachute is null ? 0 : PartRows.CanopyArea(part.Info),
        IsDeployed = part.IsDeployed,
        Seats = part.Info.Seats,
        CrewCount = part.Crew,
        Crew = [.. crew.Select(kerbal => kerbal.Name)],
        PortKind = part.Info.Claw is null ? part.Info.Port?.Kind : ClawKind,
        DockedAs = part.DockedAs is null ? null : lookup.SectionOf(part).Name,
        IsCommand = part.Info.Command is not null,
        IsClamp = part.Info.IsLaunchClamp,
        IsLeg = part.Info.IsLandingGear,
        HasRcs = part.Info.Rcs is not null,
        Antenna = part is { IsBroken: false, Info.Transmitter: not null } ? part.Info.Name : null,
    };

    /// <summary>Null but for a jet that can become a rocket.</summary>
    private static ManifestEngine? InClosedCycle(CraftPart part)
    {
        if (part.Engine is not { BreathesAir: true } || ClosedCycle.ModeOf(part) is not { } mode) return null;
        var rocket = part.LooseCopy();
        ClosedCycle.Switch(rocket);
        return Describe(rocket, mode);
    }

    private static ManifestTank Describe(Tank tank) => new()
    {
        Resource = tank.Resource.Name,
        Amount = tank.Amount,
        Capacity = tank.Capacity,
        Density = tank.Resource.Density,
        Locked = tank.Locked,
        IsFuel = tank.Resource.IsFuel,
    };

    private static ManifestEngine Describe(CraftPart part, EngineInfo engine)
    {
        var pushes = FullThrottle.Nozzles(part, pressure: 0).Select(nozzle => nozzle.Force).ToList();
        var weighty = engine.Propellants.Where(propellant => propellant.Resource.Density > 0);
        double ShareAt(int atmospheres) =>
            Math.Max(0, engine.ExhaustSpeed(atmospheres * Scalar.Atmosphere)) / engine.ExhaustSpeed(0);
        return new ManifestEngine
        {
            Lit = part.EngineLit,
            Thrust = pushes.Aggregate(Vec3.Zero, (total, push) => total + push),
            Flow = pushes.Sum(push => push.Length) / engine.ExhaustSpeed(0),
            SeaLevelShare = ShareAt(1),
            ThickAirShares = [.. ThickAir.Select(ShareAt)],
            Propellants = [.. weighty.Select(propellant => Describe(propellant, engine))],
        };
    }

    private static ILookup<CraftPart, ManifestEngine> Thrusters(Craft craft, int stage)
    {
        var nozzles = RcsNozzle.AllOf(craft, stage);
        var way = RcsDrive.BestWay(nozzles);
        return nozzles.GroupBy(nozzle => nozzle.Part).ToLookup(own => own.Key, own => new ManifestEngine
        {
            Lit = true,
            Thrust = Vec3.UnitY * own.Sum(nozzle => nozzle.ThrustAlong(way)),
            Flow = own.Sum(nozzle => nozzle.FlowAlong(way)),
            SeaLevelShare = 0,
            Propellants = [.. own.First().Info.Propellants.Select(each => Describe(each, own.First().Info))],
        });
    }

    private static ManifestPropellant Describe(PropellantInfo propellant, EngineInfo engine) => new()
    {
        Resource = propellant.Resource.Name,
        UnitsPerTonne = engine.UnitsPerTonne(propellant),
        Reach = propellant.Flow switch
        {
            FlowMode.OwnPart => PropellantReach.OwnPart,
            FlowMode.VesselEvenly => PropellantReach.VesselEvenly,
            FlowMode.VesselByPriority => PropellantReach.VesselByPriority,
            _ => PropellantReach.Crossfeed,
        },
    };
}
