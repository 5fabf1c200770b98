using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing.Phases;

/// <summary>Burns against the fall, just hard enough for the <see cref="StoppingHeight"/> to stay in the air.</summary>
public sealed class RetroBurn(Lander lander, Fall fall) : RocketPhase(lander.Rocket)
{
    // Below this throttle the air is doing the work, and the engines rest.
    private const double IdleThrottle = 0.2;

    // Per second. The throttle opens faster than it closes, since too little is the error that kills.
    private const double ClosingRate = 0.5, OpeningRate = 1;

    // Metres below which the final descent may take over, for a g of 1 m/s² or less; in more, that many times higher.
    private const double HandoverHeight = 100;

    // A miss is steered out by this times its metres over the square of the time to go, with no more lean than this.
    private const double SteeringGain = 6, MostLean = 20 * Scalar.Degree;

    private double throttle = StoppingHeight.PlannedThrottle;

    public override string Name => "braking_burn";
    public override double TimeRemaining => Rocket.Propulsion.TimeFor(State.SurfaceVelocity.Length);

    /// <summary>It is low, and as slow as either the final descent's profile or its drift law can take.</summary>
    private bool IsAtHandover
    {
        get
        {
            var gravity = State.Body.SurfaceGravity;
            var height = State.HeightAboveGround;
            var deceleration = SinkProfile.For(Rocket.Propulsion.Acceleration, gravity).Deceleration;
            var mostSpeed = Math.Max(Math.Sqrt(2 * deceleration * height), gravity / lander.Agility);
            return height < HandoverHeight * Math.Max(1, gravity) && State.SurfaceVelocity.Length < mostSpeed;
        }
    }

    public override Phase Next()
    {
        if (State.IsOnGround) return new Touchdown(lander);
        fall.Hazards.Update();
        if (fall.Hazards.Divert is { } place) return FinalDescent.DivertTo(place, lander, fall);
        if (IsAtHandover) return new FinalDescent(lander, siteBraking: null);
        var isLeftToParachutes = lander.Schedule.IsEmpty && lander.Layout.HasParachutes;
        var rests = throttle < IdleThrottle || State.VerticalSpeed > 0 || isLeftToParachutes;
        return rests ? new FreeFall(lander, fall) : this;
    }

    public override Demand Fly()
    {
        fall.Update();
        var rate = fall.CanStopAt(throttle) ? -ClosingRate : OpeningRate;
        throttle = Math.Min(1, throttle + rate * State.StepLength);

        // Once all of the planned thrust is too little, it gives all that it has.
        var full = Rocket.Propulsion.Acceleration;
        var planned = ThrustLimit.Planned(full, lander.Body.SurfaceGravity);
        var opening = full > 0 && throttle < 1 ? throttle * planned / full : 1;
        return new Demand(Direction(opening * full), opening) { JettisonTo = lander.JettisonTo };
    }

    /// <summary>Against the fall, leaning towards a place that is to be hit.</summary>
    /// <param name="thrust">m/s².</param>
    private Vec3 Direction(double thrust)
    {
        var back = -State.SurfaceVelocity.Unit;
        if (!lander.IsPinpoint || thrust <= 0) return back;
        var toGround = 2 * State.HeightAboveGround / Math.Max(1, -State.VerticalSpeed);
        var timeToGo = Math.Max(1 / lander.Agility, Math.Min(toGround, State.SurfaceVelocity.Length / thrust));
        // On a shallow path it is a lean upward that carries it further.
        var miss = Quat.FromTo(State.Up, back) * fall.MissOfStop(throttle);
        return back.TurnedTowards(back * thrust + miss * (SteeringGain / (timeToGo * timeToGo)), MostLean);
    }
}
