using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Events;
using KspMcp.Core.Flight;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Saves;
using KspMcp.Core.Scenes;
using static System.FormattableString;

namespace KspMcp.Core.Missions;

/// <summary>
/// Keeps the clock from passing a parked mission's next burn, whoever warps. Warp ends when the mission is due. The
/// game is paused then if no mission flies that could make way, and at the mission's last moment in any case.
/// </summary>
public sealed class Timekeeper(
    IHost host,
    Agenda agenda,
    MissionLease lease,
    PauseControl pause,
    FlightFeature flight,
    Timeline timeline,
    IEventSink events) : ICommandFilter
{
    private const string Cause = "mission_due";

    // Real seconds that must be left to keep a rate of warp.
    private const double KeepSeconds = 0.25;

    // Those whose turn has been told of, and those for which the game has been paused at it.
    private readonly HashSet<Appointment> announced = [];
    private readonly HashSet<Appointment> pausedFor = [];

    private (string Id, int LoadCount)? lastHold;
    private string? checkedStretch;

    private double Now => host.Universe.Ut;

    private bool IsTimePassing => host.Scenes.HasClock() || host.Scenes.IsIn(Scene.TrackStation);

    public JsonObject Run(CommandCall call, Func<JsonObject> next)
    {
        if (agenda.Parked.Count == 0 || !host.Scenes.IsReady) return next();
        if (call.Declaration == SetWarp.Declaration) return Warp(call, next);
        if (call.Declaration == LaunchCraft.Declaration && host.Scenes.Current == Scene.Editor) RequireClearSite();
        if (call.Declaration == ResumeGame.Declaration && host.Scenes.IsPaused && Overdue() is { } overdue)
            throw Waits(overdue.Appointment, "The game stays paused");
        return next();
    }

    /// <summary>After whatever may have set a rate of warp or moved the clock.</summary>
    public void Watch()
    {
        var isAnyWaiting = host.Scenes.IsReady && agenda.Parked.Count > 0;
        if (isAnyWaiting && checkedStretch != timeline.Present.Id) CallThoseUndone();
        var limit = isAnyWaiting ? agenda.Parked.Min(each => WarpLimitOf(each.Appointment)) : double.PositiveInfinity;
        flight.LimitWarp(limit);
        if (agenda.Parked.Count == 0) Forget();
        if (!isAnyWaiting) return;
        Announce();
        if (!IsTimePassing) return;
        SlowDownFor(limit);
        if (!host.Scenes.IsPaused) Hold();
    }

    private static CommandException Waits(Appointment mission, string refusal) => new(
        ErrorCode.MissionDue,
        Invariant($"{refusal}: mission {mission.MissionId} must be flown at {mission.NextUt:F0}."),
        $"ksp_mission_wait flies it. Or, with ksp_mission_control and mission_id {mission.MissionId}: "
        + "retry lets that time go by and plans afresh later, and cancel ends it.");

    private void Forget()
    {
        announced.Clear();
        pausedFor.Clear();
    }

    private double WarpLimitOf(Appointment mission) =>
        mission.LastUt is null && mission.DueUt <= Now ? double.PositiveInfinity : mission.DueUt;

    private ParkedMission? Overdue() => agenda.Parked.FirstOrDefault(each => each.Appointment.LastUt <= Now);

    /// <summary>After a load, such a mission may have a burn at any time. Only its server can tell when.</summary>
    private void CallThoseUndone()
    {
        checkedStretch = timeline.Present.Id;
        foreach (var mission in agenda.Parked.Where(each => !timeline.Stands(each.Since)))
        {
            var atOnce = mission.Appointment with { NextUt = Now, DueUt = Now, LastUt = Now, CanSlip = false };
            agenda.Put(mission with { Appointment = atOnce, Since = timeline.Moment });
        }
    }

    private void Announce()
    {
        foreach (var mission in agenda.Parked)
        {
            var appointment = mission.Appointment;
            if (appointment.DueUt > Now) break;
            if (!announced.Add(appointment)) continue;
            events.Emit(new MissionDueEvent { MissionId = mission.Id, NextUt = appointment.NextUt });
        }
    }

    private void SlowDownFor(double limit)
    {
        for (var index = host.Flight.Warp.Index; index > 0; index--)
        {
            var warp = host.Flight.Warp;
            if (limit - Now >= KeepSeconds * warp.Rate) return;
            host.Flight.SetWarp(warp.Mode, index - 1);
        }
    }

    private void Hold()
    {
        if (Overdue() is { } overdue)
        {
            // No command ends this pause, so the player has, and has the last word.
            var hold = (overdue.Id, host.Scenes.LoadCount);
            var isOverruled = lastHold == hold;
            lastHold = isOverruled ? null : hold;
            if (isOverruled) agenda.Postpone(overdue);
            else Halt(overdue);
            return;
        }
        lastHold = null;
        if (lease.IsHeld) return;
        var due = agenda.Parked.Where(each => each.Appointment.LastUt is not null && each.Appointment.DueUt <= Now);
        if (due.FirstOrDefault(each => pausedFor.Add(each.Appointment)) is { } mission) Halt(mission);
    }

    private void Halt(ParkedMission mission)
    {
        // A mission that flies takes its own warp up again, if the other can be put off.
        if (!lease.IsHeld) flight.EndWarp($"mission {mission.Id} is due");
        pause.Halt(Cause);
    }

    private JsonObject Warp(CommandCall call, Func<JsonObject> next)
    {
        var first = agenda.Appointments.OrderBy(WarpLimitOf).First();
        var limit = WarpLimitOf(first);
        var until = call.Arguments.Number("to_ut");
        var isSlowing = until is null && call.Arguments.Number("rate_index") is null or 0;
        if (isSlowing || until <= limit || double.IsInfinity(limit)) return next();
        if (limit <= Now && !lease.IsHeld) throw Waits(first, "There is no warp");
        var reply = next();
        reply["limited_by"] ??= Invariant($"Warp ends at {limit:F0}, when mission {first.MissionId} is due.");
        return reply;
    }

    /// <summary>A launch recovers whatever stands on the site.</summary>
    private void RequireClearSite()
    {
        var names = host.Editor.VesselsOnSite();
        if (names.Count == 0) return;
        var standing = host.Fleet.List().Where(vessel =>
            names.Contains(vessel.Name)
            && vessel.Body == host.Universe.Home
            && vessel.Situation is Situation.Prelaunch or Situation.Landed);
        foreach (var vessel in standing)
        {
            if (agenda.Parked.FirstOrDefault(each => each.Appointment.VesselId == vessel.Id) is not { } owner) continue;
            throw new CommandException(
                ErrorCode.LaunchBlocked,
                $"{Nearest.Quote(vessel.Name)} stands on the site, and is parked mission {owner.Id}'s.",
                "Let it leave, with ksp_mission_wait. Or cancel it, and start it again with a launch step first.");
        }
    }
}
