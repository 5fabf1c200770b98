using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>Climbs straight ahead at full power, and raises its gear.</summary>
public sealed class InitialClimb(Aircraft aircraft, Strip strip, Func<Phase?> then) : AircraftPhase(aircraft)
{
    // Metres above the ground: to raise its gear, to be free of its tail's limit, and to end at.
    private const double GearHeight = 20, TailHeight = 10, SafeHeight = 150;

    // Radians: the climb that it asks for, and its most bank so near the ground.
    private const double ClimbAngle = 10 * Scalar.Degree, MostBank = 10 * Scalar.Degree;

    // However slow it is, it climbs this steeply in radians, since the ground is worse than a stall's margin.
    private const double LeastClimb = 1 * Scalar.Degree;

    private bool isGearUp;

    public override string Name => "initial_climb";
    public override double TimeRemaining => (SafeHeight - State.HeightAboveGround) / Math.Max(1, State.VerticalSpeed);

    public override Phase? Next()
    {
        if (State.HeightAboveGround > GearHeight && !isGearUp)
        {
            isGearUp = true;
            Aircraft.Vessel.MoveLegs(down: false);
        }
        if (isGearUp) RequireAirborne();
        return State.HeightAboveGround >= SafeHeight && Air.Speed >= Envelope.StallSpeed ? then() : this;
    }

    public override Demand Fly()
    {
        var affordable = Aircraft.AngleToKeep(Envelope.LeastSpeed);
        var path = new FlightPath(strip.Locate(State).Direction, Scalar.Clamp(affordable, LeastClimb, ClimbAngle))
        {
            Speed = Math.Max(Envelope.Band?.Cruise ?? 0, 2 * Envelope.LeastSpeed),
            MostBank = MostBank,
            MostAngle = State.HeightAboveGround < TailHeight ? Aircraft.Shape.Gear?.TailClearance : null,
        };
        return Aircraft.Follow(path);
    }
}
