using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>
/// Follows the strip's line and the glide slope down, and flares. It goes round again if it is not steady in time. A
/// glider comes down more steeply, and joins the slope where that leaves it the right speed.
/// </summary>
public sealed class FinalApproach(Arrival arrival) : AircraftPhase(arrival.Aircraft)
{
    // Seconds ahead at which it aims for the line, and the steepest radians at which it may cut in.
    private const double AimTime = 8, SteepestCut = 70 * Scalar.Degree;

    // How much steeper than the slope it may sink to regain it under power.
    private const double CaptureGradient = 0.09;

    // Seconds before the aim: at which its gear comes down, and from which it must be steady.
    private const double GearTime = 15, GateTime = 8;

    // What is steady: metres aside and above the slope, and times its speed.
    private const double MostAside = 25, MostAbove = 30, MostSpeed = 1.4;

    // Metres: the height from which its bank and its angle are limited, and at which the throttle is closed.
    private const double LowHeight = 15, IdleHeight = 1.5;

    // Metres that it keeps until the threshold, where a runway's edge may stand above the ground. A glider keeps more.
    private const double ThresholdHeight = 3, GlidersThresholdHeight = 5;

    // Radians: its bank at contact, and what it keeps clear under its tail.
    private const double LeastBank = 4 * Scalar.Degree, TailMargin = 1 * Scalar.Degree;

    // The share of its speed that it never falls below, and of the strip on which it must have touched.
    private const double LeastSpeed = 0.9, TouchdownZone = 0.5;

    // Seconds short that a glider aims, since it floats on as it loses its speed; and its least share of that speed.
    private const double FloatTime = 2, LeastGlideSpeed = 0.75;

    // Seconds above the ground from which a glider is pulling out.
    private const double PullOutTime = 6;

    private const int MostGoArounds = 3;

    private readonly GlidePredictor glide = new(arrival.Aircraft);
    private bool isGearDown;

    public override string Name => "final_approach";
    public override double TimeRemaining => Math.Max(0, Distance) / Air.Speed;

    private ApproachPlan Plan => arrival.Plan!;
    private double Distance => Plan.DistanceOf(State) - (Aircraft.IsPowered ? 0 : FloatTime * Plan.Speed);
    private double WheelAltitude => State.Altitude - (Aircraft.Shape.Gear?.MainWheels.Y ?? 0);
    private double AboveSlope => WheelAltitude - Plan.AltitudeBefore(Distance);

    // The runway stands above the ground before it.
    private double Height => Plan.DistanceOf(State) > Plan.Aim && Plan.Strip.IsRunway
        ? Math.Min(State.HeightAboveGround, WheelAltitude - Plan.Strip.Elevation)
        : State.HeightAboveGround;

    public override Phase Next()
    {
        arrival.WatchForContact();
        if (State.IsOnGround) return new Rollout(Aircraft, Plan.Strip, arrival.End);
        if (!Aircraft.IsPowered || Unsteadiness() is not { } why) return this;
        arrival.GoArounds++;
        if (arrival.GoArounds <= MostGoArounds) return new InitialClimb(Aircraft, Plan.Strip, arrival.Inbound);
        var failure = new GuidanceFailure(
            FailureCause.ControlLost,
            Invariant($"It has gone round {arrival.GoArounds} times: on its last approach {why}."),
            "It is still flying. Try again with less fuel aboard, or land it by hand.");
        return new InitialClimb(Aircraft, Plan.Strip, () => throw failure);
    }

    public override Demand Fly()
    {
        var fix = Plan.Strip.Locate(State);
        var height = Height;
        var course = fix.Direction.TurnedTowards(fix.CourseToLine(AimTime * Air.Speed), SteepestCut);
        var isLow = height < LowHeight;
        var isDiving = !Aircraft.IsPowered;
        // A glider that has begun to pull out must go on with it, whatever speed that costs.
        var isFlaring = isDiving && height < -PullOutTime * State.VerticalSpeed;
        if (isDiving) glide.Update(Plan, Distance, AboveSlope);
        // A glider with energy to spare must know the drag of its gear before it spends that.
        if (!isGearDown && (Distance < GearTime * Air.Speed || (isDiving && glide.HasPlenty))) LowerGear();
        var sink = Math.Min(SinkToSlope(isDiving), FlareLaw.Sink(height));
        if (fix.Along < 0) sink = Math.Min(sink, SinkToThreshold(height, isDiving));
        var path = new FlightPath(course, -Math.Asin(Scalar.Clamp(sink / Air.Speed, -1, 1)))
        {
            Speed = height < IdleHeight || (isDiving && !glide.IsShort) ? null : SpeedWanted(),
            LeastSpeed = isLow || isFlaring ? 0 : (isDiving ? LeastGlideSpeed : LeastSpeed) * Envelope.ApproachSpeed,
            MostBank = Scalar.Lerp(LeastBank, FlightPath.UsualBank, Math.Min(1, height / (4 * LowHeight))),
            MostAngle = isLow ? Aircraft.Shape.Gear?.TailClearance - TailMargin - Air.PathAngle : null,
            Urgency = FlareLaw.Urgency,
        };
        return Aircraft.Follow(path) with { Wheels = new WheelDemand(0, 0, Brakes: false), LocksStaging = true };
    }

    private static double SinkToThreshold(double height, bool isDiving) =>
        isDiving ? FlareLaw.CaptureSink(height - GlidersThresholdHeight) : height - ThresholdHeight;

    private void LowerGear()
    {
        isGearDown = true;
        Aircraft.Vessel.MoveLegs(down: true);
    }

    private double SpeedWanted()
    {
        // It slows down in the first half of the straight.
        var share = Scalar.Clamp(2 * Distance / Plan.Straight - 1, 0, 1);
        return Envelope.ApproachSpeed * Scalar.Lerp(1, Inbound.PatternSpeed, share);
    }

    /// <summary>m/s. Below the slope it flies level until that comes down to it.</summary>
    private double SinkToSlope(bool isDiving)
    {
        var closing = Air.Speed * Math.Max(0, Air.Track.Dot(Plan.Strip.Locate(State).Direction));
        var wanted = closing * Plan.Gradient + FlareLaw.CaptureSink(AboveSlope);
        var steepest = isDiving ? glide.Gradient : Plan.Gradient + CaptureGradient;
        return Scalar.Clamp(wanted, 0, Air.Speed * Math.Sin(Math.Atan(steepest)));
    }

    /// <summary>Null while it may go on.</summary>
    private string? Unsteadiness()
    {
        var fix = Plan.Strip.Locate(State);
        if (fix.Along > TouchdownZone * Plan.Strip.Length + Plan.Aim) return "it floated too far";
        if (Distance > GateTime * Air.Speed || Distance < 0) return null;
        if (Math.Abs(fix.Aside) > MostAside) return "it was off the line";
        if (AboveSlope > MostAbove) return "it was too high";
        return Air.Speed > MostSpeed * Envelope.ApproachSpeed ? "it was too fast" : null;
    }
}
