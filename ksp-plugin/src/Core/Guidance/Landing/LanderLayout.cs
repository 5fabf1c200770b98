using KspMcp.Core.Aero;
using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>Which part of a vessel lands, and on what: worked out once, from its part tree at the start.</summary>
public sealed class LanderLayout
{
    // Metres that another part may hang below the feet: an engine's bell is narrower than its box.
    private const double BelowFeet = 0.3;

    // The share of the slope that it can land on that is safe, since the ground underfoot is not quite as surveyed.
    private const double SafeShare = 0.6;

    // Radians between its control part and its thrust past which the part says nothing of which way is up.
    private const double Askew = 45 * Scalar.Degree;

    private readonly List<CraftPart> all;
    private readonly Dictionary<CraftPart, int> dropStages;
    private readonly Vec3 nose;

    public LanderLayout(Rocket rocket, LandingGoal goal)
    {
        var craft = rocket.Propulsion.Craft;
        var current = rocket.State.Stage;
        var last = rocket.Propulsion.Staging.LastStage;
        all = craft.Parts();
        dropStages = Separation.DropStages(craft, current);
        nose = UprightOf(craft);
        UpAxis = OnVesselAxes(nose, craft, rocket.State);

        var stages = Enumerable.Range(last, current - last + 1).Reverse().ToList();
        var onLegs = stages.FindAll(stage => StandsOnLegs(Aboard(stage), nose));
        int Bared(int stage) => Math.Max(last, Covers.PastShields(dropStages, stage));
        var capsule = Aboard(last);
        IsCapsule = goal.Profile == Profile.Reentry || (onLegs.Count == 0 && ParachutesSuffice(capsule, goal));
        if (IsCapsule && rocket.Goal.Autostage && last > (rocket.Goal.Options.MinStage ?? 0))
            HeldStage = HeldStage.Of(capsule, last - 1);
        Stage = IsCapsule
            ? stages.First(stage => Aboard(stage).Count == capsule.Count)
            : onLegs.Select(Bared).DefaultIfEmpty(current).First();
        var keepsCovers = !IsCapsule && goal.Body.Atmosphere is not null;
        Covers = keepsCovers ? new Covers(dropStages, current, Stage, nose) : new Covers(Stage);
        Parts = [.. Aboard(Stage).Except(HeldStage?.Parts ?? [])];

        var usesAll = IsCapsule || goal.Body == rocket.Host.Universe.Home;
        Parachutes = Parts.FindAll(part => part.Info.Parachute is not null && (usesAll || !IsForTheWayHome(part)));
        var feet = Feet();
        TippingSlope = feet.Count < 3 ? Math.PI / 2 : TipOver.Slope(feet, nose);
        Chassis = Chassis.Under(Parts, -nose, craft.ControlRotation());
        if (feet.Count >= 3 && Chassis?.Wheels.Count == feet.Count)
            TippingSlope = Chassis.TippingSlope(Craft.CenterOfMass(Parts));
    }

    /// <summary>
    /// It comes down on parachutes alone, with all else dropped: by request, or because it has no legs and needs no
    /// engine.
    /// </summary>
    public bool IsCapsule { get; }

    /// <summary>What points at the sky when it stands, on the vessel's axes.</summary>
    public Vec3 UpAxis { get; }

    /// <summary>The stage that is left when all that must go has gone.</summary>
    public int Stage { get; }

    /// <summary>The wheels that point at the ground as it lands; null if none do.</summary>
    public Chassis? Chassis { get; }

    public Covers Covers { get; }

    /// <inheritdoc cref="Covers.EntryStage"/>
    public int EntryStage => Covers.EntryStage;

    /// <summary>What must go after that, with no stage fired for it; null if nothing.</summary>
    public HeldStage? HeldStage { get; }

    /// <summary>Those that land, as they were at the start.</summary>
    public List<CraftPart> Parts { get; }

    /// <summary>Those that are for this landing.</summary>
    public List<CraftPart> Parachutes { get; }

    public bool HasParachutes => Parachutes.Count > 0;

    /// <summary>Radians of slope on which it could not stand; a right angle if it has no legs to judge by.</summary>
    public double TippingSlope { get; }

    /// <summary>Radians: the steepest ground that guidance accepts for it.</summary>
    public double LandingSlope => TipOver.LandingSlope(TippingSlope);

