using KspMcp.Core.Aero.Entry;
using KspMcp.Core.Guidance.Aerobraking.Laws;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aerobraking;

/// <summary>
/// Chooses each next pass or burn from the orbit that the vessel is really on, so that it can be begun at any moment.
/// What the air cannot safely take off, the engines do.
/// </summary>
/// <param name="target">Metres from the centre to the circle that it is to end in.</param>
/// <param name="then">What follows, where that circle is only a step on the way.</param>
public sealed class PassSequence(Rocket rocket, double target, Func<Phase?>? then)
{
    /// <summary>m/s without which it could not leave the air for good.</summary>
    public const double LeastDeltaV = 5;

    // Metres above the planned periapsis within which no burn is made.
    private const double NearEnough = 200;

    // Seconds of planning, and of a burn that aims a pass.
    private const double PlanningTime = 10, AimingTime = 30;

    // Times the radius of the top of the air.
    private const double FarOut = 3;

    private int passesFlown;

    public Rocket Rocket => rocket;
    public BrakingRules Rules { get; } = BrakingRules.For(rocket.Host.Universe.Bodies, rocket.State.Body, target);
    public AirDoubt Doubt { get; private set; } = AirDoubt.Unmeasured;

    private VesselState State => rocket.State;
    private Conic Orbit => State.Orbit;
    private double LeadTime => rocket.LeadTime + PlanningTime;

    public Phase? Next()
    {
        var isInAir = Orbit.Position.Length < Rules.Top;
        var isDone = !isInAir && Orbit.Periapsis > Rules.Top && Orbit.Apoapsis <= Rules.Floor;
        return isDone ? Circularize() : new PlanningPhase(rocket, "planning_pass", Plan());
    }

    /// <summary>Learns from a pass that is over, and goes on.</summary>
    /// <param name="dragScale">The drag that was felt, over the estimate; null if there was too little to tell.</param>
    /// <param name="heatRatio">The heat that the game showed, over that which was forecast.</param>
    public Phase? After(double? dragScale, double heatRatio)
    {
        passesFlown++;
        if (dragScale is { } scale) Doubt = Doubt.WithDrag(scale);
        Doubt = Doubt with { HeatLimit = Math.Min(Doubt.HeatLimit, AirDoubt.Unmeasured.HeatLimit / heatRatio) };
        return Next();
    }

    private IEnumerable<Phase?> Plan()
    {
        var air = new AirTable(State.Body, BrakingRules.LatitudeOfPass(Orbit));
        var craft = rocket.Propulsion.Craft;
        var shapes = BrakingRules.ShapesOf(craft, craft.Parts().ToDictionary(part => part, part => part.Mass));
        if (PlaceToAim() is not { } at)
        {
            yield return AsItComes(shapes, air);
            yield break;
        }
        Pass? pass = null;
        foreach (var best in new Corridor(shapes, air, Rules.Floor, Doubt).Search(at))
        {
            pass = best;
            yield return null;
        }
        if (Rules.IsCaptured(at))
        {
            var dips = pass is not null && Rules.IsWorthIt(pass, at, passesFlown);
            yield return dips ? AimFor(pass!, at, air) : new Handover(rocket, Circularize);
        }
        else
        {
            var dips = pass is not null && Rules.HelpsCapture(pass, at, rocket.Propulsion.Acceleration);
            yield return dips ? AimFor(pass!, at, air) : CaptureAboveAir(at);
        }
    }

    /// <summary>The orbit where its periapsis is best moved. Null where it is too late for that.</summary>
    private Conic? PlaceToAim()
    {
        var orbit = Orbit;
        if (orbit.Position.Length < Rules.Top) return null;
        var soonest = orbit.Epoch + LeadTime;
        var isClear = orbit.Periapsis > Rules.Top;
        // Far out, as on the way from a moon, it is too late to lower the apoapsis and best to come round.
        var comesRound = orbit.Apoapsis < State.Body.SphereOfInfluence && orbit.Position.Length > FarOut * Rules.Top;
        if ((Rules.IsCaptured(orbit) || comesRound) && (IsLasting(orbit) || State.VerticalSpeed > 0))
        {
            var apoapsisUt = orbit.Epoch + orbit.TimeToApoapsis;
            if (apoapsisUt < soonest && isClear) apoapsisUt += orbit.Period;
            return orbit.At(Math.Max(soonest, apoapsisUt));
        }
        if (State.VerticalSpeed > 0) return null;
        var timeLeft = isClear ? orbit.TimeToPeriapsis : orbit.TimeToRadius(Rules.Top, rising: false);
        return timeLeft > 2 * LeadTime + AimingTime ? orbit.At(soonest) : null;
    }

