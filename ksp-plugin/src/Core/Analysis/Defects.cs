using KspMcp.Core.Aero.Winged;
using static System.FormattableString;

namespace KspMcp.Core.Analysis;

/// <summary>Why an aircraft cannot fly. The analysis, a mission's check and guidance all go by these.</summary>
public static class Defects
{
    // Metres of the runway that a take-off may use.
    private const double LongestRun = 2300;

    public static Defect NoWings { get; } =
        Fatal("no_wings", "It has no wings that lie level with its control part. Add some, left and right.");

    public static Defect NoGear { get; } =
        Fatal("no_landing_gear", "No wheels hang from its belly. Add landing gear, with place: bottom.");

    /// <summary>The worst first. Each hides those that would follow from it.</summary>
    /// <param name="air">Where it is to take off.</param>
    public static IEnumerable<Defect> Of(AircraftShape shape, PowerPlant plant, LocalAir air)
    {
        if (!shape.HasWings) return [NoWings];
        if (shape.Gear is null) return [NoGear];
        return (OfAirframe(shape, air) ?? OfEngines(plant, air) ?? OfRun(shape, plant, air)) is { } one ? [one] : [];
    }

    private static Defect Fatal(string code, string message) => Grounding(code, message) with { StopsLanding = true };

    private static Defect Grounding(string code, string message) => new() { Code = code, Message = message };

    private static Defect? OfAirframe(AircraftShape shape, LocalAir air)
    {
        if (!shape.Gear!.Stands)
        {
            const string why = "Its centre of mass is not between its wheels, so it will tip over. ";
            return Grounding("tips_on_wheels", why + "Put a pair just behind that, and one under the nose.");
        }
        var surfaces = shape.Fins.Torque(speed: 1, air.Density, mach: 0);
        if (surfaces.X <= 0)
            return Fatal("no_elevator", "No control surface moves it in pitch. Add elevators, elevons or canards.");
        if (surfaces.Z > 0 || shape.Parts.Exists(part => part.Info.Wheel is not null)) return null;
        return Fatal("no_aileron", "Nothing rolls it, so it cannot turn. Add a control surface to each wing.");
    }

    private static Defect? OfEngines(PowerPlant plant, LocalAir air)
    {
        if (plant.Engines.Count == 0) return Grounding("no_engine", "It has no engine with a throttle. Add a jet.");
        if (plant.Fuel <= 0) return Grounding("no_fuel", "Its engines have no fuel. Add a tank, or fill one.");
        if (!plant.HasJets) return null;
        if (!plant.HasIntakes) return Grounding("no_intake", "Its jets have no air. Add an intake, facing forward.");
        return air.HasOxygen ? null : Grounding("no_oxygen", "The air here has no oxygen for jets. Use rockets.");
    }

    private static Defect? OfRun(AircraftShape shape, PowerPlant plant, LocalAir air)
    {
        var run = TakeOffRun.Of(shape, plant, air);
        if (run.Length <= LongestRun) return null;
        if (run.RotationSpeed > run.FlyingSpeed)
        {
            var behind = -shape.Gear!.MainWheels.Z;
            return Grounding(
                "cannot_rotate",
                Invariant($"It cannot raise its nose on the runway: its main wheels are {behind:F1} m behind ")
                    + "the centre of mass. Move them forward, or add canards or larger elevators.");
        }
        var needs = run.FlyingSpeed < air.SoundSpeed ? Invariant($"{run.FlyingSpeed:F0} m/s") : "too much speed";
        return Grounding(
            "runway_too_short",
            $"It needs {needs} to fly, which it will not reach on the runway. Add wing or thrust, or take off mass.");
    }
}
