using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Aero.Winged;

/// <summary>A spaceplane as a rocket, with each engine that has two modes in the one that needs no air.</summary>
public static class ClosedCycle
{
    /// <summary>Null for an engine that has no such mode, and for any other part.</summary>
    public static EngineInfo? ModeOf(CraftPart part) => part.Info.EngineModes.FirstOrDefault(mode => !mode.BreathesAir);

    /// <summary>It breathes air in one of its modes.</summary>
    public static bool CanBreathe(CraftPart part) => part.Info.EngineModes.Any(mode => mode.BreathesAir);

    /// <summary>A copy of the craft.</summary>
    public static Craft Of(Craft craft)
    {
        var copy = craft.Copy();
        copy.Parts().ForEach(Switch);
        return copy;
    }

    public static void Switch(CraftPart part)
    {
        if (part.Engine is { BreathesAir: true } && ModeOf(part) is { } mode)
            part.EngineMode = part.Info.EngineModes.ToList().IndexOf(mode);
    }

    /// <summary>Of the stages that guidance may fire.</summary>
    /// <param name="seaLevel">kPa.</param>
    public static List<Burn> Burns(Craft craft, int stage, double seaLevel)
    {
        var rocket = Of(craft);
        var limit = StagingLimit.Of(Separation.DropStages(rocket, stage), stage, 0);
        var stages = StagePlan.Of(rocket, seaLevel, stage).Where(each => limit.Allows(each.Stage));
        return [.. stages.SelectMany(each => each.Burns).Where(burn => burn.ThrustVacuum > 0)];
    }

    /// <summary>Those of its jets that go on beside its rockets; null if any becomes a rocket itself.</summary>
    public static PowerPlant? JetsKept(PowerPlant plant) =>
        plant.HasJets && plant.Engines.TrueForAll(part => ModeOf(part) is null) ? plant : null;
}
