using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Career.Contracts.Offers;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Stock;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Career.Contracts;

/// <summary>A career's contracts, from the offer to the payment or the penalty.</summary>
public sealed class MissionControl
{
    public static readonly string[] ScenarioKeys = ["contracts", "offers"];

    private const int MostFinished = 5;

    private readonly SimHost host;
    private readonly Programme programme;
    private readonly List<Contract> contracts;
    private readonly OfferBoard board;
    private readonly Judge judge;
    private readonly StagingWatch staging = new();

    public MissionControl(SimHost host, Programme programme, JsonFields json)
    {
        this.host = host;
        this.programme = programme;
        contracts = [.. json.Each("contracts").Select(Contract.Read)];
        board = new OfferBoard(host, programme, json);
        judge = new Judge(host, programme);
        LendParts();
    }

    /// <summary>Counts the changes.</summary>
    public int Revision { get; private set; }

    public IReadOnlyList<ContractRow> Rows => contracts.ConvertAll(contract => contract.Row);

    private List<Contract> Active => contracts.FindAll(contract => contract.IsActive);

    /// <summary>Withdraws the offers that are stale, and makes new ones. The game does so outside flight.</summary>
    public void Refresh()
    {
        if (programme.Mode != PlayMode.Career) return;
        contracts.FindAll(IsStale).ForEach(Withdraw);
        while (board.Next(Rows) is { } offer)
        {
            contracts.Add(new Contract(offer));
            Revision++;
        }
    }

    public void Accept(string id)
    {
        var contract = Find(id);
        var row = contract.Row;
        contract.OldLaunches = [.. host.Sky.Fleet.Vessels.Select(each => programme.Logbook.Of(each).Launch).Distinct()];
        var active = row with { State = ContractState.Active, DeadlineUt = host.Ut + row.TimeAllowed };
        Update(contract, active with { ExpiresUt = null, TimeAllowed = null });
        programme.Ledger.Credit(new Reward(row.Advance));
        Passengers.Summon(row, host, board.DiceFor(row));
        LendParts();
    }

    public void Decline(string id)
    {
        Withdraw(Find(id));
        programme.Ledger.Debit(new Reward(Reputation: programme.Difficulty.DeclineReputation));
        Refresh();
    }

    /// <summary>The unkind case: it costs as much as a failure.</summary>
    public void Cancel(string id) => End(Find(id), ContractState.Cancelled);

    /// <summary>After each step of the clock. A stage that has just fired may have been a test.</summary>
    public void WatchStaging()
    {
        var hasTests = programme.Research.Lent.Count > 0;
        foreach (var part in staging.Fired(hasTests ? host.Sky.Fleet.Active : null)) Tested(part);
    }

    /// <summary>Judges the active contracts by how things stand.</summary>
    public void Look()
    {
        var vessel = host.Sky.Fleet.Active;
        foreach (var contract in Active)
        {
            if (host.Ut > contract.Row.DeadlineUt || judge.HasLostAKerbal(contract))
                End(contract, ContractState.Failed);
            else Mark(contract, condition => judge.IsMet(contract, condition, vessel));
        }
        if (host.Current == Scene.SpaceCenter && contracts.Exists(IsStale)) Refresh();
    }

    public void RunTest(SimVessel vessel, string partId)
    {
        var name = vessel.Dynamics.Frame.Parts.First(part => part.Id == partId).Info.Name;
        Tested(name);
        if (!TestSubjects.HasButton(name)) host.Sky.Fleet.Activate(vessel, partId);
    }

    public void Reported(Feat feat, Body body)
    {
        if (feat == Feat.FlagPlant) Meet(ConditionKind.Flag, (_, condition) => condition.Body == body.Name);
    }

    /// <summary>A result has come home, by radio or in a vessel.</summary>
    /// <param name="origin">Landed for one from the surface, and orbiting for one from space.</param>
    public void ScienceReceived(string body, Situation origin) =>
        Meet(ConditionKind.Science, (_, condition) => condition.Body == body && condition.Situation == origin);

    public void ExperimentRun(string experiment, SimVessel vessel) =>
        Meet(ConditionKind.Waypoint, (_, waypoint) => waypoint.Name == experiment && Course.IsAt(waypoint, vessel));

