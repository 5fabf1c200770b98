using KspMcp.Core.Errors;
using KspMcp.Core.Guidance.Eva.Phases;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>To plant a flag: where the kerbal stands, or a few paces from the vessel that they are at.</summary>
public sealed record FlagGoal(Spacewalker Walker, string Text) : EvaGoal(Walker)
{
    // Metres beyond a vessel's zone, so that the flag is out of the way of its take-off.
    private const double Apart = 2;

    private string? flagId;

    public static FlagGoal Read(Spacewalker walker, string text)
    {
        var state = walker.State;
        RequireFlagGround(walker.Host.Rules, state, walker.IsOnSurface);
        if (walker.Kerbal.Flags == 0)
        {
            throw new CommandException(
                ErrorCode.NoFlag, $"{walker.Kerbal.Name} has no flag left.", "Board, and come out with another.");
        }

        RequireWayBack(walker);
        return new FlagGoal(walker, text);
    }

    public static void RequireFlagGround(SaveRules rules, VesselState state, bool isOnSurface)
    {
        if (!rules.AllowsFlags)
        {
            throw new CommandException(
                ErrorCode.FlagsLocked, "This career has not unlocked flags.", "Upgrade the Astronaut Complex.");
        }

        var isAtSea = state.Body.HasOcean && state.TerrainAltitude < 0;
        if (!isOnSurface || isAtSea) throw Refusal("A flag needs dry ground.", "Land on some first.");
    }

    public override string Outcome(VesselState state) => $"{Kerbal} has planted a flag on {state.Body.Name}.";

    public override GoalStatus Report() => new() { Eva = new EvaStatus { Kerbal = Kerbal, Flag = flagId } };

    protected override IEnumerable<KerbalPhase> Route()
    {
        foreach (var phase in Routes.ToGround().Concat(Routes.Clear(flies: false))) yield return phase;
        if (SpotApart() is { } spot) yield return new Walk(Walker, spot);
        foreach (var phase in Routes.OrFail(new Alight(Walker), "a standstill")) yield return phase;

        var before = Flags();
        var carried = Walker.Kerbal.Flags;
        var name = $"{Kerbal}'s flag";
        bool IsPlanted()
        {
            if (Walker.Kerbal.IsReady && Walker.Kerbal.Flags < carried)
                flagId = Flags().Except(before).FirstOrDefault();
            return flagId is not null;
        }

        yield return new KeyPress(Walker, "planting_flag", eva => eva.PlantFlag(name, Text), IsPlanted);
        if (flagId is not null) yield break;

        throw new GuidanceFailure(
            FailureCause.Unreachable, "The game shows no new flag.", "Walk to level ground, and try again.");
    }

    private Waypoint? SpotApart()
    {
        if (Walker.Neighbors.FirstOrDefault() is not { Zone: { Up: { } up } zone } vessel) return null;

        var offset = (Walker.Within(vessel) - zone.Center).Across(up);
        var further = zone.Radius + Apart - offset.Length;
        return further > 0 ? Waypoint.Round(vessel, Walker.Within(vessel) + offset.Unit * further) : null;
    }

    private List<string> Flags() =>
        [.. Walker.Host.Fleet.List().Where(each => each.Kind == VesselKind.Flag).Select(each => each.Id)];
}
