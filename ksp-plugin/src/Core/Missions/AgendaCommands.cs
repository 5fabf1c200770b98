using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Events;
using KspMcp.Core.Flight;
using KspMcp.Core.Hosting;
using KspMcp.Core.Saves;
using static System.FormattableString;

namespace KspMcp.Core.Missions;

/// <summary>Moves missions between the lease and the agenda, each in one step, so that a kill loses none.</summary>
public sealed class AgendaCommands(
    IHost host, Agenda agenda, MissionLease lease, Timeline timeline, FlightFeature flight, IEventSink events)
{
    private const int MostParked = 24;

    /// <param name="caller">Gives the server whose command is running.</param>
    public IEnumerable<Command> All(Func<string> caller) =>
    [
        Command.Of(ReadAgenda.Declaration, Read),
        Changing(ParkMission.Declaration, Park),
        Changing(WakeMission.Declaration, request => Wake(Require(request.MissionId), caller())),
        Changing(PostponeMission.Declaration, request => agenda.Postpone(Require(request.MissionId))),
        Changing(DropMission.Declaration, request => agenda.Remove(Require(request.MissionId).Id)),
        Changing(AskToPark.Declaration, _ => events.Emit(new ParkRequestedEvent())),
    ];

    private Command Changing<TRequest>(Declaration<TRequest, AgendaReply> declaration, Action<TRequest> change) =>
        Command.Of(declaration, request =>
        {
            change(request);
            return Read(new ReadAgenda());
        });

    private AgendaReply Read(ReadAgenda request) => new()
    {
        Parked = agenda.Appointments,
        Record = request.MissionId is { } id ? Require(id).Record : null,
        CoastUntil = flight.CoastUntil,
    };

    private void Park(ParkMission request)
    {
        if (host.Scenes.SaveName is null) host.Scenes.RequireOpenSave();
        MissionLease.RequireRoom(request.Record.Source, request.Source);
        var id = request.Appointment.MissionId;
        var earlier = agenda.Find(id);
        var isFlying = lease.Summary?.MissionId == id;
        // One that flies can always make way.
        if (earlier is null && !isFlying && agenda.Parked.Count >= MostParked)
        {
            throw new CommandException(
                ErrorCode.TooManyMissions,
                Invariant($"{MostParked} missions are parked, which is the limit."),
                "Let one end with ksp_mission_wait, or cancel one.");
        }
        agenda.Put(new ParkedMission(request.Appointment, request.Record.Source, earlier?.Since ?? timeline.Moment));
        if (isFlying) lease.End();
    }

    private void Wake(ParkedMission mission, string caller)
    {
        host.Scenes.RequireOpenSave();
        if (lease.Summary is not null) throw MissionLease.Owned;
        if (host.Scenes.Current == Scene.Flight && (flight.IsGuided || !host.Scenes.CanLeaveFlight))
        {
            throw new CommandException(
                ErrorCode.CannotLeaveFlight,
                $"Mission {mission.Id} stays parked: the active vessel is under guidance, in the air or under thrust.",
                "Bring that one to orbit or to rest, or revert it. Then call ksp_mission_wait again.");
        }
        lease.Begin(caller, mission.Id, mission.Record);
        agenda.Remove(mission.Id);
    }

    private ParkedMission Require(string id) => agenda.Find(id) ?? throw new CommandException(
        ErrorCode.UnknownMission, $"No mission {Nearest.Quote(id)} is parked.", "ksp_status lists the open_missions.");
}
