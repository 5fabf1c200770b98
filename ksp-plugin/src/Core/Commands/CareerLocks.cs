using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;

namespace KspMcp.Core.Commands;

/// <summary>Refuses what a career's buildings deny the player. The game's own calls would do it all the same.</summary>
public sealed class CareerLocks(IHost host) : ICommandFilter
{
    private static readonly Dictionary<CareerLock, Rule> Rules = new()
    {
        [CareerLock.ManeuverNodes] = new(
            host => host.Flight is { Vessel: not null, Nodes: null },
            ErrorCode.NodesLocked,
            "This save has not unlocked manoeuvre nodes.",
            "Guidance does not need them: "
            + "give ksp_flight_maneuver_burn_start the node's ut, prograde, normal and radial."),
        [CareerLock.NumberedActionGroups] = new(
            host => !host.Rules.AllowsNumberedGroups,
            ErrorCode.ActionGroupsLocked,
            "This career has not unlocked the numbered action groups.",
            "Work the parts with ksp_flight_part_action, or upgrade the VAB or SPH fully with ksp_career."),
        [CareerLock.ResourceTransfer] = new(
            host => !host.Rules.AllowsPumping,
            ErrorCode.TransferLocked,
            "This career has not unlocked the transfer of resources.",
            "Upgrade ResearchAndDevelopment with ksp_career."),
    };

    public JsonObject Run(CommandCall call, Func<JsonObject> next)
    {
        foreach (var rule in call.Locks.Select(each => Rules[each]))
        {
            // Outside a flight, the command has a better refusal of its own.
            if (host.Scenes.IsIn(Scene.Flight) && rule.IsLocked(host))
                throw new CommandException(rule.Code, rule.Message, rule.Hint);
        }
        return next();
    }

    private sealed record Rule(Func<IHost, bool> IsLocked, ErrorCode Code, string Message, string Hint);
}