    /// <summary>Radians: ground that is steeper is left for better, if there is any.</summary>
    public double SafeSlope => SafeShare * LandingSlope;

    /// <summary>The first stage, from the present one down, in which a craft stands on legs; null if none.</summary>
    public static int? FirstStageOnLegs(Craft craft, int currentStage)
    {
        var parts = craft.Parts();
        if (!parts.Exists(IsLeg)) return null;
        var nose = UprightOf(craft);
        var drops = Separation.DropStages(craft, currentStage);
        for (var stage = currentStage; stage >= 0; stage--)
            if (StandsOnLegs(parts.FindAll(part => drops[part] < stage), nose)) return Covers.PastShields(drops, stage);
        return null;
    }

    /// <summary>In the craft's space: the nose, unless the engines push it some other way.</summary>
    private static Vec3 UprightOf(Craft craft)
    {
        var nose = craft.ControlRotation() * Vec3.UnitY;
        var nozzles = craft.Parts().Where(IsLandingEngine).SelectMany(part => FullThrottle.Nozzles(part, 0)).ToList();
        var thrust = nozzles.Aggregate(Vec3.Zero, (sum, nozzle) => sum + nozzle.Force);
        var isAlongNose = nozzles.Exists(nozzle => nozzle.Force.AngleTo(nose) < Askew);
        return isAlongNose || thrust.LengthSquared == 0 ? nose : thrust.Unit;
    }

    private static bool IsLandingEngine(CraftPart part) => part.Engine is { ThrottleLocked: false, BreathesAir: false };

    private static Vec3 OnVesselAxes(Vec3 upright, Craft craft, VesselState state)
    {
        if (upright.AngleTo(craft.ControlRotation() * Vec3.UnitY) < Askew) return Vec3.UnitZ;
        var ids = new HashSet<string>(craft.Parts().Where(IsLandingEngine).Select(part => part.Id));
        var engines = state.Engines.Where(engine => ids.Contains(engine.PartId));
        var thrust = engines.Aggregate(Vec3.Zero, (sum, engine) => sum + engine.Direction * engine.FullThrust);
        return thrust.LengthSquared > 0 ? thrust.Unit : Vec3.UnitZ;
    }

    private static bool IsLeg(CraftPart part) => part.Info.Modules.Contains("ModuleWheelBase");

    private static bool ParachutesSuffice(List<CraftPart> parts, LandingGoal goal) => goal.Body.Atmosphere is { } air
        && Canopy.DescentSpeed(parts, goal.Body.SurfaceGravity, air.Density(0)) < Canopy.SafeDescent;

    private List<CraftPart> Aboard(int stage) => all.FindAll(part => dropStages[part] < stage);

    private bool IsEverDropped(CraftPart part) => dropStages[part] >= 0;

    /// <summary>A staged parachute on a capsule that will leave the rest of the lander behind.</summary>
    private bool IsForTheWayHome(CraftPart parachute) =>
        parachute.IsStaged && !IsEverDropped(parachute) && Parts.Exists(IsEverDropped);

    private static bool StandsOnLegs(List<CraftPart> parts, Vec3 nose) =>
        Lowest(parts.Where(IsLeg), nose) < Lowest(parts.Where(part => !IsLeg(part)), nose) + BelowFeet;

    private static double Lowest(IEnumerable<CraftPart> parts, Vec3 nose) =>
        parts.SelectMany(Outline.Of).Select(point => point.Dot(nose)).DefaultIfEmpty(double.PositiveInfinity).Min();

    /// <summary>From the centre of mass.</summary>
    private List<Vec3> Feet()
    {
        var center = Craft.CenterOfMass(Parts);
        return [.. Parts.Where(IsLeg).Select(leg => FootOf(leg, center))];
    }

    /// <summary>Where the strut is not known, it is the corner of its box that is most down and out.</summary>
    private Vec3 FootOf(CraftPart leg, Vec3 center)
    {
        if (leg.Info.Module<SuspensionInfo>() is { } strut) return leg.ToCraft(strut.SoleIn(leg.Info.Bounds)) - center;
        return Outline.Of(leg)
            .Select(point => point - center)
            .OrderBy(point => point.Dot(nose) - point.Across(nose).Length / 2)
            .First();
    }
}
