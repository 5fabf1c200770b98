using KspMcp.Core.Aero.Entry;
using KspMcp.Core.Guidance.Aerobraking.Laws;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aerobraking;

/// <summary>
/// Down to the air and through it, end on and with the panels in. From the drag that it feels it predicts the orbit
/// that it will leave on. It burns if that would not be captured, or if there would be none.
/// </summary>
/// <param name="forecastHeat">The share of its limit that the hottest part was to reach; null if not known.</param>
public sealed class AirPass(PassSequence sequence, EntryShape shape, AirTable air, double? forecastHeat)
    : RocketPhase(sequence.Rocket)
{
    // Seconds before the air at which the solar panels come in.
    private const double StowingLead = 15;

    // Steps between predictions: on a coast, and in a burn.
    private const int CoastInterval = 50, BurnInterval = 5;

    // m/s that are left of a capture when it counts as made.
    private const double Captured = 0.1;

    // The share of a circular orbit's speed under which no burn could bring it out again.
    private const double Hopeless = 0.7;

    private readonly AirGauge gauge = new(sequence.Rocket.State, sequence.Rocket.Propulsion);
    private readonly Conic entry = AtTop(sequence.Rocket.State.Orbit, air);
    private double hottest, toCapture = double.PositiveInfinity;
    private bool isSinking;
    private int stepsToPrediction;

    public override string Name => "aerobraking";
    public override double TimeRemaining => Math.Max(0, entry.Epoch - State.Ut);

    private BrakingRules Rules => sequence.Rules;
    private bool IsInAir => State.Position.Length < air.Top;
    private bool IsClimbing => State.VerticalSpeed > 0;
    private bool MayTurn => State.DynamicPressure < ThinAir.MostPressure;
    private bool HasFuel => !Rocket.Propulsion.Schedule.IsEmpty;

    public override Phase? Next()
    {
        if (State.Velocity.Length < Hopeless * Math.Sqrt(State.Body.Mu / air.Top) && IsInAir)
            throw new GuidanceFailure(
                FailureCause.Unreachable,
                $"The air of {State.Body.Name} has caught the vessel, and it is coming down.",
                "Land it, with profile landing or reentry.");
        var isOver = State.Ut > entry.Epoch && !IsInAir && IsClimbing && toCapture <= Captured;
        if (!isOver) return this;
        return sequence.After(gauge.IsSure ? gauge.WholeScale : null, hottest / forecastHeat ?? 0);
    }

    public override Demand Fly()
    {
        if (State.Ut < entry.Epoch) return Approach();
        if (IsInAir) Rocket.Panels.Update(airAhead: true);
        gauge.Update();
        hottest = Math.Max(hottest, State.Hottest?.Fraction ?? 0);
        stepsToPrediction--;
        if (stepsToPrediction <= 0) Predict();

        // Thrust ahead and upward both saves speed and leaves the air sooner.
        if (isSinking && HasFuel) return new Demand(State.Velocity.Unit + State.Up, 1, AlignFirst: true);
        // Air too thin to resist a turn can still burn what the turn brings out from behind a shield.
        var mayBurn = IsClimbing && (!IsInAir || (HasFuel && !shape.IsNoseFirst));
        if (!mayBurn || toCapture <= Captured) return new Demand(EndOn(State.SurfaceVelocity), 0);
        var throttle = BurnTaper.Throttle(toCapture, Rocket.Propulsion.Acceleration);
        return new Demand(MayTurn ? -State.Velocity : -State.SurfaceVelocity, throttle, AlignFirst: true);
    }

    private static Conic AtTop(Conic orbit, AirTable air)
    {
        var wait = orbit.Position.Length > air.Top ? orbit.TimeToRadius(air.Top, rising: false) : 0;
        var isLeaving = orbit.Position.Dot(orbit.Velocity) > 0 && orbit.Apoapsis > air.Body.SphereOfInfluence;
        return Scalar.IsFinite(wait) && !isLeaving ? orbit.At(orbit.Epoch + wait) : orbit;
    }

    private Vec3 EndOn(Vec3 airflow) => shape.IsNoseFirst ? airflow : -airflow;

    private Demand Approach()
    {
        var stowingUt = entry.Epoch - StowingLead;
        if (State.Ut >= stowingUt) Rocket.Panels.Update(airAhead: true);
        return Rocket.CoastTo(stowingUt, EndOn(entry.Velocity - State.Body.SurfaceVelocityAt(entry.Position)));
    }

    private void Predict()
    {
        var scale = gauge.IsSure ? gauge.WholeScale : sequence.Doubt.UsualDrag;
        var orbit = State.Orbit;
        var exit = IsInAir ? new AirPasses(shape, air, scale) { FollowsHeat = false }.Fly(orbit) : orbit;
        isSinking = IsInAir && !(exit?.Apoapsis > (Rules.Top + Rules.Floor) / 2);
        toCapture = exit is { } leaving ? CaptureBurn.Impulse(leaving, Rules.Ceiling) : 0;
        stepsToPrediction = Rocket.Propulsion.IsThrusting ? BurnInterval : CoastInterval;
    }
}
