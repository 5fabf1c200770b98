using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>Makes under power for the start of the final approach, and circles there if it is high.</summary>
public sealed class Inbound(Arrival arrival) : AircraftPhase(arrival.Aircraft)
{
    /// <summary>Its speed before the final approach, over that at the threshold.</summary>
    public const double PatternSpeed = 1.3;

    // Metres that it keeps above the ground near its strip, and at least above that point on its way.
    private const double NearClearance = 120, WayAbove = 800;

    // The gradient of its descent, and how much steeper than the glide slope it may join that.
    private const double DescentGradient = 0.08, CaptureGradient = 0.04;

    // Metres before the point by which it should have come down and slowed.
    private const double LevelStretch = 1500;

    private readonly TerrainLookout lookout = new(arrival.Aircraft, NearClearance);
    private readonly double startAltitude = arrival.Aircraft.State.Altitude;

    public override string Name => "inbound";
    public override double TimeRemaining => Aircraft.WayTo(Entry).Distance / Air.Speed + EntryDistance / Plan.Speed;
    public override bool CanWait => true;
    public override bool WatchesItsProgress => Aircraft.WayTo(Entry).Distance > WireLimits.NearRunway;

    private ApproachPlan Plan => arrival.Plan!;
    private double Radius => PathLaw.TurnRadius(PatternSpeed * Plan.Speed, Air.Air.Gravity);
    private double EntryDistance => Plan.Straight + 2 * Radius;
    private Vec3 Entry => Plan.PlaceBefore(EntryDistance);

    public override Phase Next()
    {
        RequireAirborne();
        if (!Aircraft.IsPowered) return new Glide(arrival);
        var distance = Plan.DistanceOf(State);
        var isThere = distance > Plan.Straight && Aircraft.WayTo(Entry).Distance < 2 * Radius + LevelStretch / 3;
        var highest = Math.Max(Plan.AltitudeBefore(distance) + CaptureGradient * distance, lookout.SafeAltitude);
        var isSlow = Air.Speed < PatternSpeed * PatternSpeed * Envelope.ApproachSpeed;
        return isThere && isSlow && State.Altitude < highest + NearClearance / 4 ? new FinalApproach(arrival) : this;
    }

    public override Demand Fly()
    {
        var (course, distance) = Aircraft.WayTo(Entry);
        if (PathLaw.IsInsideTurn(distance, Aircraft.TurnTo(course), Aircraft.TurnRadius)) course = Air.Track;
        lookout.Step(course, distance);

        var pattern = PatternSpeed * Envelope.ApproachSpeed;
        var cruise = Math.Max(pattern, Envelope.Band?.Cruise ?? 0);
        var beforeSlowing = distance - SlowingDistance(cruise, pattern) - LevelStretch;
        var entryAltitude = Plan.AltitudeBefore(EntryDistance);
        var descent = entryAltitude + DescentGradient * Math.Max(0, beforeSlowing);
        var altitude = Math.Min(descent, Math.Max(startAltitude, entryAltitude + WayAbove));
        return Aircraft.Follow(EnRoute(lookout, course, altitude, beforeSlowing > 0 ? cruise : pattern));
    }

    /// <summary>Metres in level flight, with its engines idle.</summary>
    private double SlowingDistance(double from, double to)
    {
        var gradient = Envelope.Level.GlideGradient(Air.Air, (from + to) / 2);
        return (from * from - to * to) / (2 * Air.Air.Gravity * gradient);
    }
}
