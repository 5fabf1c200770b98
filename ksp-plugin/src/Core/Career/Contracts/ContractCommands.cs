using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Career.Contracts;

/// <summary>Mission Control, with the checks that the game's window makes.</summary>
internal sealed class ContractCommands(IHost host, Treasury treasury)
{
    public IEnumerable<Command> All =>
    [
        Command.Of(ListContracts.Declaration, List),
        Command.Of(AcceptContract.Declaration, Accept),
        Command.Of(DeclineContract.Declaration, Decline),
        Command.Of(CancelContract.Declaration, Cancel),
    ];

    private IContracts Contracts => host.Career.Contracts;

    private ContractsReply List(ListContracts request)
    {
        treasury.RequireCareer("contracts");
        var limit = host.Rules.MaxContracts;
        var activeFirst = Contracts.List().OrderBy(row => row.State == ContractState.Active ? -1 : (int)row.State);
        return new ContractsReply
        {
            Ut = host.Universe.Ut,
            MaxActive = Scalar.IsFinite(limit) ? (int)limit : null,
            Contracts = request.Name is { } id ? [Require(id)] : [.. activeFirst],
            Balance = treasury.Balance,
        };
    }

    private ContractReply Accept(AcceptContract request)
    {
        var offer = Require(request.Name, ContractState.Offered);
        var active = Contracts.List().Count(row => row.State == ContractState.Active);
        if (active >= host.Rules.MaxContracts)
        {
            throw new CommandException(
                ErrorCode.ContractLimit,
                Invariant($"{active} contracts are active, and Mission Control allows {host.Rules.MaxContracts}."),
                "Complete or cancel one, or upgrade MissionControl.");
        }
        treasury.RequireSpaceCenter();
        Contracts.Accept(offer.Id);
        var accepted = Find(offer.Id);
        if (accepted is null or { State: ContractState.Offered }) throw Treasury.NotShown($"{offer.Id} is accepted");
        return new ContractReply { Contract = accepted, Balance = treasury.Balance };
    }

    private DeclinedReply Decline(DeclineContract request)
    {
        var offer = Require(request.Name, ContractState.Offered);
        RequireFree(offer, "declined", "Leave it, which costs nothing.");
        treasury.RequireSpaceCenter();
        Contracts.Decline(offer.Id);
        if (Find(offer.Id) is not null) throw Treasury.NotShown($"{offer.Id} is declined");
        return new DeclinedReply { Declined = offer.Id, Balance = treasury.Balance };
    }

    private ContractReply Cancel(CancelContract request)
    {
        var contract = Require(request.Name, ContractState.Active);
        RequireFree(contract, "cancelled", "Complete it, or upgrade MissionControl for more room.");
        treasury.RequireSpaceCenter();
        Contracts.Cancel(contract.Id);
        if (Find(contract.Id) is { State: ContractState.Active })
            throw Treasury.NotShown($"{contract.Id} is cancelled");
        var cancelled = contract with { State = ContractState.Cancelled, DeadlineUt = null };
        return new ContractReply { Contract = cancelled, Balance = treasury.Balance };
    }

    private static void RequireFree(ContractRow contract, string deed, string hint)
    {
        if (contract.IsBinding)
            throw new CommandException(ErrorCode.WrongContractState, $"{contract.Id} cannot be {deed}.", hint);
    }

    private ContractRow? Find(string id) =>
        Contracts.List().FirstOrDefault(row => row.Id.Equals(id.Trim(), StringComparison.OrdinalIgnoreCase));

    private ContractRow Require(string id) => Find(id) ?? throw new CommandException(
        ErrorCode.UnknownContract,
        $"No contract has the id {Nearest.Quote(id)}.",
        "An offer may have expired. Action contracts lists the ids.");

    private ContractRow Require(string id, ContractState wanted)
    {
        treasury.RequireCareer("contracts");
        var contract = Require(id);
        if (contract.State == wanted) return contract;
        throw new CommandException(
            ErrorCode.WrongContractState,
            $"{contract.Id} is {contract.State.ToWire()}, and not {wanted.ToWire()}.",
            "An offer is accepted or declined, and an active contract is cancelled.");
    }
}
