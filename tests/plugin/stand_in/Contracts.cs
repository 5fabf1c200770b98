using Contracts;

public partial class Part
{
    public void force_activate() =>
        ContractSystem.Instance?.Contracts.ToList().ForEach(each => each.Test(partInfo.name));
}

public partial class ResearchAndDevelopment
{
    public static bool IsExperimentalPart(AvailablePart ap) =>
        ContractSystem.Instance?.Contracts.Exists(contract => contract.TestOf(ap.name) is not null) == true;
}

namespace Contracts
{
    /// <summary>Each contract works on its own block of the save.</summary>
    public partial class ContractSystem
    {
        public static void Enter(Game game)
        {
            var saved = game.Scenario("ContractSystem")?.Node("CONTRACTS").GetNodes("CONTRACT");
            var all = saved?.Select(node => new Contract { Saved = node }).ToList();
            Instance = all is null ? null : new ContractSystem
            {
                Contracts = all.FindAll(each => each.IsOpen),
                ContractsFinished = all.FindAll(each => !each.IsOpen),
            };
        }
    }

    public partial class Contract
    {
        private const int Advance = 2, Reward = 3, Penalty = 4;

        public ConfigNode Saved;

        public Guid ContractGuid => Guid.Parse(Saved.GetValue("guid"));
        public State ContractState => Saved.GetValue("state") == "Active" ? State.Active : default;
        public bool IsOpen => Saved.GetValue("state") is "Offered" or "Active";
        public string Title => $"<b>Un contrat</b> {Saved.GetValue("type")}";
        public int ParameterCount => Saved.GetNodes("PARAM").Length;

        public ContractParameter GetParameter(int index) => new() { Saved = Saved.GetNodes("PARAM")[index] };
        public bool CanBeDeclined() => Saved.GetValue("type") != "ExplorationContract";
        public bool CanBeCancelled() => CanBeDeclined();
        public bool Accept() => Become("Active", Value(Advance));
        public bool Decline() => Become("Declined", 0);
        public bool Cancel() => Become("Cancelled", -Value(Penalty));

        public void Save(ConfigNode node)
        {
            node.Values.AddRange(Saved.Values);
            node.Nodes.AddRange(Saved.Nodes);
        }

        public ConfigNode TestOf(string part) => ContractState == State.Active
            ? Saved.GetNodes("PARAM").FirstOrDefault(each => each.GetValue("part") == part)
            : null;

        /// <summary>The vessel has come to where a part is to be tested.</summary>
        public void Arrive() => Saved.Node("PARAM").Nodes.ForEach(each => each.Set("state", "Complete"));

        public void Test(string part)
        {
            if (TestOf(part) is not { } test || test.Nodes.Exists(each => each.GetValue("state") != "Complete")) return;
            test.Set("state", "Complete");
            Become("Completed", Value(Reward));
        }

        private double Value(int index) => Saved.Get<float[]>("values")[index];

        private bool Become(string state, double funds)
        {
            Saved.Set("state", state);
            Funding.Instance.Funds += funds;
            if (IsOpen) return true;
            ContractSystem.Instance.Contracts.Remove(this);
            ContractSystem.Instance.ContractsFinished.Add(this);
            return true;
        }
    }

    public partial class ContractParameter
    {
        public ConfigNode Saved;

        public ParameterState State => Saved.Get<ParameterState>("state");
        public string Title => $"Une condition {Saved.GetValue("name")}";
        public int ParameterCount => Saved.GetNodes("PARAM").Length;

        public ContractParameter GetParameter(int index) => new() { Saved = Saved.GetNodes("PARAM")[index] };
    }
}
