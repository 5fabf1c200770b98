using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>A glide straight ahead onto whatever is there.</summary>
public sealed class ForcedLanding(Arrival arrival) : AircraftPhase(arrival.Aircraft)
{
    // Metres up at which its gear is lowered.
    private const double GearHeight = 200;

    // Times its speed for a flare that it glides at, with no shallow slope to end on; and times its best gradient.
    private const double PullOutSpeed = 1.25, MostSteepness = 1.4;

    private bool isGearDown;

    public override string Name => "forced_landing";
    public override double TimeRemaining => State.HeightAboveGround / Math.Max(1, -State.VerticalSpeed);

    public override Phase Next()
    {
        arrival.WatchForContact();
        if (!State.IsOnGround) return this;
        var line = Aircraft.LineAhead();
        arrival.Plan = new ApproachPlan(line, Gradient: 0, Air.Speed);
        return new Rollout(Aircraft, line, arrival.End);
    }

    public override Demand Fly()
    {
        var height = State.HeightAboveGround;
        if (height < GearHeight && !isGearDown) Aircraft.Vessel.MoveLegs(down: true);
        isGearDown |= height < GearHeight;
        var (best, gradient) = Envelope.Gliding.Best(Air.Air);
        var speed = Math.Max(best, PullOutSpeed * Envelope.Gliding.FlareSpeed(State.Altitude - height));
        var gliding = Aircraft.AngleToKeep(speed);
        var flaring = -Math.Asin(Math.Min(1, FlareLaw.Sink(height) / Air.Speed));
        var angle = Scalar.Clamp(Math.Max(gliding, flaring), -Math.Atan(MostSteepness * gradient), 0);
        return Aircraft.Follow(new FlightPath(Air.Track, angle) { Urgency = FlareLaw.Urgency });
    }
}
