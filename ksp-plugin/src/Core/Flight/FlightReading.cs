using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Navigation;

namespace KspMcp.Core.Flight;

/// <summary>
/// The flight at one instant, as the main thread copies it for telemetry. Most are never asked for, so the angles and
/// the orbit are worked out on the thread of the client that asks.
/// </summary>
/// <param name="state">A copy, which nothing changes afterwards.</param>
internal sealed class FlightReading(VesselState state) : IWireRecord
{
    public required string VesselId { get; init; }
    public required string VesselName { get; init; }
    public required ResourceTotal[] Resources { get; init; }
    public required double? ChargeRate { get; init; }
    public required double DeltaVSpent { get; init; }
    public required double RequestedThrottle { get; init; }
    public required double ControlLease { get; init; }
    public required double WarpRate { get; init; }
    public required double? WarpToUt { get; init; }
    public required GuidanceState GuidanceState { get; init; }
    public required string? Phase { get; init; }
    public required KerbalState? Kerbal { get; init; }

    /// <summary>Radians; null unless guidance is flying.</summary>
    public required double? AttitudeError { get; init; }

    public static Dictionary<string, ResourceAmount> ByName(IEnumerable<ResourceTotal> totals)
    {
        var byName = new Dictionary<string, ResourceAmount>();
        foreach (var total in totals)
            byName[total.Name] = new ResourceAmount { Amount = total.Amount, Capacity = total.Capacity };
        return byName;
    }

    public void WriteTo(JsonObject json) => ToSection().WriteTo(json);

    public FlightSection ToSection()
    {
        var (latitude, longitude) = state.Body.CoordinatesOf(state.Position, state.Ut);
        var airflow = state.SurfaceVelocity;
        return new FlightSection
        {
            Ut = state.Ut,
            VesselId = VesselId,
            VesselName = VesselName,
            Body = state.Body.Name,
            Situation = state.Situation,
            Commandable = state.Commandable,
            Signal = LinkCommands.FiguresOf(state),
            Altitude = state.Altitude,
            TerrainAltitude = state.TerrainAltitude,
            HeightAgl = state.HeightAboveGround,
            Latitude = latitude,
            Longitude = longitude,
            Position = state.Position,
            Velocity = state.Velocity,
            OrbitalSpeed = state.Velocity.Length,
            SurfaceSpeed = airflow.Length,
            VerticalSpeed = state.VerticalSpeed,
            HorizontalSpeed = airflow.Across(state.Up).Length,
            Mass = state.Mass,
            Pitch = Navball.Pitch(state),
            Heading = Navball.Heading(state),
            Roll = Navball.Roll(state),
            AngleOfAttack = Navball.AngleOfAttack(state),
            DynamicPressure = state.DynamicPressure,
            AttitudeError = AttitudeError / Scalar.Degree,
            Stage = state.Stage,
            RequestedThrottle = RequestedThrottle,
            EngineSummary = Count(state.Engines),
            Resources = ByName(Resources),
            ChargeRate = ChargeRate,
            HottestPart = Hottest(state),
            DeltaVSpent = DeltaVSpent,
            Orbit = OrbitReport.Figures(state.Body, state.Orbit),
            WarpRate = WarpRate,
            WarpToUt = WarpToUt,
            ControlLeaseS = ControlLease,
            Guidance = new GuidanceBrief { State = GuidanceState, Phase = Phase },
            Eva = Kerbal is null ? null : Describe(Kerbal),
        };
    }

    private static KerbalStatus Describe(KerbalState kerbal) =>
        new() { Kerbal = kerbal.Name, Stance = kerbal.Stance, JetpackFuel = kerbal.Fuel, Flags = kerbal.Flags };

    private static EngineCounts Count(List<EngineState> engines) => new()
    {
        Count = engines.Count,
        Ignited = engines.Count(engine => engine.Ignited),
        FlamedOut = engines.Count(engine => engine.Flameout),
        Thrust = engines.Sum(engine => engine.Thrust),
    };

    private static HottestPart? Hottest(VesselState state) => state.Hottest is var (part, fraction)
        ? new HottestPart { PartId = part, Fraction = Math.Round(fraction, 3) }
        : null;
}