    private bool IsLasting(Conic orbit) => orbit.Periapsis > Rules.Top && Rules.IsCaptured(orbit);

    /// <summary>Flies the pass that it is on: with the end first that leads already, or that bears it better.</summary>
    private Phase AsItComes(List<EntryShape> shapes, AirTable air)
    {
        var isPast = State.VerticalSpeed > 0 && Orbit.Position.Length > Rules.Top;
        if (!isPast && Orbit.Periapsis > Rules.Top) return BurnAtPeriapsis();
        if (isPast && Orbit.Position.Length >= Rules.Ceiling)
            throw new GuidanceFailure(
                FailureCause.Unreachable,
                $"The vessel is leaving {State.Body.Name}, and too far out to be brought back to its air.",
                "Plan a capture with ksp_flight_plan_maneuver.");
        if (isPast) return new AirPass(this, shapes[0], air, forecastHeat: null);

        double Strain(EntryShape shape)
        {
            var flight = new AirPasses(shape, air, Doubt.UsualDrag);
            flight.Fly(Orbit);
            return Math.Max(flight.Hottest.Heat, flight.PeakPressure > shape.SteadyPressure ? 1 : 0);
        }

        var isHeld = State.DynamicPressure > ThinAir.MostPressure;
        var isNoseFirst = isHeld ? State.Nose.Dot(State.SurfaceVelocity) > 0 : Strain(shapes[1]) < Strain(shapes[0]);
        return new AirPass(this, shapes.First(shape => shape.IsNoseFirst == isNoseFirst), air, forecastHeat: null);
    }

    private Phase AimFor(Pass pass, Conic at, AirTable air)
    {
        Phase Fly() => new AirPass(this, pass.Shape, air, pass.Hottest.Heat);
        var above = at.Periapsis - pass.Entry.Periapsis;
        return above is >= 0 and < NearEnough ? Fly() : Aim(at, pass.Entry.Periapsis, Fly);
    }

    private Phase CaptureAboveAir(Conic at)
    {
        var periapsis = Rules.ClearOfAir(at).Periapsis;
        return periapsis == at.Periapsis ? BurnAtPeriapsis() : Aim(at, periapsis, BurnAtPeriapsis);
    }

    private Phase Aim(Conic at, double periapsis, Func<Phase> next)
    {
        var node = Node.Of(at, EntryTargeting.Aimed(at, periapsis).Velocity - at.Velocity);
        Vec3 ToGain() => EntryTargeting.Aimed(Orbit, periapsis).Velocity - State.Velocity;
        return new NodeBurn(rocket, node, BurnNames.For("aiming_burn"), next) { ToGain = ToGain }.First;
    }

    private Phase BurnAtPeriapsis()
    {
        var at = Orbit.At(Orbit.Epoch + Math.Max(0, Orbit.TimeToPeriapsis));
        var node = Node.Of(at, at.Velocity.Unit * -CaptureBurn.Impulse(at, Rules.Ceiling));
        return new NodeBurn(rocket, node, BurnNames.For("capture_burn"), Next).First;
    }

    private Phase? Circularize() => new OrbitChange(rocket, new TargetOrbit(State.Body, target, target), then).Next();

    /// <summary>Takes no time. A search cannot yield that the goal is met, so it yields this.</summary>
    private sealed class Handover(Rocket rocket, Func<Phase?> next) : RocketPhase(rocket)
    {
        public override string Name => "passes_complete";
        public override double TimeRemaining => 0;

        public override Phase? Next() => next();

        public override Demand Fly() => new(State.Nose, 0);
    }
}
