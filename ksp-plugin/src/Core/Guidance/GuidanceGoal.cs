using KspMcp.Core.Errors;
using KspMcp.Core.Events;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance;

/// <summary>What guidance was asked for. It chooses its pilot and its first phase, and says how it was met.</summary>
public abstract record GuidanceGoal
{
    public Profile Profile { get; init; }
    public GuidanceOptions Options { get; init; } = new();

    /// <summary>The body whose sphere the vessel must stay in; null if it may pass through others.</summary>
    public virtual Body? Within => null;

    /// <summary>The phase that its status shows once it has been met.</summary>
    public virtual string? LastPhase => null;

    /// <summary>It has no end of its own, so that other guidance may take over from it.</summary>
    public virtual bool Yields => false;

    /// <summary>Only looks and plans: nothing is touched until the first step.</summary>
    /// <returns>The first phase is null if the goal is met already.</returns>
    /// <exception cref="CommandException">This vessel cannot meet it from here.</exception>
    public abstract (IPilot Pilot, Phase? First) Prepare(
        IHost host, IVessel vessel, VesselState state, IEventSink events);

    /// <summary>Whether the vessel would come to harm if its coast were left to run on.</summary>
    public virtual bool IsUnderWay(VesselState state) => false;

    /// <summary>Whether the docking that has just made one vessel of two is the one that was wanted.</summary>
    public virtual bool IsMetByDocking(IFleet fleet, IVessel? joined) => false;

    /// <summary>The sentence that says what was achieved.</summary>
    public abstract string Outcome(VesselState state);

    /// <summary>Its targets, and what has been seen of them.</summary>
    public abstract GoalStatus Report();

    protected static CommandException Refusal(string message, string hint) =>
        new(ErrorCode.InvalidTarget, message, hint);
}
