using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Comms;

/// <summary>
/// The links that there will be, if every relay coasts on or stays where it stands. It uses only what the tracking
/// station shows. Making one walks the parts of every vessel.
/// </summary>
public sealed class LinkForecast
{
    /// <summary>Seconds over which a link is looked for: two of Kerbin's days.</summary>
    public const double Horizon = 43_200;

    // Seconds between the first looks of a search. Each is then this share further off than the last.
    private const double FirstStride = 10, Growth = 0.02;

    private readonly IUniverse universe;
    private readonly CommRules rules;
    private readonly List<Relay> relays = [];

    public LinkForecast(IHost host)
    {
        universe = host.Universe;
        rules = host.Rules.Comms;
        foreach (var vessel in host.Fleet.List().Where(each => !each.IsDebris))
        {
            var power = Antennas.PowerOf(host.Fleet.Describe(vessel.Id).Craft.Parts());
            Powers[vessel.Id] = power;
            if (power.Relay > 0) relays.Add(new Relay(vessel.Id, power.Relay, PathOf(vessel)));
        }
    }

    /// <summary>Of every vessel but debris, by its id.</summary>
    public Dictionary<string, AntennaPower> Powers { get; } = [];

    /// <summary>The path of what stands there on a body at that time.</summary>
    public static Func<double, (Body, Vec3)> Standing(Body body, Vec3 position, double since) =>
        ut => (body, Quat.AxisAngle(Vec3.UnitZ, body.RotationRate * (ut - since)) * position);

    /// <summary>It does not follow a vessel out of its sphere.</summary>
    public static Func<double, (Body, Vec3)> Coasting(Body body, Conic orbit) => ut => (body, orbit.At(ut).Position);

    /// <summary>The first time, from one towards another, at which something holds; null if there is none.</summary>
    public static double? First(double from, double to, Predicate<double> holds)
    {
        var span = Math.Min(Math.Abs(to - from), Horizon);
        for (var off = 0.0; off <= span; off += Math.Max(FirstStride, Growth * off))
        {
            var ut = from + Math.Sign(to - from) * off;
            if (holds(ut)) return ut;
        }
        return null;
    }

    public Network At(double ut) => new(universe, rules, relays, ut);

    /// <summary>0 with no link.</summary>
    public double Strength((Body Body, Vec3 Position) place, double ut, double power, string? ownId = null) =>
        At(ut).RouteFrom(place.Body, place.Position, power, ownId)?.Strength ?? 0;

    private static Func<double, (Body, Vec3)> PathOf(VesselSummary vessel) =>
        vessel.Situation is Situation.Prelaunch or Situation.Landed or Situation.Splashed
            ? Standing(vessel.Body, vessel.Orbit.Position, vessel.Orbit.Epoch)
            : Coasting(vessel.Body, vessel.Orbit);
}
