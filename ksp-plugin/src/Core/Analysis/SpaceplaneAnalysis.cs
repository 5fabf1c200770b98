using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Analysis;

/// <summary>Flies a plane to a low orbit due east, by the laws that guidance will use.</summary>
public sealed class SpaceplaneAnalysis(Craft craft, int stage, AirColumn sky, AircraftShape shape, PowerPlant plant)
{
    // Metres from the top of the air to the orbit.
    private const double Clearance = 10_000;

    // Seconds at full power that a take-off and a turn onto its course take.
    private const double DepartureTime = 40;

    // Times its speed at the angle of a cruise, at which it starts.
    private const double FirstSpeed = 1.3;

    // The share of the Δv that is added for unkind air, and for a burn that takes time.
    private const double Losses = 0.08;

    /// <summary>Null if it has no rocket with fuel.</summary>
    public WingedClimb? Climb()
    {
        var seaLevel = sky.At(0).Pressure;
        if (ClosedCycle.Burns(craft, stage, seaLevel).Count == 0) return null;
        var level = shape.Trimmed;
        var (altitude, speed, fuel) = OnJets(level);
        var burns = ClosedCycle.Burns(After(fuel), stage, seaLevel);
        var radius = sky.Body.Radius + sky.Depth + Clearance;
        var rockets = new PullUpPrediction(sky, level, burns, radius)
        {
            Jets = ClosedCycle.JetsKept(plant),
            Wind = sky.Wind,
            FrailestLimit = shape.Frailest.Info.MaxTemperature,
        };
        var deltaV = burns.Count > 0 ? rockets.Best(altitude, speed).DeltaV : double.PositiveInfinity;
        return new WingedClimb
        {
            JetFuel = Math.Round(fuel, 3),
            JetSpeed = Math.Round(speed),
            JetAltitude = Math.Round(altitude),
            DeltaV = Scalar.IsFinite(deltaV) ? Math.Round((1 + Losses) * deltaV) : null,
            DeltaVAboard = Math.Round(burns.Sum(burn => burn.DeltaVVacuum)),
        };
    }

    /// <summary>Where its jets leave it, and the tonnes that they burn.</summary>
    private (double Altitude, double Speed, double Fuel) OnJets(LevelFlight level)
    {
        var air = sky.At(JetSchedule.Lowest);
        var first = Math.Min(air.SoundSpeed, FirstSpeed * level.SpeedFor(air, LevelFlight.MostCruiseAngle));
        if (!plant.HasJets) return (JetSchedule.Lowest, first, 0);
        var (altitude, speed, fuel) = new JetSchedule(sky, shape.Frailest).Run(level, plant, first, sky.Wind);
        return (altitude, speed, Math.Min(plant.Fuel, fuel + DepartureTime * plant.FullPower(air, first / 2).Flow));
    }

    /// <summary>Once each tank has given the same share of that much.</summary>
    private Craft After(double tonnes)
    {
        var copy = craft.Copy();
        var tanks = copy.Parts().SelectMany(part => part.Tanks)
            .Where(tank => !tank.Locked && plant.Fuels.Contains(tank.Resource.Name))
            .ToList();
        var held = tanks.Sum(tank => tank.Amount * tank.Resource.Density);
        foreach (var tank in tanks.Where(_ => tonnes > 0)) tank.Amount *= Math.Max(0, 1 - tonnes / held);
        return copy;
    }
}
