using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance.Driving.Phases;

/// <summary>One leg of a drive. Each gives up when it gets nowhere, so a long drive need not time out.</summary>
public abstract class RoverPhase(Rover rover) : Phase
{
    public override double TimeRemaining => rover.TimeRemaining;
    public override bool WatchesItsProgress => true;

    protected Rover Rover => rover;
    protected VesselState State => rover.State;
    protected bool IsOutOfTouch => !State.Signal.AllowsSteering;
}
