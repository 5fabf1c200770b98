using UnityEngine;

namespace Contracts;

public enum ParameterState { Incomplete = 0, Complete = 1, Failed = 2 }

public class ContractSystem : MonoBehaviour
{
    public static extern ContractSystem Instance { get; }
    public extern List<Contract> Contracts { get; }
    public extern List<Contract> ContractsFinished { get; }
}

public class Contract
{
    public enum State { Active = 5 }

    public extern Guid ContractGuid { get; }
    public extern State ContractState { get; }
    public extern string Title { get; }
    public extern int ParameterCount { get; }
    public extern ContractParameter GetParameter(int index);
    public extern virtual bool CanBeCancelled();
    public extern virtual bool CanBeDeclined();
    public extern bool Accept();
    public extern bool Decline();
    public extern bool Cancel();
    public extern void Save(ConfigNode node);
}

public class ContractParameter
{
    public extern ParameterState State { get; }
    public extern string Title { get; }
    public extern int ParameterCount { get; }
    public extern ContractParameter GetParameter(int index);
}
