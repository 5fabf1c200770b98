using KspMcp.Core.Commands;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Eva;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Flight;

/// <summary>Makes a goal of each request to a kerbal outside. A new one takes the place of the one under way.</summary>
public sealed class EvaCommands(
    IHost host, ActiveVessel active, Autopilot autopilot, KerbalsOutside outside, GuidanceCommands guidance)
{
    // Game seconds: twice the longest walk.
    private const double LongestErrand = 2 * WalkGoal.LongestWalk / KerbalFigures.WalkingSpeed;

    public IEnumerable<Command> All =>
    [
        outside.Command,
        new ExitCommand(host, active, autopilot, outside).Command,
        Command.Of(BoardVessel.Declaration, request => Start(request.EvaOptions, walker => Board(walker, request))),
        Command.Of(WalkKerbal.Declaration, request => Start(request.EvaOptions, each => WalkGoal.Read(each, request))),
        Command.Of(FlyKerbal.Declaration, request =>
            Start(request.EvaOptions, walker => ReachGoal.Read(walker, Target(walker, request.Target), request))),
        Command.Of(PlantKerbalsFlag.Declaration, request =>
            Start(request.EvaOptions, walker => FlagGoal.Read(walker, PlaqueText(request)))),
    ];

    /// <summary>For guidance that no kerbal can follow.</summary>
    public static void RequireVehicle(IHost host)
    {
        if (host.Flight.Eva.Read() is not { } kerbal) return;

        throw new CommandException(
            ErrorCode.NotCommandable, $"{kerbal.Name} is outside.", "Use ksp_flight_eva, action board, first.");
    }

    private static string PlaqueText(PlantKerbalsFlag request) => CraftTitle.StorableName(request.Text, "plaque") ?? "";

    private GuidanceReply Start(EvaOptions options, Func<Spacewalker, EvaGoal> readGoal)
    {
        var vessel = active.Require();
        if (host.Flight.Eva.Read() is null || (options.Kerbal is { } name && !vessel.Crew[0].AnswersTo(name)))
        {
            var wanted = options.Kerbal is { } given ? Nearest.Quote(given) : "a kerbal";
            throw new CommandException(
                ErrorCode.NotOutside,
                $"The active vessel is not {wanted} outside.",
                "Use action exit first; or switch to a kerbal who is outside, with ksp_flight_vessels.");
        }

        var flown = new GuidanceOptions { Label = options.Label, TimeoutS = LongestErrand };
        var goal = readGoal(new Spacewalker(host, active.State)) with { Profile = Profile.Eva, Options = flown };
        autopilot.Stop("Another order took its place.");
        return guidance.Start(autopilot.Prepare(vessel, goal));
    }

    private BoardGoal Board(Spacewalker walker, BoardVessel request)
    {
        var goal = BoardGoal.Read(walker, Target(walker, request.Target), request.Cabin);
        outside.NoteSeats(goal.Door.Vessel.Vessel);
        return goal;
    }

    private VesselSummary Target(Spacewalker walker, string? name)
    {
        var fleet = host.Fleet.List();
        var own = fleet.First(each => each.Id == active.Vessel!.Id);
        var target = name is null ? outside.HomeOf(own, fleet) : VesselNames.Require(fleet, name, own.Id);
        if (target is not null && target != own) return target;

        throw new CommandException(
            ErrorCode.InvalidTarget,
            name is null ? $"No vessel with a free seat is near {walker.Kerbal.Name}." : "That is the kerbal.",
            "Name a vessel within 2 km: ksp_flight_vessels lists them.");
    }
}
