using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Game.Parts;

namespace KspMcp.Game.Flight;

/// <summary>
/// What a docking port holds. Ports joined in the editor meet at stack nodes; those docked in flight need not.
/// </summary>
internal static class DockingPorts
{
    /// <param name="state">The module's own, which is not translated.</param>
    public static bool IsDocked(string? state) => state?.StartsWith("Docked", StringComparison.Ordinal) == true;

    public static bool AreDocked(Part one, Part other) => IsDockedTo(one, other) || IsDockedTo(other, one);

    /// <summary>The game's note of what a port's own vessel was when it docked; null unless it is docked.</summary>
    public static DockedVesselInfo? DockedVessel(Part part) =>
        part.ModulesOf<ModuleDockingNode>().Find(port => IsDocked(port.state))?.vesselInfo
        ?? Claws.GrappledVessel(part);

    /// <summary>The name of the node at a port's face.</summary>
    public static string FaceNode(PartKind kind) => new CraftPart(kind.Name, kind).PortNode;

    public static ModuleDockingNode Of(Part part) => part.ModuleOf<ModuleDockingNode>() ?? throw new CommandException(
        ErrorCode.NotADockingPort,
        $"A {part.partInfo.name} is not a docking port.",
        "List the vessel's parts with ksp_flight_part_action.");

    /// <summary>Of a port or a claw. Its forward is the way out.</summary>
    public static UnityEngine.Transform Face(Part part) =>
        part.ModuleOf<ModuleGrappleNode>()?.nodeTransform ?? Of(part).nodeTransform;

    public static void Undock(Part part)
    {
        if (Claws.ReleaseButton(part) is { } release)
        {
            release.Invoke();
            return;
        }
        var port = Of(part);
        // Of two ports that docked in flight, only one has the button.
        var undock = Mates(part).Prepend(port).Select(UndockButton).FirstOrDefault(each => each is not null);
        var button = undock ?? port.Offered("Decouple") ?? throw new CommandException(
            ErrorCode.NotDocked,
            "The game offers neither Undock nor Decouple on that port.",
            "Choose a port that holds something.");
        button.Invoke();
    }

    private static BaseEvent? UndockButton(ModuleDockingNode port) =>
        port.Offered("Undock") ?? port.Offered("UndockSameVessel");

    private static IEnumerable<ModuleDockingNode> Mates(Part part) => part.vessel.parts
        .Where(other => other != null && AreDocked(part, other))
        .SelectMany(PartModules.ModulesOf<ModuleDockingNode>)
        .Where(mate => mate.dockedPartUId == part.flightID);

    private static bool IsDockedTo(Part part, Part other) => part.ModulesOf<ModuleDockingNode>()
        .Exists(port => IsDocked(port.state) && port.dockedPartUId == other.flightID);
}
