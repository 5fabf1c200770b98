using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using static System.FormattableString;

namespace KspMcp.Core.Flight;

/// <summary>Tests a part for a contract. Many fire only once, so it first sees that the test would count.</summary>
public sealed class PartTestCommand(IHost host, ActiveVessel active, Action expectSeparation)
{
    public Command Command => Command.Of(RunPartTest.Declaration, Run);

    private static bool IsObstacle(ConditionRow row) =>
        row.Kind != ConditionKind.Test && row.State != ConditionState.Met;

    private static string Describe(ConditionRow row) => row.Kind switch
    {
        ConditionKind.Altitude => Invariant($"an altitude from {row.Min} to {row.Max} m"),
        ConditionKind.Speed => Invariant($"a speed from {row.Min} to {row.Max} m/s"),
        _ => row.Text ?? row.Body ?? row.Situation?.ToWire() ?? row.Kind.ToWire(),
    };

    private PartTestReply Run(RunPartTest request)
    {
        var vessel = active.RequireCommandable();
        var part = new PartLookup(vessel.Describe()).Require(request.PartId);
        bool AsksForIt(ConditionRow row) => row.Kind == ConditionKind.Test && row.Parts.Contains(part.Info.Name);
        var asking = host.Career.Contracts.List()
            .Where(row => row.State == ContractState.Active && row.Conditions.Any(AsksForIt));
        var contract = asking.OrderBy(row => row.Conditions.Count(IsObstacle)).FirstOrDefault()
            ?? throw new CommandException(
                ErrorCode.UnknownContract,
                $"No active contract asks for a test of {part.Info.Name}.",
                "Accept one first, with ksp_career.");
        if (contract.Conditions.FirstOrDefault(IsObstacle) is { } unmet)
        {
            throw new CommandException(
                ErrorCode.ConditionsUnmet,
                $"The test would not count here: {contract.Id} wants {Describe(unmet)}.",
                "Nothing was fired. Fly there first, or skip this step.");
        }
        expectSeparation();
        host.Career.Contracts.RunTest(vessel, part.Id);
        return new PartTestReply { ContractId = contract.Id };
    }
}
