using KspMcp.Game.Parts;

namespace KspMcp.Game.Flight;

/// <summary>What a claw holds. Its module notes the names of both vessels, since the held part cannot.</summary>
internal static class Claws
{
    /// <summary>It is offered only while the claw holds another vessel.</summary>
    public static BaseEvent? ReleaseButton(Part part) => part.ModuleOf<ModuleGrappleNode>()?.Offered("Release");

    public static bool AreGrappled(Part one, Part other) => Holds(one, other) || Holds(other, one);

    /// <summary>The game's note of what a part's own vessel was; null unless it is grappled.</summary>
    public static DockedVesselInfo? GrappledVessel(Part part)
    {
        if (ReleaseButton(part) is not null) return part.ModuleOf<ModuleGrappleNode>()!.vesselInfo;
        var claw = part.children.Append(part.parent).FirstOrDefault(other => other != null && Holds(other, part));
        return claw?.ModuleOf<ModuleGrappleNode>()!.otherVesselInfo;
    }

    private static bool Holds(Part claw, Part other) =>
        ReleaseButton(claw) is not null && claw.ModuleOf<ModuleGrappleNode>()!.dockedPartUId == other.flightID;
}
