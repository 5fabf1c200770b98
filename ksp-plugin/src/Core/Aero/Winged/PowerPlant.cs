using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Aero.Winged;

/// <summary>The engines that an aircraft cruises on, with its intakes. It flies nose first.</summary>
public sealed class PowerPlant
{
    private readonly List<Motor> motors;
    private readonly List<(IntakeInfo Info, double Facing)> intakes = [];

    /// <summary>Its jets, unless only rockets are lit; with none, the rockets that are lit or will be first.</summary>
    public PowerPlant(Craft craft, int stage)
    {
        var parts = craft.Parts();
        var nose = craft.ControlRotation() * Vec3.UnitY;
        var network = new FuelNetwork(craft, stage);
        Engines = Chosen(parts.FindAll(part => part.Engine is { ThrottleLocked: false } && part.ThrustLimit > 0));
        var feeds = Engines.ToDictionary(part => part, part => network.FeedFor(part, part.Engine!));
        motors = [.. Engines.Where(part => feeds[part].HasFuel).Select(part => Motor.Of(part, nose))];
        var lines = feeds.Values.SelectMany(feed => feed.LinesWithMass).ToList();
        Fuels = [.. lines.Select(line => line.Resource.Name).Distinct()];
        var tanks = lines.SelectMany(line => line.Supply.Tanks).Distinct().Where(tank => !tank.Locked);
        Fuel = tanks.Sum(tank => tank.Amount * tank.Resource.Density);
        foreach (var part in Exposure.Exposed(parts))
        {
            if (part.Info.Module<IntakeInfo>() is { } info) intakes.Add((info, (part.Rotation * Vec3.UnitY).Dot(nose)));
        }
    }

    public List<CraftPart> Engines { get; }

    /// <summary>Tonnes that those can reach, of these resources.</summary>
    public double Fuel { get; }

    public IReadOnlyList<string> Fuels { get; }
    public bool HasJets => Engines.Exists(IsJet);
    public bool HasIntakes => intakes.Count > 0;

    /// <summary>Per second, of the slowest; null if all answer at once.</summary>
    public double? SpoolUpSpeed => Engines.Min(part => part.Engine!.SpoolUpSpeed);

    /// <summary>The share of full throttle that the intakes have air for.</summary>
    public double AirShare(in LocalAir air, double speed)
    {
        var mach = speed / air.SoundSpeed;
        var wanted = 0.0;
        foreach (var motor in motors) wanted += motor.Flow(air, mach) * motor.AirPerFuel;
        if (wanted <= 0) return 1;
        var supply = 0.0;
        foreach (var (info, facing) in intakes) supply += info.Flow(air.Pressure, air.Density, mach, facing * speed);
        return air.HasOxygen ? Math.Min(1, supply / wanted) : 0;
    }

    /// <returns>kN forward at the most that the air allows, and the tonnes a second that this takes.</returns>
    public (double Thrust, double Flow) FullPower(in LocalAir air, double speed)
    {
        var share = AirShare(air, speed);
        double thrust = 0, flow = 0;
        foreach (var motor in motors)
        {
            var own = share * motor.Flow(air, speed / air.SoundSpeed);
            flow += own;
            thrust += own * motor.Part.Engine!.ExhaustSpeed(air.Pressure) * motor.Forward;
        }
        return (thrust, flow);
    }

    private static bool IsJet(CraftPart part) => part.Engine!.BreathesAir;

    private static List<CraftPart> Chosen(List<CraftPart> engines)
    {
        var lit = engines.FindAll(part => part.EngineLit);
        if (lit.Count > 0 && !lit.Exists(IsJet)) return lit;
        if (engines.Exists(IsJet)) return engines.FindAll(IsJet);
        return engines.FindAll(part => part.Stage == engines.Max(other => other.Stage));
    }

    /// <param name="Forward">The share of its thrust that is along the nose.</param>
    private sealed record Motor(CraftPart Part, double RatedFlow, double AirPerFuel, double Forward)
    {
        public static Motor Of(CraftPart part, Vec3 nose)
        {
            var pushes = part.NozzlesOf(part.Engine!).Select(nozzle => (part.Rotation * nozzle.Direction).Dot(nose));
            return new Motor(
                part, FullThrottle.Flow(part), Jet.AirPerFuel(part.Engine!), pushes.DefaultIfEmpty().Average());
        }

        public double Flow(in LocalAir air, double mach) =>
            RatedFlow * (AirPerFuel > 0 ? Jet.FlowMultiplier(Part, air.Density, mach) : 1);
    }
}
