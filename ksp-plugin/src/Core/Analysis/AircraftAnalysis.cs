using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Analysis;

/// <summary>How a craft will fly on its wings: as it is launched, or for a shuttle as it comes home.</summary>
public sealed class AircraftAnalysis
{
    // Radians of attack between which the centre of lift is found.
    private const double ProbeAngle = 4 * Scalar.Degree;

    // Metres above the sea at which its range is given, or its ceiling if that is lower.
    private const double CruiseAltitude = WireLimits.UsualFlightAltitude;

    // Metres of the runway that are left where an aircraft touches down.
    private const double LongestRoll = 2000;

    private readonly Craft craft;
    private readonly IReadOnlyList<LocalAir> layers;
    private readonly AircraftShape shape;
    private readonly PowerPlant plant;
    private readonly Lazy<WingedClimb?> climb;

    private AircraftAnalysis(Craft craft, int stage, SeaLevel body, bool takesOff)
    {
        this.craft = craft;
        layers = body.Layers;
        shape = new AircraftShape(craft);
        plant = new PowerPlant(craft, stage);
        Defects = [.. Analysis.Defects.Of(shape, plant, Ground)];
        TakesOff = takesOff;
        Full = shape.Trimmed;
        var spaceplane = new SpaceplaneAnalysis(craft, stage, body.Sky!, shape, plant);
        climb = new Lazy<WingedClimb?>(() => takesOff ? spaceplane.Climb() : null);
    }

    /// <summary>It is meant to leave the ground on its wings, and not only to land on them.</summary>
    public bool TakesOff { get; }

    public IReadOnlyList<Defect> Defects { get; }

    private LocalAir Ground => layers[0];
    private LevelFlight Full { get; }

    /// <summary>Null for a craft that is not meant for one, and where there is no air.</summary>
    /// <param name="stage">The one that fired last.</param>
    public static AircraftAnalysis? Of(Craft craft, int stage, SeaLevel body)
    {
        if (body.Layers.Count == 0) return null;
        var hasJets = craft.Parts().Exists(part => part.Engine is { BreathesAir: true });
        var isLevel = craft.Mode == EditorMode.SPH;
        var isPlane = AircraftShape.IsAircraft(craft) ? hasJets || isLevel : isLevel && AircraftShape.IsWinged(craft);
        if (isPlane) return new AircraftAnalysis(craft, stage, body, takesOff: true);
        if (!AircraftShape.IsAircraft(craft)) return null;
        var glider = Separation.Remainder(craft, stage, stage: 0);
        return AircraftShape.IsAircraft(glider) ? new AircraftAnalysis(glider, 0, body, takesOff: false) : null;
    }

    public IEnumerable<Finding> Findings()
    {
        foreach (var defect in Defects.Where(defect => TakesOff || defect.StopsLanding))
            yield return Finding.Warning(defect.Code, defect.Message);

        if (Figures().LandingRun is > LongestRoll and var roll)
        {
            yield return Finding.Warning(
                "long_landing",
                Invariant($"It would roll {roll:F0} m after landing, and may run off the runway. ")
                    + "Add wing or larger landing gear, or land it with less fuel.");
        }

        var lead = -Math.Min(LiftBehind(shape), LiftBehind(Emptied()));
        if (lead <= 0) yield break;
        yield return Finding.Warning(
            "lift_ahead_of_mass",
            Invariant($"Its lift acts up to {lead:F2} m ahead of its mass, so it must be steered all the time. ")
                + "Move the wings back, or mass forward.");
    }

    public AircraftFigures Figures()
    {
        var mach = Full.SpeedFor(Ground, shape.ApproachAngle) / Ground.SoundSpeed;
        var held = shape.HeldAngle(Math.Min(1, mach), shape.ElevatorAuthority(Math.Min(1, mach)));
        var approach = Full.SpeedFor(Ground, shape.ApproachAngleWithin(held));
        var run = shape.Gear is null || !TakesOff ? null : TakeOffRun.Of(shape, plant, Ground);
        var rows = Cruise();
        var cruise = rows.FindLast(row => row.Altitude <= CruiseAltitude);
        var behind = LiftBehind(shape);
        var flies = Scalar.IsFinite(approach);
        return new AircraftFigures
        {
            StallSpeed = Rounded(Full.SpeedFor(Ground, held), 1),
            ApproachSpeed = Rounded(approach, 1),
            TakeOffSpeed = Rounded(run?.Speed, 1),
            TakeOffRun = Rounded(run?.Length, 0),
            LandingRun = flies && shape.Gear is not null ? Rounded(Stopping.Distance(shape, approach), 0) : null,
            CenterOfLift = Crafts.Files.CraftJsonWriter.Rounded(shape.PointAt(new Vec3(0, 0, -behind))),
            LiftBehindMass = Math.Round(behind, 2),
            LiftBehindMassEmpty = Math.Round(LiftBehind(Emptied()), 2),
            GlideRatio = flies ? Rounded(1 / Full.BestGlide(Ground, approach).Gradient, 1) : null,
            CruiseAltitude = cruise?.Altitude,
            CruiseSpeed = cruise?.Cruise,
            Range = Math.Round(cruise?.Mileage * plant.Fuel ?? 0),
            Ceiling = rows.LastOrDefault()?.Altitude,
            ToOrbit = climb.Value,
        };
    }

    public FlightManual Manual() => new()
    {
        Fuel = plant.Fuel,
        Fuels = plant.Fuels,
        HasJets = plant.HasJets,
        Cruise = Cruise(),
        Defects = Defects,
        Climb = climb.Value,
    };

    private static double? Rounded(double? value, int digits) =>
        value is { } figure && Scalar.IsFinite(figure) ? Math.Round(figure, digits) : null;

    /// <summary>Metres from its centre of mass back to its neutral point, where the lift of a gust acts.</summary>
    private static double LiftBehind(AircraftShape loaded)
    {
        double Normal(double angle) => loaded.Moment(angle, mach: 0, ahead: 1) - loaded.Moment(angle, mach: 0);
        var gained = Normal(ProbeAngle) - Normal(0);
        return gained > 0 ? (loaded.Moment(0, mach: 0) - loaded.Moment(ProbeAngle, mach: 0)) / gained : 0;
    }

    private AircraftShape Emptied()
    {
        var empty = craft.Copy();
        var tanks = empty.Parts().SelectMany(part => part.Tanks);
        foreach (var tank in tanks.Where(tank => !tank.Locked && plant.Fuels.Contains(tank.Resource.Name)))
            tank.Amount = 0;
        return new AircraftShape(empty, shape);
    }

    /// <summary>With half of its fuel burnt, as on the average of a whole flight.</summary>
    private List<CruiseRow> Cruise()
    {
        var level = Full with { Mass = shape.Mass - plant.Fuel / 2 };
        var rows = new List<CruiseRow>();
        foreach (var air in layers)
        {
            if (level.Band(plant, air) is not { } band) break;
            rows.Add(new CruiseRow
            {
                Altitude = air.Altitude,
                Slowest = Math.Round(band.Slowest),
                Cruise = Math.Round(band.Cruise),
                Fastest = Math.Round(band.Fastest),
                Mileage = Math.Round(level.Mileage(plant, air, band.Cruise)),
                MileageAtFastest = Math.Round(level.Mileage(plant, air, band.Fastest)),
            });
        }
        return rows;
    }
}
