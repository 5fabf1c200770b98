using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>A phase that is flown on wings.</summary>
public abstract class AircraftPhase(Aircraft aircraft) : Phase
{
    // Seconds in which an error of height is taken out, and the radians of climb and descent that may take.
    private const double HeightTime = 8, SteepestClimb = 25 * Scalar.Degree, SteepestDescent = 12 * Scalar.Degree;

    // m/s² on which it plans to level off.
    private const double LevellingOff = 1.5;

    // Metres to climb from which it flies at its best speed for climbing.
    private const double LongClimb = 300;

    // Its speed in a climb and at the most in a descent, over that which is wanted.
    private const double ClimbingSpeed = 1.08, DivingSpeed = 1.25;

    protected Aircraft Aircraft { get; } = aircraft;
    protected VesselState State => Aircraft.State;
    protected AirData Air => Aircraft.Air;
    protected Envelope Envelope => Aircraft.Envelope;

    /// <summary>Along a course at an altitude and a speed, or as near to them as the ground ahead allows.</summary>
    protected FlightPath EnRoute(TerrainLookout lookout, Vec3 course, double altitude, double speed)
    {
        if (speed < Envelope.LeastSpeed) Aircraft.Limit = "stall";
        if (lookout.SafeAltitude > altitude) Aircraft.Limit = "terrain";
        var toClimb = Math.Max(altitude, lookout.SafeAltitude) - State.Altitude;
        var rate = Math.Min(Math.Abs(toClimb) / HeightTime, Math.Sqrt(2 * LevellingOff * Math.Abs(toClimb)));
        var angle = Scalar.Clamp(Math.Sign(toClimb) * rate / Air.Speed, -SteepestDescent, SteepestClimb);
        var least = Envelope.LeastSpeed;
        var wanted = Scalar.Clamp(speed, least, Envelope.SteadySpeed / ClimbingSpeed);
        if (speed > wanted) Aircraft.Limit ??= "instability";
        if (toClimb > LongClimb && lookout.Escape is null)
        {
            // It gathers its speed for the climb in level flight, and does not dive for it.
            var climbing = Math.Min(wanted, Envelope.Band?.Climb ?? least);
            var affordable = Aircraft.AngleToKeep(climbing);
            if (State.Altitude > lookout.SafeAltitude) angle = Scalar.Clamp(affordable, 0, angle);
        }
        // In a climb the throttle must not be content with the speed that the nose holds.
        var throttled = toClimb > LongClimb ? wanted * ClimbingSpeed : wanted;
        return new FlightPath(lookout.Escape ?? course, angle)
        {
            Speed = Math.Max(throttled, least * ClimbingSpeed),
            LeastSpeed = least,
            MostSpeed = DivingSpeed * wanted,
        };
    }

    protected void RequireAirborne()
    {
        if (!State.IsOnGround) return;
        throw new GuidanceFailure(
            FailureCause.Crashed,
            Invariant($"The aircraft met the ground at {State.Altitude:F0} m, at {Air.Speed:F0} m/s."),
            "Check its climb and its stall speed with ksp_editor_analyze.");
    }
}
