using KspMcp.Core.Commands;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Eva;
using KspMcp.Core.Hosting;
using KspMcp.Core.Scenes;
using static System.FormattableString;

namespace KspMcp.Core.Flight;

/// <summary>Sends a kerbal out, unless the career forbids it or the kerbal could not come back.</summary>
public sealed class ExitCommand(IHost host, ActiveVessel active, Autopilot autopilot, KerbalsOutside outside)
{
    // m/s over the ground, or the sea.
    private const double FastestStanding = 1;

    // Seconds of free fall that must be left, before the air or the ground.
    private const double LeastCoast = 60;

    public Command Command => Command.Of(ExitVessel.Declaration, Run);

    private VesselState State => active.State;

    private ExitReply Run(ExitVessel request)
    {
        var vessel = active.Require();
        PauseControl.RequireRunning(host.Scenes);
        autopilot.RequireIdle("An EVA");
        RequireAllowed();
        RequireCalm();
        if (request.Errand == EvaErrand.Flag) FlagGoal.RequireFlagGround(host.Rules, State, State.IsOnGround);

        var neighbor = new Neighbor(host, vessel);
        var (kerbal, door) = Choose(request, neighbor);
        var reply = new ExitReply { Kerbal = kerbal, VesselId = vessel.Id, Left = vessel.Id, PartId = door.CabinId };
        if (request.IsTrial) return reply;

        outside.NoteExit(kerbal, vessel);
        door.MakeRoomFor(kerbal);
        if (host.Flight.Eva.TryExit(kerbal) is not { } id)
        {
            outside.NoteBoarding(kerbal, vessel);
            throw new CommandException(
                ErrorCode.HatchBlocked,
                $"The game says that the hatch of {door.CabinId} is blocked.",
                "Move the kerbal to another cabin, with ksp_flight_vessels, action transfer_crew.");
        }

        return reply with { VesselId = id };
    }

    private void RequireAllowed()
    {
        if (host.Flight.Eva.Read() is { } kerbal)
            throw Cannot($"{kerbal.Name} is outside already.", "For another, switch to their vessel first.");

        var isAtHome = State.IsOnGround && State.Body == host.Universe.Home;
        if (host.Rules.AllowsEvaAnywhere || isAtHome) return;

        throw new CommandException(
            ErrorCode.EvaLocked,
            $"This career allows an EVA only on the ground of {host.Universe.Home.Name}.",
            "Upgrade the Astronaut Complex.");
    }

    private void RequireCalm()
    {
        active.RequireOffRails("open a hatch");
        if (State.Engines.Exists(engine => engine.Thrust > 0)) throw Cannot("An engine is burning.", "Cut it first.");
        if (State.IsOnGround)
        {
            if (State.SurfaceVelocity.Length <= FastestStanding) return;
            throw Cannot("The vessel is still moving.", "Wait until it has come to rest.");
        }

        var floor = State.Body.Radius + (State.Body.Atmosphere?.Depth ?? State.TerrainAltitude);
        if (State.Position.Length > floor && !(State.Orbit.TimeToRadius(floor, rising: false) < LeastCoast)) return;

        throw Cannot(
            Invariant($"The vessel is in the air, or within {LeastCoast} s of the air or the ground."),
            "Go out in space, or once it has landed.");
    }

    /// <summary>With no name: whoever can, and a pilot last, so that the vessel keeps its SAS.</summary>
    private (string Kerbal, Doorway Door) Choose(ExitVessel request, Neighbor vessel)
    {
        CommandException? first = null;
        foreach (var kerbal in Candidates(request.Kerbal, vessel.Vessel.Crew).OrderBy(each => each.IsPilot))
        {
            try
            {
                return (kerbal.Name, DoorFor(kerbal.Name, request.Errand, vessel));
            }
            catch (CommandException refusal)
            {
                first ??= refusal;
            }
        }
        throw first!;
    }

    private static List<Kerbal> Candidates(string? name, IReadOnlyList<Kerbal> crew)
    {
        var meant = crew.Where(each => name is null || each.AnswersTo(name)).ToList();
        if (meant.Count == 0)
        {
            throw new CommandException(
                ErrorCode.UnknownKerbal,
                name is null ? "Nobody is aboard." : $"{Nearest.Quote(name)} is not aboard.",
                name is null ? "Switch to a crewed vessel." : Nearest.Hint(name, crew.Select(each => each.Name)));
        }

        var able = meant.FindAll(each => each.Type != KerbalType.Tourist);
        return able.Count > 0 ? able : throw Cannot("A tourist never goes outside.", "Send one of the crew.");
    }

    private Doorway DoorFor(string kerbal, EvaErrand errand, Neighbor vessel)
    {
        var doors = Doorway.For(kerbal, vessel);
        if (!State.IsOnGround) return doors[0];

        var gravity = State.Body.Mu / State.Position.LengthSquared;
        var canFly = KerbalFigures.PackLifts(KerbalFigures.PackAcceleration, gravity);
        if (errand != EvaErrand.Hatch) EvaGoal.RequireWayBack(vessel, doors, canFly, State.Body.Name);
        return doors.Find(door => canFly || vessel.WayUpTo(door.Hatch) is not null) ?? doors[0];
    }

    private static CommandException Cannot(string message, string hint) => new(ErrorCode.CannotExit, message, hint);
}
