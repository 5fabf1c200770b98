namespace KspMcp.Core.Guidance.Driving.Phases;

/// <summary>Slows along its route on the motors, and then puts the brakes on.</summary>
/// <param name="then">Makes the phase for which it stops.</param>
public sealed class Halt(Rover rover, Func<Phase> then) : RoverPhase(rover)
{
    // The share of its cruising speed at which the brakes come on.
    private const double BrakingShare = 0.08;

    // Seconds after which they come on at any speed, and seconds that they take to bite.
    private const double Patience = 60, BitingTime = 2;

    private double elapsed, brakedFor;

    public override string Name => "stopping";

    public override Phase Next()
    {
        elapsed += State.StepLength;
        var isSlow = Math.Abs(Rover.Motion.Speed) < BrakingShare * Rover.Limits.Cruise;
        if (brakedFor > 0 || isSlow || IsOutOfTouch || elapsed > Patience) brakedFor += State.StepLength;
        return brakedFor > BitingTime ? then() : this;
    }

    public override Demand Fly()
    {
        if (brakedFor > 0) return Rover.Stand();
        var route = Rover.Navigator.Leg!;
        route.Follow(Rover.Place);
        return Rover.Follow(route, speed: 0);
    }
}
