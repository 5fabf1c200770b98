namespace KspMcp.Game.Fleet;

/// <summary>The game's vessel types as Core's kinds.</summary>
internal static class VesselKinds
{
    public static VesselKind Of(VesselType type) => type switch
    {
        VesselType.Debris or VesselType.DroppedPart => VesselKind.Debris,
        VesselType.SpaceObject => VesselKind.SpaceObject,
        VesselType.Probe => VesselKind.Probe,
        VesselType.Relay => VesselKind.Relay,
        VesselType.Rover => VesselKind.Rover,
        VesselType.Lander => VesselKind.Lander,
        VesselType.Ship => VesselKind.Ship,
        VesselType.Plane => VesselKind.Plane,
        VesselType.Station => VesselKind.Station,
        VesselType.Base => VesselKind.Base,
        VesselType.EVA => VesselKind.Kerbal,
        VesselType.Flag => VesselKind.Flag,
        VesselType.DeployedScienceController => VesselKind.Deployed,
        VesselType.DeployedSciencePart or VesselType.DeployedGroundPart => VesselKind.Deployed,
        _ => VesselKind.Unknown,
    };

    /// <summary>Whether a player can fly it or clear it away, so that it belongs in the list of vessels.</summary>
    public static bool IsListed(VesselType type) =>
        Of(type) is not (VesselKind.SpaceObject or VesselKind.Unknown or VesselKind.Deployed);
}
