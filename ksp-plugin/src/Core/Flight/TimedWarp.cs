using KspMcp.Core.Events;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Flight;

/// <summary>
/// Warps to a time while guidance is off, in flight or at the space centre, and stops short of air or ground.
/// </summary>
public sealed class TimedWarp(IHost host, ActiveVessel active, IEventSink events)
{
    // The space centre has no limit on warp, as if a vessel stood on the ground.
    private readonly VesselState spaceCentre = new() { Situation = Situation.Landed };

    private Running? running;

    /// <summary>Null while there is none.</summary>
    public double? Until => running?.Until;

    private VesselState State => active.Vessel is null ? spaceCentre : active.State;

    public void Start(double ut) =>
        running = new Running(ut, new WarpController(host, State, automatic: true), host.Scenes.LoadCount);

    /// <inheritdoc cref="VesselState.WarpLimit"/>
    public void Limit(double ut) => spaceCentre.WarpLimit = active.State.WarpLimit = ut;

    /// <summary>Why it could not warp from here; null if it could.</summary>
    public string? Obstacle()
    {
        var state = State;
        if (state.Engines.Exists(engine => engine.Thrust > 0)) return "the engines are burning";
        if (state is { IsOnGround: false, AirDensity: > 0 }) return "the vessel is in the air";
        return GroundAhead.Of(host.Universe, state);
    }

    public void Step()
    {
        if (running is null) return;
        spaceCentre.Ut = host.Universe.Ut;
        if (running.SceneLoad != host.Scenes.LoadCount) End("the scene changed");
        else if (State.Ut >= running.Until) End("arrived");
        else if (Obstacle() is { } obstacle) End(obstacle);
        else running.Controller.Step(Math.Min(running.Until, GroundAhead.SinksToPeaksAt(State)), 0);
    }

    public void End(string reason)
    {
        if (running is not { } ended) return;
        running = null;
        if (ended.SceneLoad == host.Scenes.LoadCount) ended.Controller.Stop();
        var hasArrived = host.Universe.Ut >= ended.Until;
        events.Emit(new WarpFinishedEvent { ToUt = ended.Until, Arrived = hasArrived, Reason = reason });
    }

    private sealed record Running(double Until, WarpController Controller, int SceneLoad);
}
