using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>The angles and speeds that an aircraft keeps to, by the lift and control that it has shown.</summary>
public sealed class Envelope
{
    // No approach is flown faster than this, however thin the air is now.
    private const double SlowMach = 0.4;

    // Its slowest speed on its way, over that at its most angle for cruising.
    private const double EnRouteMargin = 1.15;

    // Seconds. In a climb it must be fast enough for the thinner air that it will be in by then.
    private const double ClimbAhead = 15;

    // Per second: how fast an upset may grow by itself. And times its slowest speed, which it may fly in any case.
    private const double MostDivergence = 10, LeastSteady = 1.7;

    public Envelope(
        AircraftShape shape, PowerPlant plant, AirData data, AirAttitudeController steering, VesselState state)
    {
        var (air, pitch) = (data.Air, steering.Pitch);
        Level = new LevelFlight(shape.Polar, state.Mass, data.LiftScale, data.DragScale);
        var wheels = state.DynamicPressure > 0 ? state.SteadyTorque.X / state.DynamicPressure : 0;
        double HeldAt(double mach, double help) => shape.HeldAngle(
            mach, pitch.Strength * (shape.ElevatorAuthority(mach) + help), pitch.Shift * shape.Length);

        MostAngle = HeldAt(state.Mach, wheels);
        StallSpeed = Level.SpeedFor(air, MostAngle);
        var slowMach = Math.Min(SlowMach, Level.SpeedFor(air, shape.ApproachAngle) / air.SoundSpeed);
        var slowAngle = HeldAt(slowMach, help: 0);
        ApproachAngle = shape.ApproachAngleWithin(slowAngle);
        Gliding = new GlideRange(state.Body, shape, Level, slowAngle);
        MostSpeed = air.SpeedAt(LevelFlight.MostPressure);
        ApproachSpeed = Math.Min(Level.SpeedFor(air, ApproachAngle), MostSpeed);
        CruiseAngle = Math.Min(LevelFlight.MostCruiseAngle, AircraftShape.ApproachShare * MostAngle);
        Band = Level.Band(plant, air, CruiseAngle);
        var ahead = LocalAir.Of(state.Body, state.Altitude + Math.Max(0, state.VerticalSpeed) * ClimbAhead);
        var slowest = Math.Max(Level.SpeedFor(air, CruiseAngle), Level.SpeedFor(ahead, CruiseAngle));
        LeastSpeed = Math.Min(EnRouteMargin * slowest, MostSpeed);
        var steadyPressure = MostDivergence * MostDivergence / Math.Max(0, steering.Divergence);
        SteadySpeed = Math.Max(LeastSteady * LeastSpeed, air.SpeedAt(steadyPressure));
    }

    public LevelFlight Level { get; }
    public GlideRange Gliding { get; }

    /// <summary>Radians of attack short of a stall, which its controls can hold and come back from.</summary>
    public double MostAngle { get; }

    public double ApproachAngle { get; }
    public double CruiseAngle { get; }

    /// <summary>m/s at which level flight takes that angle here. So for the next.</summary>
    public double StallSpeed { get; }

    public double ApproachSpeed { get; }
    public double LeastSpeed { get; }
    public double MostSpeed { get; }

    /// <summary>m/s above which an unstable airframe would run away faster than its controls can follow.</summary>
    public double SteadySpeed { get; }

    /// <summary>Null if its engines cannot hold it up here.</summary>
    public SpeedBand? Band { get; }
}
