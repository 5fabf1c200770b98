using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Devices;

/// <summary>The stock modules whose buttons the game shows, and no device here does.</summary>
public static class MissingMenus
{
    private static readonly HashSet<string> Modules =
    [
        "ModuleScienceExperiment", "ModuleEnviroSensor", "ModuleScienceContainer", "ModuleScienceLab",
        "SentinelModule", "ModuleResourceDrain",
        "ModuleDataTransmitter",
        "ModuleAnimateGeneric", "ModuleLight",
        "ModuleAeroSurface", "ModulePartFirework",
        "ModuleRoboticServoHinge", "ModuleRoboticServoPiston", "ModuleRoboticServoRotor",
        "ModuleRoboticRotationServo", "ModuleRoboticController",
    ];

    public static IReadOnlyList<string> Of(PartInfo part) =>
        part.Claw is null ? [.. part.Modules.Where(Modules.Contains).Distinct()] : [];
}
