using KspMcp.Core.Commands;
using KspMcp.Core.Events;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Career.Contracts;

/// <summary>Tells when a condition of an active contract is met, and when the contract ends.</summary>
public sealed class ContractWatch(IHost host, IEventSink events, FaultLog faults)
{
    private IReadOnlyList<ContractRow> active = [];
    private int? revision;

    /// <summary>Once a frame, and once a physics step.</summary>
    public void Observe()
    {
        if (host.Scenes is not { IsReady: true, SaveName: not null }) return;
        try
        {
            var contracts = host.Career.Contracts;
            if (contracts.Revision == revision) return;
            revision = contracts.Revision;
            Compare(contracts.List());
        }
        catch (Exception fault)
        {
            faults.Note("A fault in the contracts", fault);
        }
    }

    private void Compare(IReadOnlyList<ContractRow> rows)
    {
        foreach (var before in active)
        {
            if (rows.FirstOrDefault(row => row.Id == before.Id) is { } now) Tell(before, now);
        }
        active = [.. rows.Where(row => row.State == ContractState.Active)];
    }

    private void Tell(ContractRow before, ContractRow now)
    {
        var news = new ContractNews { ContractId = now.Id, Goal = now.Goal };
        foreach (var (earlier, later) in before.Conditions.Zip(now.Conditions, (one, other) => (one, other)))
        {
            // With the earlier figures, since a condition's reward is gone once it is paid.
            var met = earlier with { State = ConditionState.Met };
            if (earlier.State != ConditionState.Met && later.State == ConditionState.Met)
                events.Emit(new ConditionMetEvent { ContractNews = news, Condition = met });
        }
        if (now.State == ContractState.Completed) events.Emit(new ContractCompletedEvent { ContractNews = news });
        if (now.State == ContractState.Failed) events.Emit(new ContractFailedEvent { ContractNews = news });
    }
}
