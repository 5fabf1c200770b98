using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Crafts;
using KspMcp.Core.Guidance.Control;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>Changes an aircraft over between its jets and its rockets, by the buttons of their menus.</summary>
public sealed class EngineChoice(Aircraft aircraft)
{
    /// <summary>Its rockets are shut down. It does nothing to one without jets, or where there is no oxygen.</summary>
    public void UseJets() => Change(engines =>
    {
        if (!engines.Exists(ClosedCycle.CanBreathe) || !aircraft.State.Body.HasOxygen) return;
        foreach (var part in engines)
        {
            if (HasTwoModes(part) && !part.Engine!.BreathesAir) SwitchMode(part);
            Run(part, ClosedCycle.CanBreathe(part));
        }
    });

    /// <summary>Jets that cannot become rockets burn on beside them.</summary>
    public void UseRockets() => Change(engines =>
    {
        foreach (var part in engines.Where(part => ClosedCycle.ModeOf(part) is not null))
        {
            if (part.Engine!.BreathesAir) SwitchMode(part);
            Run(part, on: true);
        }
    });

    /// <summary>All in one step, since a jet that flamed out before its twin would spin the craft.</summary>
    public void ShutDownJets() => Change(engines =>
    {
        foreach (var part in engines.Where(part => part.Engine!.BreathesAir)) Run(part, on: false);
    });

    private static bool HasTwoModes(CraftPart part) =>
        ClosedCycle.CanBreathe(part) && ClosedCycle.ModeOf(part) is not null;

    /// <param name="change">Is given those with a throttle that are lit, or whose stage has fired.</param>
    private void Change(Action<List<CraftPart>> change)
    {
        // Read afresh, since the game may have switched a mode by itself.
        var engines = aircraft.Vessel.Describe().Parts().FindAll(part => part.Engine is { ThrottleLocked: false });
        change(engines.FindAll(part => part.EngineLit || part.Stage >= aircraft.State.Stage));
        aircraft.Reread();
    }

    private void Run(CraftPart part, bool on)
    {
        if (part.EngineLit != on) aircraft.Vessel.Press(part.Id, on ? "Activate" : "Shutdown");
    }

    private void SwitchMode(CraftPart part)
    {
        // The game would otherwise switch it back whenever it flames out.
        aircraft.Vessel.Press(part.Id, "DisableAutoSwitch");
        aircraft.Vessel.Press(part.Id, "ModeEvent");
    }
}
