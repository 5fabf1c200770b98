using KspMcp.Core.Events;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Science;

/// <summary>
/// Carries out orders on the active vessel, one task after another, until none is left that is worth it.
/// </summary>
internal sealed class ScienceWork(IHost host, ActiveVessel active, IEventSink events, LossWatch losses)
{
    // Physics steps that the game may take over a task, as for an instrument's doors or a lab's cleaning.
    private const int Patience = 750;

    // Physics steps by which the archive may lag behind the last packet.
    private const int ArrivalPatience = 50;

    // Physics steps between two looks at a task that is under way. Each look walks the parts.
    private const int LookInterval = 5;

    // Tasks in one physics step, so that a frame stays short.
    private const int MostAtOnce = 12;

    // Of one task in a spell. A second result of a subject may still earn something, and this ends any circle.
    private const int MostTries = 2;

    private readonly Dictionary<string, int> tries = [];
    private List<SubjectRow> done = [];
    private List<string> troubles = [];
    private ScienceOrders orders = new();
    private Prospects prospects = new(host, new MissionOutlook());
    private IVessel? vessel;
    private (ScienceTask Task, int StepsLeft)? pending;
    private Transmission? inFlight;
    private int looksForArrival;
    private string? antennaToFold;
    private SciencePlace? lastPlace;

    public bool IsRunning { get; private set; }

    /// <summary>Of this spell, as is the next.</summary>
    public IReadOnlyList<SubjectRow> Done => done;

    public IReadOnlyList<string> Troubles => troubles;

    /// <summary>A reading of the active vessel, of which there must be one.</summary>
    public VesselScience Look()
    {
        var values = new Valuation(host) { InFlight = inFlight };
        var now = new VesselScience(host, active.Vessel!, active.State, values, orders.Outlook.Leaving);
        losses.Remember(now);
        return now;
    }

    public SciencePlan Plan(VesselScience now) => new(now, orders, prospects, done);

    /// <summary>
    /// In place of any spell under way, whose task in hand and transmission are still seen to their end.
    /// </summary>
    public void Begin(ScienceOrders given, Prospects ahead)
    {
        FollowVessel();
        (orders, prospects) = (given, ahead);
        (done, troubles) = ([], []);
        tries.Clear();
        IsRunning = true;
        Advance();
    }

    /// <summary>Begins nothing more.</summary>
    public void Stop() => orders = new ScienceOrders();

    public void Abandon()
    {
        (pending, inFlight, antennaToFold) = (null, null, null);
        IsRunning = false;
    }

    public void Step()
    {
        FollowVessel();
        if (!IsRunning) return;
        if (pending is var (task, stepsLeft))
        {
            pending = (task, stepsLeft - 1);
            if (stepsLeft % LookInterval != 0) return;
        }
        else if (inFlight is not null && host.Science.IsSending && !HasMoved()) return;
        Advance();
    }

    private bool HasMoved() => SciencePlace.Of(host.Science, active.State) != lastPlace;

    private void FollowVessel()
    {
        if (vessel == active.Vessel) return;
        if (IsRunning) troubles.Add("The work ended early, since the scene or the active vessel changed.");
        vessel = active.Vessel;
        Abandon();
    }

    private void Advance()
    {
        if (inFlight is { } sent && !host.Science.IsSending) Conclude(sent);
        for (var count = 0; count < MostAtOnce; count++)
        {
            var now = Look();
            lastPlace = now.Place;
            if (!HasConcluded(now)) return;
            if (Plan(now).Tasks().FirstOrDefault(each => TriesOf(each) < MostTries) is not { } task)
            {
                if (inFlight is null) Finish();
                return;
            }
            Start(task, now);
        }
    }

    private int TriesOf(ScienceTask task) => tries.TryGetValue(task.Key, out var count) ? count : 0;

    private void Start(ScienceTask task, VesselScience now)
    {
        tries[task.Key] = TriesOf(task) + 1;
        task.Begin();
        if (task.UnfoldsAntenna is { } antenna && now.State.AirDensity > 0) antennaToFold = antenna;
        if (task.Transmission is null) pending = (task, Patience);
        else inFlight = task.Transmission;
    }

    /// <returns>Whether no task is still under way.</returns>
    private bool HasConcluded(VesselScience now)
    {
        if (pending is not var (task, stepsLeft)) return true;
        var isDone = task.IsDone(now);
        if (!isDone && stepsLeft > 0) return false;
        pending = null;
        if (!isDone) tries[task.Key] = MostTries;
        if (!isDone && task.UnfoldsAntenna is null) troubles.Add($"The game did not carry out: {task.Key}.");
        if (isDone && task.Row(now) is { } row) Report(row);
        return true;
    }

    private void Conclude(Transmission sent)
    {
        var values = new Valuation(host);
        var earned = sent.SubjectId == Transmission.Research
            ? (values.Rules.Science ?? 0) - sent.EarnedBefore
            : (values.Archived(sent.SubjectId) - sent.EarnedBefore) * values.Rules.ScienceGain;
        var isMissing = earned <= 0 && sent.IsToEarn;
        looksForArrival = isMissing ? looksForArrival + 1 : 0;
        if (isMissing && looksForArrival < ArrivalPatience) return;
        (inFlight, looksForArrival) = (null, 0);
        if (isMissing)
        {
            troubles.Add($"Sending {sent.SubjectId} broke off, as the link or the charge failed.");
            return;
        }
        var value = Valuation.Rounded(earned);
        Report(new SubjectRow { Id = sent.SubjectId, Value = value, PartId = sent.PartId, Done = ScienceDeed.Sent });
    }

    private void Report(SubjectRow row)
    {
        done.Add(row);
        if (row.Done == ScienceDeed.Ran)
            events.Emit(new ScienceGatheredEvent { Subject = row.Id, Value = row.Value, PartId = row.PartId! });
        else if (row.Done == ScienceDeed.Sent)
            events.Emit(new ScienceSentEvent { Subject = row.Id, Value = row.Value });
    }

    // On ground that lies under air, an antenna that was left out would be torn off by the next take-off.
    private void Finish()
    {
        if (antennaToFold is { } antenna) vessel!.Press(antenna, "Retract");
        antennaToFold = null;
        IsRunning = false;
    }
}
