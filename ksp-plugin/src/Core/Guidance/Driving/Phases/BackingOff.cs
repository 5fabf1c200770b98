using static System.FormattableString;

namespace KspMcp.Core.Guidance.Driving.Phases;

/// <summary>It was held up by something that no terrain query shows. It backs away, and plans round that.</summary>
public sealed class BackingOff : RoverPhase
{
    private const int MostSetbacks = 4;

    // Metres that it backs, and metres ahead of it at which the obstacle is taken to be.
    private const double Retreat = 30, Ahead = 15;

    // The share of its cruising speed at which it backs, and times that takes for which it tries.
    private const double SpeedShare = 0.3, Patience = 2;

    private readonly double drivenBefore;
    private double elapsed;

    public BackingOff(Rover rover) : base(rover)
    {
        if (++rover.Setbacks > MostSetbacks)
            throw new GuidanceFailure(
                FailureCause.Obstructed,
                Invariant($"It is stuck, {rover.Miss:F0} m from the place, and has tried {MostSetbacks} other ways."),
                "Look with ksp_view. Free it by hand with wheel_throttle, or lead it round by several drive steps.");
        drivenBefore = rover.Driven;
        var nose = rover.Terrain.Under(State.Position + rover.Forward * Ahead, State.Ut);
        rover.Navigator.Avoid(nose);
    }

    public override string Name => "backing_off";

    private double Speed => SpeedShare * Rover.Limits.Cruise;

    public override Phase Next()
    {
        if (IsOutOfTouch) return new AwaitingSignal(Rover, this);
        elapsed += State.StepLength;
        var isOver = Rover.Driven > drivenBefore + Retreat || elapsed > Patience * Retreat / Speed;
        return isOver ? new Halt(Rover, () => new RoutePlanning(Rover)) : this;
    }

    public override Demand Fly() => Rover.Move(-Speed, curvature: 0);
}
