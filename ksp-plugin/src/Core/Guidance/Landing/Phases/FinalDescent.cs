using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing.Phases;

/// <summary>The last stretch: the <see cref="SinkLaw"/> down, and the <see cref="DriftLaw"/> onto the site.</summary>
/// <param name="siteBraking">m/s² with which it may close on the site; null to land where it is.</param>
public sealed class FinalDescent(Lander lander, double? siteBraking) : RocketPhase(lander.Rocket)
{
    // Metres from the site that count as on it: on safe ground, and on any.
    private const double NearEnough = 15, OnSite = 3;

    // Seconds near the ground after which it gives up the site, and then the drift too. It never hovers for good.
    private const double SitePatience = 30, DriftPatience = 60;

    private readonly VerticalObserver observer = new(lander.Body.Atmosphere is not null);
    private bool seeksSite = siteBraking is not null;
    private double? lowSince;

    public override string Name => "final_descent";

    public override double TimeRemaining =>
        2 * State.HeightAboveGround / (SinkProfile.UsualContact + Math.Max(0, -State.VerticalSpeed));

    private double SecondsLow => State.Ut - (lowSince ?? State.Ut);

    /// <summary>Breaks off a fall, to fly to better ground.</summary>
    public static FinalDescent DivertTo(Vec3 place, Lander lander, Fall fall)
    {
        lander.Site = place;
        fall.Parachutes.CutAll();
        return new FinalDescent(lander, HazardAvoidance.Braking * lander.Body.SurfaceGravity);
    }

    public override Phase Next() => State.IsOnGround ? new Touchdown(lander) : this;

    public override Demand Fly()
    {
        var motion = Rocket.Motion;
        var drift = motion.SurfaceVelocity.Across(motion.Up);
        lander.Contact = (-motion.Climb, drift.Length);
        lander.LowerLegs();
        var thrustUp = lander.Thrust.Dot(motion.Up);
        observer.Update(motion.Climb, thrustUp, motion.NetGravity, State.TerrainAltitude, State.StepLength);
        if (State.HeightAboveGround < LowGate.Margin) lowSince ??= State.Ut;

        var (level, settlingTime) = SteerLevel(motion, drift);
        var hover = new HoverThrust(Rocket.Propulsion.Acceleration, motion.NetGravity);
        var wanted = hover.Upward(Vertical(motion, drift.Length, settlingTime), level.Length, observer.Lift);
        var upward = Math.Min(wanted, ThrustLimit.Hardest(hover.Full, lander.Body.SurfaceGravity));

        var direction = hover.Direction(motion.Up, upward, level, State.HeightAboveGround);
        var tiltCosine = (State.Attitude * Rocket.Propulsion.ThrustAxis).Dot(motion.Up);
        var isLeftToParachutes = lander.Schedule.IsEmpty && lander.Layout.HasParachutes;
        var throttle = isLeftToParachutes ? 0 : hover.Throttle(upward, tiltCosine);
        return new Demand(direction, throttle) { JettisonTo = lander.Layout.Stage };
    }

    /// <summary>The horizontal m/s², and the seconds until drift and range are gone. It may give up the site.</summary>
    private (Vec3 Acceleration, double Time) SteerLevel(in StateVector motion, Vec3 drift)
    {
        var law = new DriftLaw(siteBraking ?? motion.Gravity, lander.Agility);
        var command = law.Stop(drift);
        var time = command.SettlingTime;
        if (seeksSite)
        {
            var site = lander.ApproachFrom(motion, State.Ut);
            command = law.CloseOn(drift, site.Toward, site.Range);
            seeksSite = !WillDo(law.RestingOffset(drift), site) && SecondsLow < SitePatience;
            time = command.SettlingTime + (seeksSite ? command.CatchUpTime : 0);
        }
        return (command.Acceleration, time);
    }

    /// <summary>Whether the ground at an offset from the vessel is as good as the site.</summary>
    private bool WillDo(Vec3 offset, in SiteApproach site)
    {
        // While it is fast, where it will stop is a guess: a lander that is slow to come upright stops well short.
        if (offset.Length > NearEnough) return false;
        var miss = (site.Toward * site.Range - offset).Length;
        if (miss > NearEnough) return false;
        if (miss <= OnSite) return true;
        return lander.Terrain.Slope(lander.Terrain.Under(State.Position + offset, State.Ut)) <= lander.Layout.SafeSlope;
    }

    /// <summary>The net m/s² upward.</summary>
    private double Vertical(in StateVector motion, double drift, double settlingTime)
    {
        var profile = SinkProfile.For(Rocket.Propulsion.Acceleration, motion.NetGravity)
            .Softened(TipOver.Steadiness(lander.Layout.TippingSlope));
        var law = new SinkLaw(profile, State.HeightAboveGround, motion.Climb, drift);
        var sink = settlingTime > 0 && SecondsLow < DriftPatience
            ? law.SinkWhileDrifting(settlingTime, observer.GroundRise)
            : profile.SinkAt(State.HeightAboveGround);
        // In a g as weak as Gilly's, even the drift law's rate would bounce it.
        return law.Acceleration(sink, leastGain: Math.Min(lander.Agility, motion.NetGravity));
    }
}
