namespace KspMcp.Core.Guidance;

/// <summary>One leg of a flight. It says what it wants, and the vehicle's pilot works the controls.</summary>
public abstract class Phase
{
    public abstract string Name { get; }

    /// <summary>Game seconds until this phase and those that it has planned are over.</summary>
    public abstract double TimeRemaining { get; }

    /// <summary>It would still be right if guidance were stopped now, and taken up again much later.</summary>
    public virtual bool CanWait => false;

    /// <summary>It fails by itself once it gets nowhere, so its time does not count against the usual limit.</summary>
    public virtual bool WatchesItsProgress => false;

    /// <summary>Itself while it has work left, the phase that takes over, or null when the goal is met.</summary>
    public abstract Phase? Next();

    public abstract Demand Fly();
}
