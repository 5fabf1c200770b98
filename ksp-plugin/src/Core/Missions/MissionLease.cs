using System.Diagnostics;
using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Events;
using KspMcp.Core.Flight;
using KspMcp.Core.Json;
using KspMcp.Core.Scenes;

namespace KspMcp.Core.Missions;

/// <summary>
/// Which server owns the mission. The owner renews it by the wall clock. When it lapses, Core lets the burn or landing
/// under way finish, and then pauses, so that nothing flies on unwatched.
/// </summary>
public sealed class MissionLease(PauseControl pause, FlightFeature flight, IEventSink events)
{
    private const int LargestRecord = 256 << 10;

    private Tenure? tenure;

    public static CommandException Owned => new(
        ErrorCode.MissionOwned,
        "Another server is flying a mission here.",
        "Watch it, stop guidance or pause; or take it over with ksp_mission_control, action resume.");

    /// <summary>Null while nobody owns it.</summary>
    public LeaseSummary? Summary => tenure?.Summary;

    /// <summary>A server is there to fly its mission.</summary>
    public bool IsHeld => tenure is { HasLapsed: false };

    public static void RequireRoom(JsonObject? record, JsonFields request)
    {
        if (record?.ToString().Length > LargestRecord) throw request.Wrong("record", "at most 256 KiB");
    }

    /// <param name="caller">Gives the server whose command is running.</param>
    public IEnumerable<Command> Commands(Func<string> caller) =>
    [
        Command.Of(ReadLease.Declaration, _ => Reply(caller(), tenure?.Record)),
        Command.Of(AcquireLease.Declaration, request => Acquire(request, caller())),
        Command.Of(RenewLease.Declaration, request => Renew(request, caller())),
        Command.Of(ReleaseLease.Declaration, _ => Release(caller())),
        Command.Of(RequestMissionStop.Declaration, _ => RequestStop(caller())),
    ];

    public bool Excludes(string caller) => tenure is { HasLapsed: false } && tenure.Owner != caller;

    /// <summary>For a mission that was parked.</summary>
    public void Begin(string owner, string missionId, JsonObject record) =>
        tenure = new Tenure(owner, missionId, record, new LeaseTerms().TtlS);

    public void End() => tenure = null;

    public void Frame()
    {
        if (tenure is null) return;
        if (!tenure.HasLapsed && tenure.IsOverdue)
        {
            tenure.HasLapsed = true;
            events.Emit(new LeaseLapsedEvent { MissionId = tenure.MissionId });
        }
        if (!tenure.HasLapsed || tenure.HasPaused || flight.IsCommitted) return;
        tenure.HasPaused = true;
        flight.EndWarp("the mission's lease lapsed");
        pause.Pause("lease");
    }

    private LeaseReply Acquire(AcquireLease request, string caller)
    {
        if (Excludes(caller) && !request.TakeOver) throw Owned;
        tenure = Grant(request.LeaseTerms, caller);
        return Reply(caller, tenure.Record);
    }

    private LeaseReply Renew(RenewLease request, string caller)
    {
        RequireOwner(caller);
        tenure = Grant(request.LeaseTerms, caller);
        return Reply(caller);
    }

    private LeaseReply Release(string caller)
    {
        RequireOwner(caller);
        End();
        return Reply(caller);
    }

    private LeaseReply RequestStop(string caller)
    {
        if (tenure is not null) events.Emit(new StopRequestedEvent { MissionId = tenure.MissionId });
        return Reply(caller);
    }

    private void RequireOwner(string caller)
    {
        if (tenure?.Owner == caller) return;
        var why = tenure is null ? "No mission is open here." : "Another server has taken the mission over.";
        throw new CommandException(ErrorCode.LeaseLost, why, "Read ksp_status.");
    }

    /// <summary>What the terms leave out is carried over, though another mission does not inherit the record.</summary>
    private Tenure Grant(LeaseTerms terms, string caller)
    {
        var record = terms.Record?.Source;
        RequireRoom(record, terms.Source);
        var missionId = terms.MissionId ?? tenure?.MissionId;
        if (missionId == tenure?.MissionId) record ??= tenure?.Record;
        return new Tenure(caller, missionId, record, terms.TtlS);
    }

    private LeaseReply Reply(string caller, JsonObject? record = null) =>
        new() { Lease = Summary, IsYours = tenure?.Owner == caller, Record = record };

    /// <summary>From one renewal to the next.</summary>
    private sealed class Tenure(string owner, string? missionId, JsonObject? record, double seconds)
    {
        private readonly Stopwatch age = Stopwatch.StartNew();

        public string Owner => owner;
        public string? MissionId => missionId;
        public JsonObject? Record => record;
        public bool IsOverdue => age.Elapsed.TotalSeconds > seconds;
        public bool HasLapsed { get; set; }

        /// <summary>It pauses once, so that the player can resume.</summary>
        public bool HasPaused { get; set; }

        public LeaseSummary Summary =>
            new() { MissionId = missionId, State = HasLapsed ? LeaseState.Lapsed : LeaseState.Held };
    }
}
