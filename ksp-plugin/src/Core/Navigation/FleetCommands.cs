using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance;
using KspMcp.Core.Hosting;
using KspMcp.Core.Scenes;

namespace KspMcp.Core.Navigation;

/// <summary>Lists, targets and switches the vessels of the open save.</summary>
public sealed class FleetCommands(IHost host, ActiveVessel active, Autopilot autopilot)
{
    private const int VesselsPerPage = 20;

    // Of kerbals and of ports, in one vessel's row.
    private const int MostNames = 16;

    public IEnumerable<Command> All =>
    [
        Command.Of(ListVessels.Declaration, List),
        Command.Of(TargetVessel.Declaration, Target),
        Command.Of(SwitchVessel.Declaration, Switch),
        Command.Of(ListAvailableCrew.Declaration, _ => AvailableCrew()),
    ];

    private VesselsReply List(ListVessels request)
    {
        host.Scenes.RequireOpenSave();
        var all = host.Fleet.List();
        List<VesselSummary> wanted = request.Vessel is { } name
            ? [VesselNames.Require(all, name, active.Vessel?.Id)]
            : [.. all.Where(vessel => IsAskedFor(vessel, request))];
        var page = new Page(request.Offset ?? 0, VesselsPerPage);
        return new VesselsReply
        {
            Ut = host.Universe.Ut,
            Active = active.Vessel?.Id,
            Target = active.Vessel is null ? null : host.Fleet.TargetId,
            Vessels = [.. page.Of(wanted).Select(Describe)],
            DebrisCount = all.Count(vessel => vessel.IsDebris),
            NextOffset = page.NextOffset(wanted.Count),
        };
    }

    private static bool IsAskedFor(VesselSummary vessel, ListVessels request)
    {
        if (request.Kind is { } kind) return vessel.Kind == kind;
        return vessel.Kind != VesselKind.Flag && (!vessel.IsDebris || request.IncludeDebris == true);
    }

    private TargetReply Target(TargetVessel request)
    {
        var own = active.Require();
        var target = request.Vessel is { } name ? VesselNames.Require(host.Fleet.List(), name, own.Id) : null;
        if (target?.Id == own.Id)
        {
            throw new CommandException(
                ErrorCode.InvalidTarget,
                "A vessel cannot target itself.",
                "Name another, or none to clear the target.");
        }
        host.Fleet.TargetId = target?.Id;
        return new TargetReply { Target = host.Fleet.TargetId, Vessels = target is null ? [] : [Describe(target)] };
    }

    private SwitchReply Switch(SwitchVessel request)
    {
        host.Scenes.RequireOpenSave();
        var vessel = VesselNames.Require(host.Fleet.List(), request.Vessel, active.Vessel?.Id);
        if (host.Scenes.Current == Scene.Editor)
        {
            throw new CommandException(
                ErrorCode.WrongScene,
                "A vessel cannot be flown from the editor.",
                "Leave it with ksp_game, action enter_space_center.");
        }
        autopilot.RequireIdle("A switch of vessel");
        if (vessel.Id != active.Vessel?.Id && !host.Fleet.TrySwitch(vessel.Id)) throw SceneCommands.CannotLeaveFlight;
        return new SwitchReply { VesselId = vessel.Id, Scene = host.Scenes.Current, Ready = host.Scenes.IsReady };
    }

    private AvailableCrewReply AvailableCrew()
    {
        host.Scenes.RequireOpenSave();
        var free = host.Fleet.AvailableCrew();
        var everyone = free.Concat(host.Fleet.List().SelectMany(vessel => vessel.Crew));
        return new AvailableCrewReply
        {
            Names = [.. free.Select(kerbal => kerbal.Name)],
            Tourists = [.. from kerbal in everyone where kerbal.Type == KerbalType.Tourist select kerbal.Name],
        };
    }

    private VesselRow Describe(VesselSummary vessel)
    {
        var orbit = vessel.Orbit;
        var row = new VesselRow
        {
            VesselId = vessel.Id,
            Name = vessel.Name,
            Kind = vessel.Kind,
            Body = vessel.Body.Name,
            Situation = vessel.Situation,
            Position = orbit.Position,
            Velocity = orbit.Velocity,
            Orbit = OrbitReport.Figures(vessel.Body, orbit),
            Crew = [.. vessel.Crew.Take(MostNames).Select(each => each.Name)],
            FreeSeats = vessel.Seats - vessel.Crew.Count,
            FreePorts = [.. vessel.FreePorts.Take(MostNames)],
            Plaque = vessel.Plaque is var (text, kerbal, ut)
                ? new PlaqueRow { Text = text, PlantedBy = kerbal, PlantedUt = ut }
                : null,
        };
        if (vessel.Situation is Situation.Prelaunch or Situation.Landed or Situation.Splashed)
        {
            var (latitude, longitude) = vessel.Body.CoordinatesOf(orbit.Position, orbit.Epoch);
            row = row with { Orbit = null, Latitude = latitude, Longitude = longitude };
        }
        if (active.Vessel is not { } own || own.Id == vessel.Id || active.State.Body != vessel.Body) return row;
        return row with
        {
            Distance = (orbit.Position - active.State.Position).Length,
            RelativeSpeed = (orbit.Velocity - active.State.Velocity).Length,
        };
    }
}
