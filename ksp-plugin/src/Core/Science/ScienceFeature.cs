using KspMcp.Core.Commands;
using KspMcp.Core.Events;
using KspMcp.Core.Hosting;
using KspMcp.Core.Scenes;

namespace KspMcp.Core.Science;

/// <summary>
/// Science in flight: the work that a client or a mission orders, and a mission's gathering by itself.
/// </summary>
public sealed class ScienceFeature
{
    // Physics steps between two looks at where the vessel is, off rails.
    private const int LookInterval = 10;

    // Physics steps after which gathering looks again in the same place, for a link or charge that may have come.
    private const int RetryInterval = 500;

    private const int MostRows = 100;

    private readonly IHost host;
    private readonly ActiveVessel active;
    private readonly IEventSink events;
    private readonly LossWatch losses;
    private readonly ScienceWork work;
    private Gathering? gathering;
    private (IVessel Vessel, SciencePlace Place, int PartCount)? gatheredAt;
    private int stepsSinceGathering;

    // Of the last work that was ordered. Gathering leaves it as it is.
    private ScienceWorkReply report =
        new() { State = ScienceWorkState.Idle, Subjects = [], ScienceEarned = 0, ValueAboard = 0 };

    public ScienceFeature(IHost host, ActiveVessel active, IEventSink events)
    {
        this.host = host;
        this.active = active;
        this.events = events;
        losses = new LossWatch(active, events);
        work = new ScienceWork(host, active, events, losses);
    }

    /// <summary>Gives the id of the mission that is open. Gathering ends with the one that asked for it.</summary>
    public Func<string?> OpenMission { get; set; } = () => null;

    public IEnumerable<Command> Commands =>
    [
        Command.Of(SurveyScience.Declaration, request => new Survey(host, active, Look).Run(request)),
        Command.Of(ReadScienceAboard.Declaration, _ => AboardReport.Of(Look())),
        Command.Of(RunExperiments.Declaration, request => Order(DirectOrders.Run(Look(), request.ScienceChoice))),
        Command.Of(TransmitScience.Declaration, request => Order(DirectOrders.Send(Look(), request.ScienceChoice))),
        Command.Of(CollectScience.Declaration, request => Order(DirectOrders.Collect(Look(), request.ScienceChoice))),
        Command.Of(ResetInstruments.Declaration, request => Order(DirectOrders.Reset(Look(), request.ScienceChoice))),
        Command.Of(UseLab.Declaration, _ => Order(DirectOrders.Lab(Look()))),
        Command.Of(TakeSample.Declaration, _ => Order(DirectOrders.Sample(Look()))),
        Command.Of(PlanOuting.Declaration, request => new Outing(Look(request.MissionOutlook.Leaving), request).Plan()),
        Command.Of(DoScience.Declaration, request => Order(DirectOrders.ForStep(Look(), request))),
        Command.Of(ReadScienceWork.Declaration, _ => IsOrdered ? Report() : report),
        Command.Of(GatherScience.Declaration, Gather),
        new BiomeGridCommand(host).Command,
    ];

    private bool IsOrdered => report.State == ScienceWorkState.Running;

    public void Step()
    {
        losses.Observe();
        work.Step();
        if (IsOrdered && !work.IsRunning) Finish();
        if (gathering is not null && !work.IsRunning && active.Vessel is { } vessel) GatherIfDue(gathering, vessel);
    }

    /// <summary>Begins nothing more, until it is told to. What is being sent goes on.</summary>
    public void Stop()
    {
        gathering = null;
        work.Stop();
    }

    /// <summary>After a fault, which might come again at each step.</summary>
    public void Abandon()
    {
        Stop();
        work.Abandon();
        if (!IsOrdered) return;
        report = report with { State = ScienceWorkState.Done, Notes = ["A fault in the plugin ended the work."] };
        events.Emit(new ScienceFinishedEvent());
    }

    private VesselScience Look()
    {
        active.Require();
        return work.Look();
    }

    private VesselScience Look(IEnumerable<string> leaving) =>
        new(host, active.Require(), active.State, new Valuation(host), leaving);

    private ScienceWorkReply Order(ScienceOrders orders)
    {
        PauseControl.RequireRunning(host.Scenes);
        work.Begin(orders, new Prospects(host, orders.Outlook));
        report = Report();
        if (!work.IsRunning) Finish();
        return report;
    }

    private void Finish()
    {
        report = Report();
        work.Stop();
        events.Emit(new ScienceFinishedEvent());
    }

    private ScienceWorkReply Report()
    {
        var now = active.Vessel is null ? null : work.Look();
        var plan = now is null || work.IsRunning ? null : work.Plan(now);
        var sent = work.Done.Where(row => row.Done == ScienceDeed.Sent);
        return new ScienceWorkReply
        {
            State = work.IsRunning ? ScienceWorkState.Running : ScienceWorkState.Done,
            Subjects = [.. work.Done.Take(MostRows)],
            Truncated = work.Done.Count > MostRows,
            ScienceEarned = Valuation.Rounded(sent.Sum(row => row.Value)),
            ValueAboard = Valuation.Rounded(now?.TotalValue ?? 0),
            Unsent = plan?.Unsent,
            InReach = plan is null ? [] : new ArmsReach(now!).Parts.ConvertAll(each => each.Part.Id),
            Notes = [.. plan?.Notes() ?? [], .. work.Troubles.Distinct()],
        };
    }

    private GatheringReply Gather(GatherScience request)
    {
        host.Scenes.RequireOpenSave();
        var outlook = request.MissionOutlook;
        var orders = ScienceOrders.ForMission(outlook);
        // A sandbox keeps no archive, so a result that was sent would be worth making and sending again without end.
        if (host.Rules.Science is null) orders = orders with { Sending = SendingRule.Never };
        gathering = new Gathering(OpenMission(), orders, new Prospects(host, outlook));
        gatheredAt = null;
        stepsSinceGathering = 0;
        return new GatheringReply();
    }

    private void GatherIfDue(Gathering standing, IVessel vessel)
    {
        var state = active.State;
        var isLookDue = state.Packed || stepsSinceGathering % LookInterval == 0;
        stepsSinceGathering++;
        if (!isLookDue) return;
        if (standing.MissionId != OpenMission())
        {
            gathering = null;
            return;
        }
        var place = SciencePlace.Of(host.Science, state);
        if (gatheredAt == (vessel, place, state.PartCount) && stepsSinceGathering < RetryInterval) return;
        gatheredAt = (vessel, place, state.PartCount);
        stepsSinceGathering = 1;
        standing.Prospects.Reach(place);
        work.Begin(standing.Orders, standing.Prospects);
    }

    private sealed record Gathering(string? MissionId, ScienceOrders Orders, Prospects Prospects);
}
