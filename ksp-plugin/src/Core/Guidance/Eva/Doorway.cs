using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>A hatch that a kerbal can pass through, once there is a seat for them in its cabin.</summary>
public sealed record Doorway(Neighbor Vessel, Hatch Hatch)
{
    public string CabinId => Hatch.Cabin.Id;

    /// <summary>Those that need the least changing of seats come first.</summary>
    /// <param name="kerbal">Aboard or outside.</param>
    /// <exception cref="CommandException">There is none.</exception>
    public static List<Doorway> For(string kerbal, Neighbor vessel)
    {
        var open = vessel.Hatches.FindAll(hatch => vessel.BlockersOf(hatch).Count == 0);
        if (open.Count == 0) throw Blocked(vessel);

        bool Holds(Hatch hatch) => vessel.Vessel.CrewOf(hatch.Cabin.Id).Any(each => each.Name == kerbal);
        var hasFreeSeat = vessel.Parts.Exists(part => HasRoom(vessel.Vessel, part));
        var usable = open.FindAll(hatch => hasFreeSeat || Holds(hatch));
        if (usable.Count == 0) throw Full(kerbal, vessel);

        var drops = Separation.DropStages(vessel.Craft);
        return usable
            .OrderByDescending(Holds)
            .ThenBy(hatch => drops[hatch.Cabin])
            .ThenByDescending(hatch => HasRoom(vessel.Vessel, hatch.Cabin))
            .Select(hatch => new Doorway(vessel, hatch))
            .ToList();
    }

    /// <summary>Moves someone out of the cabin if it is full. A kerbal who is aboard then moves in.</summary>
    public void MakeRoomFor(string kerbal)
    {
        var vessel = Vessel.Vessel;
        var inside = vessel.CrewOf(CabinId);
        if (inside.Any(each => each.Name == kerbal)) return;

        if (!HasRoom(vessel, Hatch.Cabin) && Vessel.Parts.Find(part => HasRoom(vessel, part)) is { } spare)
            vessel.MoveCrew(inside[inside.Count - 1].Name, spare.Id);
        if (vessel.Crew.Any(each => each.Name == kerbal)) vessel.MoveCrew(kerbal, CabinId);
    }

    /// <summary>An open seat is not counted: it is boarded from outside, and by hand.</summary>
    public static bool HasRoom(IVessel vessel, CraftPart part) =>
        part.Info.Seats > 0 && Hatch.Of(part).Count > 0 && vessel.CrewOf(part.Id).Count < part.Info.Seats;

    private static CommandException Blocked(Neighbor vessel)
    {
        if (vessel.Hatches.Count == 0)
        {
            return new CommandException(
                ErrorCode.HatchBlocked,
                $"{vessel.Name} has no cabin with a hatch.",
                "An open seat is not supported: ask the player to work it.");
        }

        var blockers = vessel.Hatches.SelectMany(vessel.BlockersOf).Select(part => part.Id).Distinct();
        return new CommandException(
            ErrorCode.HatchBlocked,
            $"Every hatch of {vessel.Name} is blocked, by {Nearest.Some(blockers)}.",
            "Drop those parts if they can be dropped. In the editor, keep a cabin's side at angle 90 free.");
    }

    private static CommandException Full(string kerbal, Neighbor vessel)
    {
        if (!vessel.Vessel.Crew.Any(each => each.Name == kerbal))
            return new CommandException(ErrorCode.NoFreeSeat, $"{vessel.Name} has no free seat.", "Board another.");

        return new CommandException(
            ErrorCode.HatchBlocked,
            $"The hatch of {kerbal}'s cabin is blocked, and no seat is free on the way to another.",
            "Send out a kerbal from another cabin.");
    }
}
