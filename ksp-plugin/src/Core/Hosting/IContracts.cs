namespace KspMcp.Core.Hosting;

/// <summary>Mission Control, in any ready scene. As in the game, its calls charge, and check nothing.</summary>
public interface IContracts
{
    /// <summary>Changes when the state of a contract or a condition does. It is cheap enough for every step.</summary>
    int Revision { get; }

    /// <summary>Those on offer, the active, and the last few that have ended. Empty outside a career.</summary>
    IReadOnlyList<ContractRow> List();

    void Accept(string id);
    void Decline(string id);
    void Cancel(string id);

    /// <summary>In flight: presses the part's button for its test. One that has none is fired.</summary>
    void RunTest(IVessel vessel, string partId);
}

/// <summary>A contract or one of its parameters, as the game saves it. Its names are not translated.</summary>
public interface ISavedContract
{
    /// <summary>Null where it has no such field.</summary>
    string? this[string field] { get; }

    /// <summary>As the player reads it.</summary>
    string Title { get; }

    IReadOnlyList<ISavedContract> Parameters { get; }
}
