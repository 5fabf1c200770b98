using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Events;
using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Flight;

/// <summary>Parts a vessel at a port, a claw or a decoupler, and goes on with the side that is asked for.</summary>
public sealed class SeparationCommands(
    IHost host, ActiveVessel active, Autopilot autopilot, IEventSink events, Action expectSeparation)
{
    public IEnumerable<Command> All =>
    [
        Command.Of(UndockPort.Declaration, request => Part(craft => ChoosePort(craft, request.Port), request.Keep)),
        Command.Of(ReleasePart.Declaration, request => Part(craft => Separator(craft, request.PartId), request.Keep)),
    ];

    private UndockReply Part(Func<Craft, CraftPart> choose, string? keep)
    {
        var vessel = active.RequireCommandable();
        autopilot.RequireIdle("Undocking");
        active.RequireOffRails("undock");
        var craft = vessel.Describe();
        var port = choose(craft);
        var kept = keep is null ? null : new PartLookup(craft).Require(keep);

        var parting = new Parting(vessel.Id, port.Id, kept?.Id, Before: [.. VesselIds()]);
        expectSeparation();
        if (port.Info.IsDockingPort || port.Info.Claw is not null) vessel.Undock(port.Id);
        else vessel.Press(port.Id, "Decouple");
        return Conclude(parting, isLate: false);
    }

    private static CraftPart Separator(Craft craft, string id)
    {
        var part = PartAtJoint(craft, id);
        if (CanRelease(part)) return part;
        var others = craft.Parts().FindAll(CanRelease).ConvertAll(each => each.Id);
        throw new CommandException(
            ErrorCode.NotDocked,
            $"{part.Id} is not a decoupler or a port that holds anything.",
            others.Count > 0 ? $"Give one of: {Nearest.Some(others)}." : "The vessel has none.");
    }

    private static bool CanRelease(CraftPart part) => !part.Info.IsLaunchClamp && Separation.CutBy(part).Count > 0;

    /// <summary>Two ports that hold each other may bear one id, and either will do.</summary>
    private static CraftPart PartAtJoint(Craft craft, string id)
    {
        var parts = new PartLookup(craft);
        var holding = parts.Candidates(id).FindAll(CanRelease);
        return holding.SelectMany(Separation.CutBy).Distinct().Count() == 1 ? holding[0] : parts.Require(id);
    }

    /// <param name="id">It may be left out where the vessel has one docked joint.</param>
    private static CraftPart ChoosePort(Craft craft, string? id)
    {
        var named = id is null ? null : PartAtJoint(craft, id);
        var docked = craft.Parts().FindAll(part => part.IsCoupled && CanRelease(part));
        if (named is not null && docked.Contains(named)) return named;
        var joints = docked.SelectMany(Separation.CutBy).Distinct().Count();
        if (joints == 0)
        {
            throw new CommandException(
                ErrorCode.NotDocked, "No port of the vessel holds anything.", "Stage to fire a decoupler.");
        }
        if (named is null && joints == 1) return docked[0];
        throw new CommandException(
            ErrorCode.NotDocked,
            named is null ? "More than one port holds something." : $"{named.Id} is not a port that holds anything.",
            $"Give port, one of: {Nearest.Some(docked.Select(part => part.Id))}.");
    }

    private UndockReply Conclude(Parting parting, bool isLate)
    {
        // A stack separator leaves a third piece, which is only itself.
        List<string> pieces =
        [
            .. from vessel in host.Fleet.List()
               where vessel.Id == parting.VesselId || !parting.Before.Contains(vessel.Id)
               orderby vessel.IsDebris, PartsOf(vessel.Id).Count descending
               select vessel.Id,
        ];
        if (pieces.Count < 2)
        {
            throw new NotYetException(
                ErrorCode.UndockFailed,
                $"The game did not part {parting.Port}.",
                "Look at its menu with ksp_flight_part_action.",
                () => Conclude(parting, isLate: true));
        }
        if (isLate)
        {
            host.Fallbacks.Report(
                Assumption.Undocking, "The game makes the second vessel some frames late, so undocking waits for it.");
        }
        var side = parting.Keep is { } kept ? pieces.Find(id => PartsOf(id).Exists(part => part.Id == kept)) : null;
        if (side is not null) host.Fleet.TrySwitch(side);
        var flown = host.Flight.Vessel?.Id;
        var other = pieces.Find(piece => piece != flown);
        var undocking = new Undocking { Port = parting.Port, VesselId = flown, OtherVesselId = other };
        events.Emit(new UndockedEvent { Undocking = undocking });
        return new UndockReply { Undocking = undocking };
    }

    private IEnumerable<string> VesselIds() => host.Fleet.List().Select(vessel => vessel.Id);

    private List<CraftPart> PartsOf(string vesselId) => host.Fleet.Nearby(vesselId)?.Describe().Parts() ?? [];

    /// <param name="Before">The ids of every vessel that there was.</param>
    private sealed record Parting(string VesselId, string Port, string? Keep, HashSet<string> Before);
}
