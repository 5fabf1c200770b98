using KspMcp.Core.Guidance.Driving.Laws;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Driving.Phases;

/// <summary>Follows a leg, until its end or until something calls for a stop.</summary>
public sealed class Cruise(Rover rover) : RoverPhase(rover)
{
    // Metres from the leg's end at which it stops; and within which it stops once the end is no longer ahead.
    private const double AtTheEnd = 2, NearTheEnd = 8;

    // Metres off the route from which the ground is not what was planned for.
    private const double Astray = 40;

    // The share of its cruising speed at which it creeps to the end.
    private const double CreepShare = 0.15;

    // It is stuck if it gains under so many metres in the time that would take it so many at its cruising speed.
    private const double LeastGain = 3, PatienceDistance = 300;

    // Radians under the slope that it can stand on, at which it stops of its own accord.
    private const double StoppingMargin = 5 * Scalar.Degree;

    private readonly Route route = rover.Navigator.Leg!;

    // Metres along the route at its last gain, and the seconds since.
    private double mark = double.NegativeInfinity;
    private double stalledFor;

    public override string Name => "driving";

    private bool IsAtEnd
    {
        get
        {
            if (route.Length - route.Progress > NearTheEnd) return false;
            var distance = Rover.DistanceTo(route.End);
            return distance < AtTheEnd || (distance < NearTheEnd && Math.Abs(Rover.BearingOf(route.End)) > Math.PI / 3);
        }
    }

    private bool IsOnLevelGround =>
        Rover.Motion.Tilt < Math.Max(Rover.Drivetrain.ParkingSlope - StoppingMargin, Rover.Drivetrain.ParkingSlope / 2);

    public override Phase Next()
    {
        if (IsOutOfTouch) return new AwaitingSignal(Rover, this);
        route.Follow(Rover.Place);
        stalledFor += State.StepLength;
        if (route.Progress > mark + LeastGain) (mark, stalledFor) = (route.Progress, 0);

        if (IsAtEnd && Rover.Navigator.IsLastLeg) return new Halt(Rover, () => new Parking(Rover));
        if (IsAtEnd)
        {
            Rover.Setbacks = 0;
            Rover.Navigator.FinishLeg();
            return new Halt(Rover, () => new RoutePlanning(Rover));
        }
        var battery = Rover.Battery;
        var mustCharge = battery.IsNearlyFlat || (battery.IsLow && IsOnLevelGround);
        if (mustCharge) return new Halt(Rover, () => new Charging(Rover));
        var isStuck = stalledFor > PatienceDistance / Rover.Limits.Cruise;
        return isStuck || route.Offset > Astray ? new Halt(Rover, () => new BackingOff(Rover)) : this;
    }

    public override Demand Fly()
    {
        var limits = Rover.Limits;
        var planned = route.SpeedAhead(Math.Abs(Rover.Motion.Speed) * SpeedLaw.Lag);
        var speed = Math.Min(planned, limits.OnSlope(Rover.Motion.Tilt));
        return Rover.Follow(route, Math.Max(speed, CreepShare * limits.Cruise));
    }
}
