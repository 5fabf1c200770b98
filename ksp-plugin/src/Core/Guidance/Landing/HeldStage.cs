using KspMcp.Core.Crafts;
using static KspMcp.Core.Aero.Entry.EntryShape;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>
/// A capsule's stage whose decouplers share their place in the staging with its parachutes. Guidance fires no such
/// stage, so it works the decouplers alone.
/// </summary>
public sealed record HeldStage(List<CraftPart> Decouplers, List<CraftPart> Parts)
{
    /// <summary>Null unless it drops engines, and nothing that the capsule needs.</summary>
    /// <param name="aboard">Once every stage before it has fired.</param>
    public static HeldStage? Of(List<CraftPart> aboard, int stage)
    {
        var decouplers = aboard.FindAll(part => IsDecoupler(part) && part.IsStaged && part.Stage == stage);
        var below = decouplers.SelectMany(Separation.CutBy).SelectMany(cut => cut.Subtree());
        var dropped = aboard.Intersect(below).ToList();
        var kept = aboard.Except(dropped).ToList();
        var isNeeded = dropped.Exists(part => part.Crew > 0 || part.Info.Parachute is not null)
            || (dropped.Exists(IsShield) && !kept.Exists(IsShield))
            || !kept.Exists(part => part.Info.Command is not null);
        return dropped.Exists(part => part.Engine is not null) && !isNeeded ? new HeldStage(decouplers, dropped) : null;
    }

    private static bool IsDecoupler(CraftPart part) => part.Info.Decoupler is not null && !IsShield(part);
}
