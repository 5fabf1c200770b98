using KspMcp.Core.Parts;

namespace KspMcp.Game.Fleet;

/// <summary>What <see cref="Flight.Claws"/> gives, of a vessel whose parts are only saved.</summary>
internal static class SavedClaws
{
    public static bool AreGrappled(ProtoPartSnapshot one, ProtoPartSnapshot other) =>
        Holds(one, other) || Holds(other, one);

    /// <summary>The note of what a part's own vessel was; null unless it is grappled.</summary>
    /// <param name="parts">Of its vessel. Only claws count among them.</param>
    public static ConfigNode? GrappledVessel(ProtoPartSnapshot part, List<ProtoPartSnapshot> parts)
    {
        if (Grip(part) is { } own) return own.GetNodes("DOCKEDVESSEL").FirstOrDefault();
        var claw = parts.Find(other => Holds(other, part));
        return claw is null ? null : Grip(claw)!.GetNodes("DOCKEDVESSEL_Other").FirstOrDefault();
    }

    /// <summary>The values of a claw that holds something.</summary>
    private static ConfigNode? Grip(ProtoPartSnapshot part) =>
        part.FindModule(ClawInfo.ModuleName)?.moduleValues is { } values && values.GetValue("state") == "Grappled"
            ? values
            : null;

    private static bool Holds(ProtoPartSnapshot claw, ProtoPartSnapshot other) =>
        Grip(claw)?.GetValue("dockUId") == FormattableString.Invariant($"{other.flightID}");
}
