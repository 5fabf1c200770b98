using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Guidance.Aviation.Phases;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Shuttles;

/// <summary>
/// Slows down with its nose as high as it can hold it. It banks by as much as makes its way end at the target, and to
/// the side that the target lies on.
/// </summary>
public sealed class WingedEntry(Homecoming way) : AircraftPhase(way.Arrival.Aircraft)
{
    // Radians: the change of bank by which its effect is found, and the most change at a time.
    private const double Probe = 8 * Scalar.Degree, MostChange = 4 * Scalar.Degree;

    // Radians off its way at which the target makes it bank the other way; and a second, at which it rolls.
    private const double Corridor = 7 * Scalar.Degree, RollRate = 8 * Scalar.Degree;

    // However short it is, it banks this many times as far as it is off its way, up to these radians.
    private const double TurningGain = 3, TurningBank = 45 * Scalar.Degree;

    // Seconds for which a bank is kept.
    private const double PlanLife = 1;

    // Pa: from which its lift is worth steering, and can be measured; and between which it levels its wings.
    private const double SteeringPressure = 100, MeasuredPressure = 2000, HighPressure = 25_000, MostPressure = 40_000;

    // Shares of its limit between which the hottest part makes it level its wings.
    private const double Hot = 0.8, Scorching = 0.92;

    // Metres that its fuel must last, for an approach under power and for another if that goes wrong.
    private const double PoweredRange = 150_000;

    private readonly EntryPredictor predictor = way.Glider().Predictor;
    private double plannedAt = double.NegativeInfinity, planned = Homecoming.PlannedBank, bank, timeLeft;
    private int side = 1;
    private Vec3 course;

    public override string Name => "entry";
    public override double TimeRemaining => timeLeft;

    public override Phase Next()
    {
        RequireAirborne();
        if (State.Mach < EntryPredictor.LastMach && State.DynamicPressure > MeasuredPressure) return End();
        if (State.Ut - plannedAt >= PlanLife) Replan();
        return this;
    }

    public override Demand Fly()
    {
        var turn = Aircraft.TurnTo(course);
        if (Math.Abs(turn) > Corridor) side = Math.Sign(turn);
        var strain = Math.Max(
            (State.DynamicPressure - HighPressure) / (MostPressure - HighPressure),
            ((State.Hottest?.Fraction ?? 0) - Hot) / (Scorching - Hot));
        var bearable = EntryPredictor.MostBank * (1 - Scalar.Clamp(strain, 0, 1));
        var turning = Math.Min(TurningBank, TurningGain * Math.Abs(turn));
        var needed = Math.Max(EntryPredictor.BankAt(State.Mach, planned), turning);
        var wanted = State.DynamicPressure < SteeringPressure ? 0 : side * Math.Min(needed, bearable);
        bank += Scalar.Clamp(wanted - bank, -RollRate * State.StepLength, RollRate * State.StepLength);
        var angle = Aircraft.AngleFor(Laws.PathLaw.MostLoad * Scalar.StandardGravity);
        Aircraft.Limit = strain > 0 && bearable < needed ? "heat" : null;
        var usual = EntryPredictor.AngleAt(State.Mach, Envelope.MostAngle, Aircraft.Shape);
        return Aircraft.OnWings(Math.Min(angle, usual), bank, 0) with { Translation = Vec3.Zero };
    }

    /// <summary>With jets and the fuel for them it lands under power. Rockets would not last for that.</summary>
    private Phase End()
    {
        new EngineChoice(Aircraft).UseJets();
        var low = LocalAir.Of(State.Body, WireLimits.UsualFlightAltitude);
        var cruise = Envelope.Level.Band(Aircraft.Plant, low)?.Cruise;
        var range = cruise is { } speed ? Envelope.Level.Mileage(Aircraft.Plant, low, speed) * Aircraft.Plant.Fuel : 0;
        Aircraft.MustGlide = !Aircraft.Plant.HasJets || range < PoweredRange;
        return way.Then();
    }

    private void Replan()
    {
        plannedAt = State.Ut;
        predictor.SteadyTorque = State.SteadyTorque.X;
        if (State.DynamicPressure > MeasuredPressure)
        {
            var factor = Aircraft.Shape.Polar.DragFactor(Air.AngleOfAttack, State.Mach, State.AirDensity * Air.Speed);
            (predictor.LiftScale, predictor.DragScale) = (Air.LiftScale, Air.DragScale / factor);
        }
        (course, var distance) = way.WayIn.Now();
        // Once it is past the target, nothing is short enough.
        var wanted = course.Dot(Air.Track) > 0 ? distance : 0;
        var (flatter, steeper) = (Range(Math.Max(0, planned - Probe)), Range(planned + Probe));
        var perRadian = Math.Max(1, flatter - steeper) / (2 * Probe);
        var change = Scalar.Clamp(((flatter + steeper) / 2 - wanted) / perRadian, -MostChange, MostChange);
        planned = Scalar.Clamp(planned + change, 0, EntryPredictor.MostBank);
    }

    /// <summary>Metres over the ground.</summary>
    private double Range(double steadyBank)
    {
        var wind = way.WindAlong(State.Position, State.Velocity);
        if (predictor.Fly(State.Position, State.Velocity, wind, steadyBank) is not { } end)
            return Scalar.Turn * State.Body.Radius;
        timeLeft = end.Time;
        return (end.Arc - wind * end.Time) * State.Body.Radius;
    }
}