    /// <summary>The vessel is still in the fleet, and its crew's logs are open.</summary>
    public void Recovering(SimVessel vessel)
    {
        Look();
        bool IsAboard(ConditionRow condition) => vessel.Crew.Any(kerbal => kerbal.Name == condition.Name);
        Meet(ConditionKind.BringHome, (_, condition) => IsAboard(condition));
        Meet(
            ConditionKind.Tour, (row, tour) => IsAboard(tour) && row.Conditions.All(each => IsDoneBy(each, tour.Name)));
    }

    /// <summary>Once a recovered vessel has left the fleet: tourists who have no tour left go home.</summary>
    public void DismissTourists()
    {
        if (programme.Mode != PlayMode.Career) return;
        var touring = Active.SelectMany(contract => contract.Row.Conditions)
            .Where(condition => condition is { Kind: ConditionKind.Tour, State: ConditionState.Unmet })
            .Select(condition => condition.Name);
        var tourists = programme.Astronauts.Available.Where(kerbal => kerbal.Type == KerbalType.Tourist);
        foreach (var name in tourists.Select(kerbal => kerbal.Name).Except(touring).ToList())
            programme.Astronauts.Remove(name!);
    }

    public void WriteTo(JsonObject json)
    {
        json["contracts"] = contracts.ConvertAll(contract => contract.Write());
        board.WriteTo(json);
    }

    private static bool IsDoneBy(ConditionRow condition, string? kerbal) =>
        condition.Kind != ConditionKind.Visit || condition.Name != kerbal || condition.State == ConditionState.Met;

    private Contract Find(string id) => contracts.First(contract => contract.Row.Id == id);

    private bool IsStale(Contract contract) => contract.Row.State == ContractState.Offered
        && (host.Ut > contract.Row.ExpiresUt || contract.Row.Conditions.Any(judge.IsReached));

    private void Tested(string part) => Meet(ConditionKind.Test, (row, test) =>
        test.Parts.Contains(part) && Judge.AreOthersMet(row, test));

    /// <summary>For a deed, which stays done.</summary>
    private void Meet(ConditionKind kind, Func<ContractRow, ConditionRow, bool> isDone)
    {
        foreach (var contract in Active)
        {
            bool IsDone(ConditionRow each) => each.Kind == kind && isDone(contract.Row, each);
            Mark(contract, each => each.State == ConditionState.Met || IsDone(each));
        }
    }

    /// <summary>In order, so that each is judged with those before it. Each pays the first time it is met.</summary>
    private void Mark(Contract contract, Func<ConditionRow, bool> isMet)
    {
        for (var i = 0; i < contract.Row.Conditions.Count; i++)
        {
            var condition = contract.Row.Conditions[i];
            var state = isMet(condition) ? ConditionState.Met : ConditionState.Unmet;
            if (state == condition.State) continue;
            programme.Ledger.Credit(new Reward(condition.Funds, condition.Science, condition.Reputation));
            var conditions = contract.Row.Conditions.ToList();
            conditions[i] = condition with { State = state, Funds = 0, Science = 0, Reputation = 0 };
            Update(contract, contract.Row with { Conditions = conditions });
        }
        if (contract.Row.Conditions.All(each => each.State == ConditionState.Met))
            End(contract, ContractState.Completed);
    }

    private void End(Contract contract, ContractState state)
    {
        var row = contract.Row;
        Update(contract, row with { State = state, DeadlineUt = null });
        if (state == ContractState.Completed)
            programme.Ledger.Credit(new Reward(row.Funds, row.Science, row.Reputation));
        else programme.Ledger.Debit(new Reward(row.FundsPenalty, Reputation: row.ReputationPenalty));
        host.History?.ContractEnded(row.Id, state);

        // The latest to end comes last.
        contracts.Remove(contract);
        contracts.Add(contract);
        var finished = contracts.FindAll(each => !each.IsOpen);
        if (finished.Count > MostFinished) contracts.Remove(finished[0]);
        LendParts();
        if (state != ContractState.Completed) DismissTourists();
    }

    private void Withdraw(Contract offer)
    {
        contracts.Remove(offer);
        Revision++;
        foreach (var name in offer.Kerbals) programme.Astronauts.Remove(name);
    }

    private void Update(Contract contract, ContractRow row)
    {
        contract.Row = row;
        Revision++;
    }

    private void LendParts()
    {
        programme.Research.Lent.Clear();
        programme.Research.Lent.UnionWith(Active.SelectMany(contract => contract.TestedParts));
    }
}
