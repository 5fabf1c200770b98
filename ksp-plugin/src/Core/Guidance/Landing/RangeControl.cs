using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>Flies the <see cref="RangeTrim"/>, for a vessel that falls through air to a site.</summary>
public sealed class RangeControl(Lander lander, Fall fall)
{
    // Steps between predictions, which are costly: on a coast, and in a burn.
    private const int CoastInterval = 50, BurnInterval = 10;

    // The drag that a pinpoint landing reckons with, over that felt so far. It can burn off a surplus, but no lack.
    private const double DragInHand = 1.02;

    // A miss is burnt off once it is this share of the range to go, and so many metres: for a pinpoint, and otherwise.
    private const double FineShare = 0.004, FineMiss = 40, RoughShare = 0.002, RoughMiss = 500;

    // The burn ends when this share of that is left.
    private const double Settled = 0.25;

    // m/s by which the velocity is varied to learn the effect.
    private const double Probe = 3;

    // Radians from the vertical within which thrust against the fall no longer shortens it.
    private const double Steep = 15 * Scalar.Degree;

    // The most of the orbital speed, and of a lander's own Δv, that is spent on this.
    private const double MostOfSpeed = 0.1, MostOfFuel = 0.3;

    private double? budget;
    private Vec3 direction;
    private double toGain;
    private int stepsToPrediction;

    /// <summary>The drag is known, and the fall ends on the site; or nothing more can be done about that.</summary>
    public bool IsSettled { get; private set; }

    private VesselState State => lander.State;
    private AirGauge Gauge => fall.Gauge;
    private Vec3 Back => -State.SurfaceVelocity.Unit;
    private Vec3 Aside => State.Up.Cross(Back).Unit;

    private bool CanTrim => lander.Site is not null
        && budget > 0
        && lander.TrimDeltaV > 1
        && !fall.Parachutes.AreOut
        && Back.AngleTo(State.Up) > Steep;

    /// <summary>Call it once a step.</summary>
    /// <returns>Null while no burn is wanted.</returns>
    public Demand? Fly()
    {
        budget ??= Math.Min(
            MostOfSpeed * State.Velocity.Length, lander.TrimDeltaV * (lander.MustKeepFuel ? MostOfFuel : 1));
        var spent = lander.Thrust.Length * State.StepLength;
        budget -= spent;
        toGain -= spent;
        if (!CanTrim)
        {
            IsSettled = true;
            return null;
        }
        stepsToPrediction--;
        if (Gauge.IsSure && stepsToPrediction <= 0) Predict();
        if (toGain <= 0) return null;
        return new Demand(direction, BurnTaper.Throttle(toGain, lander.Rocket.Propulsion.Acceleration), true);
    }

    private void Predict()
    {
        var radius = lander.Body.Radius;
        var orbit = State.Orbit;
        // The day's warmth high up says little of the air below, so only a lander that goes on trimming heeds it.
        var scale = Gauge.DragScale * (lander.IsPinpoint ? DragInHand * Gauge.DensityRatio : 1);
        Vec3 EndAfter(Vec3 impulse) => fall.Predictor.From(orbit.After(impulse), scale).Place * radius;

        var end = EndAfter(Vec3.Zero);
        var miss = lander.Site!.Value * radius - end;
        var least = LeastMiss(end.AngleTo(lander.PlaceBelow) * radius) * (toGain > 0 ? Settled : 1);
        Vec3 Effect(Vec3 way) => (EndAfter(way * Probe) - end) / Probe;
        var trim = miss.Length > least
            ? new RangeTrim(Effect(Back), Effect(Aside)).Solve(miss, State.DynamicPressure)
            : default;

        IsSettled = trim.Gain <= least;
        toGain = IsSettled ? 0 : trim.DeltaV;
        direction = Back * Math.Cos(trim.Angle) + Aside * Math.Sin(trim.Angle);
        stepsToPrediction = IsSettled ? CoastInterval : BurnInterval;
    }

    private double LeastMiss(double rangeToGo) =>
        lander.IsPinpoint ? Math.Max(FineMiss, FineShare * rangeToGo) : Math.Max(RoughMiss, RoughShare * rangeToGo);
}
