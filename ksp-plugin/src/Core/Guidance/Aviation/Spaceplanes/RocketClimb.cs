using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Guidance.Ascent;
using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Guidance.Aviation.Phases;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation.Spaceplanes;

/// <summary>Lights its rockets and pulls up by a <see cref="PullUpLaw"/>, until the air is thin.</summary>
public sealed class RocketClimb(Aircraft aircraft, SpaceplaneGoal goal, AirColumn sky) : AircraftPhase(aircraft)
{
    // Seconds in which its rockets must give thrust.
    private const double IgnitionTimeout = 10;

    // Radians of bank for each that it is off its course, and the most.
    private const double BankGain = 6, MostBank = 35 * Scalar.Degree;

    // The share of its limit from which the hottest part makes it climb more steeply, up to these radians.
    private const double TooHot = 0.85, CoolingClimb = 25 * Scalar.Degree;

    // The share at which its throttle is down to this, so that it gains height and no speed.
    private const double Scorching = 0.93, LeastThrottle = 0.3;

    private readonly EngineChoice engines = new(aircraft);
    private readonly AscentCourse course = goal.Orbit.CourseFrom(goal.Motion);
    private double poweredAt = aircraft.State.Ut;
    private PullUpLaw? law;

    public override string Name => "rocket_climb";
    public override double TimeRemaining => Aircraft.Propulsion.TimeFor(course.ToGain(goal.Motion).Length);

    private bool HasRockets => Aircraft.Propulsion.Stages.FirstOrDefault()?.Burns.Count > 0;
    private double Wind => State.Body.SurfaceVelocityAt(State.Position).Dot(Air.Track);

    public override Phase? Next()
    {
        RequireAirborne();
        law ??= Begin();
        var isThin = State.DynamicPressure < PullUpLaw.ThinAir && State.Altitude > PullUpLaw.ThinAirShare * sky.Depth;
        if (Aircraft.Plant.HasJets && HasRockets && (isThin || HaveJetsFaded())) engines.ShutDownJets();
        RequireRockets();
        return isThin && HasRockets ? goal.LeaveWings() : this;
    }

    public override Demand Fly()
    {
        var motion = goal.Motion;
        var toGain = Apsides.DeltaVToApoapsis(motion, course.Radius);
        if (State.Hottest?.Fraction > TooHot && Air.PathAngle < CoolingClimb)
        {
            Aircraft.Limit = "heat";
            law!.Steepen(Air.PathAngle);
        }
        var wanted = law!.Angle(Envelope.Level, Air.Air, Air.Speed, Air.PathAngle, Air.Push.Length, Air.NetGravity);
        var most = Math.Min(Envelope.MostAngle, course.Limits.MaxAngleOfAttack ?? Math.PI);
        var tapered = BurnTaper.Throttle(Math.Max(0, toGain), Aircraft.Propulsion.Acceleration);
        // With its apoapsis up it only coasts, along the airflow.
        var angle = tapered * Math.Min(wanted, most);
        var cooled = Scalar.Clamp((Scorching - State.Hottest?.Fraction ?? 1) / (Scorching - TooHot), LeastThrottle, 1);
        var throttle = Math.Min(Math.Min(tapered, cooled), course.Limits.Throttle(State.DynamicPressure));
        var turn = Aircraft.TurnTo(goal.CourseFor(course.Track(motion)));
        var bank = Scalar.Clamp(BankGain * turn, -MostBank, MostBank);
        return Aircraft.OnWings(angle, bank, HasRockets ? throttle : 1) with { JettisonTo = StageToLight() };
    }

    private PullUpLaw Begin()
    {
        var jets = ClosedCycle.JetsKept(Aircraft.Plant);
        var burns = ClosedCycle.Burns(Aircraft.Vessel.Describe(), State.Stage, sky.At(0).Pressure);
        if (burns.Count == 0) throw Unpowered(FailureCause.OutOfFuel, "Its rockets have no fuel");
        engines.UseRockets();
        var prediction = new PullUpPrediction(sky, Envelope.Level, burns, course.Radius)
        {
            Jets = jets,
            Wind = Wind,
            FrailestLimit = Aircraft.Shape.Frailest.Info.MaxTemperature,
        };
        return new PullUpLaw(prediction.Best(State.Altitude, Air.Speed, Air.PathAngle).Shape);
    }

    /// <summary>The next one that has rockets, while none burn.</summary>
    private int? StageToLight() =>
        HasRockets ? null : Aircraft.Propulsion.Stages.FirstOrDefault(each => each.Burns.Count > 0)?.Stage;

    private bool HaveJetsFaded() => Aircraft.Plant.AirShare(Air.Air, Air.Speed) < 1
        || Aircraft.Plant.FullPower(Air.Air, Air.Speed).Thrust
            < PullUpPrediction.LeastJetThrust * State.Mass * Air.Air.Gravity;

    private void RequireRockets()
    {
        if (HasRockets) poweredAt = State.Ut;
        if (State.Ut - poweredAt <= IgnitionTimeout) return;
        var burns = ClosedCycle.Burns(Aircraft.Vessel.Describe(), State.Stage, seaLevel: 0);
        var isDry = burns.Sum(burn => burn.DeltaVVacuum) < 1;
        throw isDry
            ? Unpowered(FailureCause.OutOfFuel, "Its rockets are out of fuel")
            : Unpowered(FailureCause.NoThrust, "Its rockets could not be lit");
    }

    private GuidanceFailure Unpowered(FailureCause cause, string why) => new(
        cause,
        Invariant($"{why}, at {State.Altitude:F0} m and {Air.Speed:F0} m/s."),
        "It can still glide: land it now, with the step land. Then check its staging, and add fuel and oxidizer.");
}
