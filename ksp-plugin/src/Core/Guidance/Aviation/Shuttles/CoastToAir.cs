using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Shuttles;

/// <summary>Drops its tanks, lets them drift clear, and turns its belly to the air.</summary>
public sealed class CoastToAir(Homecoming way) : RocketPhase(way.Rocket)
{
    // Seconds for which it holds still after a tank has gone.
    private const double ClearingTime = 20;

    // Pa from which it is flown on its wings.
    private const double FirstPressure = 5;

    private readonly Quat attitude = way.Rocket.State.Attitude;
    private readonly int partsAtStart = way.Rocket.State.PartCount;
    private double droppedAt = double.NegativeInfinity;
    private double? airAt;

    public override string Name => "coast_to_entry";
    public override double TimeRemaining => Math.Max(0, airAt - State.Ut ?? 0);
    public override bool CanWait => true;

    private bool HasTanks => State.Stage > Math.Max(way.GliderStage, Rocket.Propulsion.Staging.LastStage);

    public override Phase Next()
    {
        if (HasTanks) droppedAt = State.Ut;
        if (HasTanks || State.DynamicPressure < FirstPressure) return this;
        way.IsOnWings = true;
        way.Arrival.Aircraft.MustGlide = true;
        way.Arrival.PartsDropped += partsAtStart - State.PartCount;
        way.Arrival.Aircraft.Sense();
        return new WingedEntry(way);
    }

    public override Demand Fly()
    {
        if (State.Ut - droppedAt < ClearingTime)
            return new Demand(attitude * Vec3.UnitZ, 0) { Axis = Vec3.UnitZ, JettisonTo = way.GliderStage };
        airAt ??= State.Ut + Forecast()?.TimeToAir ?? State.Ut;
        var awake = airAt - Rocket.LeadTime;
        const double angle = EntryPredictor.AngleShare * AircraftShape.MostAngle;
        return new Demand(State.SurfaceVelocity.Unit, 0, CoastUntil: awake > State.Ut ? awake : null)
        {
            Axis = new Vec3(0, Math.Sin(angle), Math.Cos(angle)),
            Roll = new RollTarget(Vec3.UnitY, -State.Up),
            LocksStaging = true,
        };
    }

    private EntryForecast? Forecast() => way.Glider().Predictor.Fly(
        State.Position, State.Velocity, way.WindAlong(State.Position, State.Velocity), Homecoming.PlannedBank);
}
