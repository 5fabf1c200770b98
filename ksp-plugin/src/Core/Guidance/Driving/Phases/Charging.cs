using KspMcp.Core.Guidance.Driving.Laws;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Driving.Phases;

/// <summary>Waits on its brakes for charge, under warp. A probe that runs flat in the night wakes at dawn.</summary>
public sealed class Charging : RoverPhase
{
    private const double Full = 0.95;

    // The share of the way from its reserve to full with which it goes on, once no more is coming in.
    private const double WorthwhileShare = 0.3;

    // Solar days after which a battery that has not come up to that never will.
    private const double MostDays = 3;

    // The share of a day for which it warps at a time, in the dark.
    private const double WatchShare = 0.05;

    private readonly double day;
    private readonly double beganAt;

    public Charging(Rover rover) : base(rover)
    {
        day = Daylight.SolarDay(State.Body);
        beganAt = State.Ut;
        rover.ChargeStops++;
    }

    public override string Name => "charging";
    public override bool CanWait => true;
    public override double TimeRemaining => Wait + Rover.TimeRemaining;

    private Battery Battery => Rover.Battery;

    /// <summary>Seconds until it is full, or until it is worth looking again.</summary>
    private double Wait =>
        Battery.Rate > 0 ? Math.Min((1 - Battery.Level) / Battery.Rate, WatchShare * day) : WatchShare * day;

    public override Phase Next()
    {
        var worthwhile = Battery.Reserve + WorthwhileShare * (Full - Battery.Reserve);
        var isDone = Battery.Level > Full || (Battery.Level > worthwhile && Battery.Rate <= 0);
        if (isDone) return new Cruise(Rover);
        if (!Rover.Drivetrain.Recharges)
            throw OutOfCharge("nothing aboard makes more", "Give it solar panels or a generator.");
        if (Battery.Level < worthwhile && State.Ut > beganAt + MostDays * day)
            throw OutOfCharge("days of waiting have not filled it", "Give it more panels facing up, or a generator.");
        return this;
    }

    public override Demand Fly() => Rover.Stand(until: State.Ut + Wait);

    private GuidanceFailure OutOfCharge(string why, string hint) => new(
        FailureCause.OutOfCharge,
        Invariant($"Its battery has run down, {Rover.Miss:F0} m from the place, and {why}."),
        hint);
}
