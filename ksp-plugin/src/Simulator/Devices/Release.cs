using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Devices;

/// <summary>
/// A decoupler, clamp, docking port, claw or fairing. The vessel sees to what letting go does to its shape.
/// </summary>
public sealed class Release(CraftPart part, string module, string action, string label) : Device(part, module)
{
    // The game's ejection force for a docking port.
    private const double UndockingForce = 10;

    private bool isSpent;

    /// <summary>It has fired, and the vessel has yet to come apart.</summary>
    public bool IsDue { get; set; }

    public override IEnumerable<Button> Buttons => CanFire ? [Button(action, label, Activate)] : [];

    private bool CanFire => !isSpent && (Part.Info.IsFairing || Separation.CutBy(Part).Count > 0);

    public static Release? For(CraftPart part) => part.Info switch
    {
        { IsLaunchClamp: true } => new Release(part, "LaunchClamp", "Release", "Release Clamp"),
        { IsFairing: true } => new Release(part, "ModuleProceduralFairing", "DeployFairing", "Deploy"),
        { IsDockingPort: true } => new Release(part, "ModuleDockingNode", "Decouple", "Decouple Node"),
        { Claw: not null } => new Release(part, ClawInfo.ModuleName, "Release", "Release"),
        { Decoupler: not null } => new Release(part, DecouplerClass(part), "Decouple", "Decouple"),
        _ => null,
    };

    public static double ForceOf(CraftPart part)
    {
        if (part.Info.Decoupler is { } decoupler) return decoupler.EjectionForce;
        return part.Info.IsDockingPort || part.Info.Claw is not null ? UndockingForce : 0;
    }

    public override void Trigger(string name, bool on)
    {
        if (name is "decouple" or "undock" or "release_clamp" or "deploy_fairing") Activate();
    }

    public override void Activate()
    {
        if (!isSpent) IsDue = true;
        // Only a port or a claw can take hold again.
        isSpent = !Part.Info.IsDockingPort && Part.Info.Claw is null;
        if (Part.Info.IsFairing) FairingShell.Shed(Part);
    }

    private static string DecouplerClass(CraftPart part) =>
        part.Info.Modules.FirstOrDefault(name => name.Contains("Decouple")) ?? "ModuleDecouple";
}
