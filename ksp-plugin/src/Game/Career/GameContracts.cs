using Contracts;
using KspMcp.Core.Career.Contracts;
using KspMcp.Core.Hosting;
using KspMcp.Game.Flight;

namespace KspMcp.Game.Career;

/// <summary>The game's contracts. Each load makes them afresh, so none is kept from one call to the next.</summary>
internal sealed class GameContracts(IUniverse universe) : IContracts
{
    // Of those that have ended, which a long career has hundreds of.
    private const int MostFinished = 5;

    // Of a contract's GUID: enough to tell some dozens apart.
    private const int IdLength = 8;

    // A prime that folds the states into one number.
    private const int Fold = 31;

    public int Revision
    {
        get
        {
            if (ContractSystem.Instance == null) return 0;
            var revision = ContractSystem.Instance.ContractsFinished.Count;
            foreach (var contract in ContractSystem.Instance.Contracts)
            {
                if (contract.ContractState != Contract.State.Active) continue;
                revision = revision * Fold + contract.ContractGuid.GetHashCode();
                for (var i = 0; i < contract.ParameterCount; i++) revision = Folded(revision, contract.GetParameter(i));
            }
            return revision;
        }
    }

    public IReadOnlyList<ContractRow> List()
    {
        var system = ContractSystem.Instance;
        if (system == null) return [];
        var latest = system.ContractsFinished.AsEnumerable().Reverse().Except(system.Contracts);
        return [.. RowsOf(system.Contracts), .. RowsOf(latest).Take(MostFinished)];
    }

    // Each of these pays or charges by itself.
    public void Accept(string id) => Find(id).Accept();
    public void Decline(string id) => Find(id).Decline();
    public void Cancel(string id) => Find(id).Cancel();

    public void RunTest(IVessel vessel, string partId)
    {
        if (vessel.ActionsOf(partId).FirstOrDefault(action => action.Name == "RunTestEvent") is { } button)
            vessel.Run(partId, button);
        else ((GameVessel)vessel).Parts.Find(partId).force_activate();
    }

    private static int Folded(int revision, ContractParameter parameter)
    {
        revision = revision * Fold + (int)parameter.State;
        for (var i = 0; i < parameter.ParameterCount; i++) revision = Folded(revision, parameter.GetParameter(i));
        return revision;
    }

    private static string IdOf(Contract contract) => contract.ContractGuid.ToString("N").Substring(0, IdLength);
    private static Contract Find(string id) => ContractSystem.Instance.Contracts.First(each => IdOf(each) == id);

    private IEnumerable<ContractRow> RowsOf(IEnumerable<Contract> contracts) =>
        contracts.Select(Read).OfType<ContractRow>();

    // Most of what a parameter asks for is in private fields, which only its saved form shows.
    private ContractRow? Read(Contract contract)
    {
        var node = new ConfigNode();
        contract.Save(node);
        var saved = new Saved(node, contract.Title, contract.ParameterCount, contract.GetParameter);
        if (SavedContracts.Read(IdOf(contract), saved, universe.Bodies) is not { } row) return null;
        var isFree = row.State == ContractState.Offered ? contract.CanBeDeclined() : contract.CanBeCancelled();
        return row with { IsBinding = !isFree };
    }

    /// <summary>The game saves parameters in the order in which it counts them.</summary>
    private sealed class Saved(ConfigNode node, string? title, int count, Func<int, ContractParameter> parameterAt)
        : ISavedContract
    {
        public string Title => DisplayText.Of(title);
        public IReadOnlyList<ISavedContract> Parameters => [.. node.GetNodes("PARAM").Take(count).Select(Child)];
        public string? this[string field] => node.GetValue(field);

        private Saved Child(ConfigNode block, int index)
        {
            var parameter = parameterAt(index);
            return new Saved(block, parameter.Title, parameter.ParameterCount, parameter.GetParameter);
        }
    }
}
