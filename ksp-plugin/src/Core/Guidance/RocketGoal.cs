using KspMcp.Core.Errors;
using KspMcp.Core.Events;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance;

/// <summary>A goal that a <see cref="RocketPilot"/> flies.</summary>
public abstract record RocketGoal : GuidanceGoal
{
    /// <summary>Guidance fires the stages, so nothing else may.</summary>
    public bool Autostage => Options.Autostage;

    /// <summary>It means to meet the air tail first, and to end on the ground.</summary>
    public virtual bool Descends => false;

    /// <summary>The id of a vessel that it means to come near; null if none.</summary>
    public virtual string? Partner => null;

    public sealed override (IPilot Pilot, Phase? First) Prepare(
        IHost host, IVessel vessel, VesselState state, IEventSink events)
    {
        var rocket = Rocket.Of(host, vessel, state, this);
        return (new RocketPilot(rocket, events), Begin(rocket));
    }

    /// <returns>The first phase, or null if the goal is met already.</returns>
    /// <exception cref="CommandException">This vessel cannot meet it from here.</exception>
    public abstract Phase? Begin(Rocket rocket);
}
