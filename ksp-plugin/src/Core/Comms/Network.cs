using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Comms;

/// <summary>A vessel that passes on signals.</summary>
/// <param name="PlaceAt">Its body and its position there, by time.</param>
public sealed record Relay(string Id, double Power, Func<double, (Body Body, Vec3 Position)> PlaceAt);

/// <summary>The way home from one place.</summary>
/// <param name="Strength">The product of its hops'.</param>
/// <param name="Relays">The ids of those that it passes, the nearest first.</param>
public sealed record Route(double Strength, IReadOnlyList<string> Relays, GroundStation Station);

/// <summary>
/// The ground stations and the relays at one instant, each with its strongest way home. Positions are from the star.
/// </summary>
public sealed class Network
{
    private readonly CommRules rules;
    private readonly Dictionary<Body, Vec3> centers = [];
    private readonly List<Terminal> linked = [];

    public Network(IUniverse universe, CommRules rules, IEnumerable<Relay> relays, double ut)
    {
        this.rules = rules;
        foreach (var body in universe.Bodies) Locate(body, ut);
        var home = universe.Home;
        foreach (var station in GroundStation.Under(rules))
        {
            var position = centers[home] + home.PositionOf(station.Latitude, station.Longitude, station.Altitude, ut);
            linked.Add(new Terminal(null, position, rules.StationPower) { Route = new Route(1, [], station) });
        }
        Join([.. relays.Select(relay => TerminalOf(relay, ut))]);
    }

    /// <summary>Null with no link.</summary>
    /// <param name="power">Of its antennas together.</param>
    /// <param name="ownId">A vessel does not relay for itself.</param>
    public Route? RouteFrom(Body body, Vec3 position, double power, string? ownId = null)
    {
        var asker = new Terminal(ownId, centers[body] + position, power * rules.RangeModifier);
        foreach (var node in linked.Where(each => ownId is null || !each.Route!.Relays.Contains(ownId)))
            Offer(asker, node);
        return asker.Route;
    }

    private Vec3 Locate(Body body, double ut)
    {
        if (centers.TryGetValue(body, out var known)) return known;
        var center = body.Parent is { } parent ? Locate(parent, ut) + body.Orbit!.Value.At(ut).Position : Vec3.Zero;
        centers[body] = center;
        return center;
    }

    private Terminal TerminalOf(Relay relay, double ut)
    {
        var (body, position) = relay.PlaceAt(ut);
        return new Terminal(relay.Id, centers[body] + position, relay.Power * rules.RangeModifier);
    }

    /// <summary>By Dijkstra's method: no hop adds strength, so the strongest that waits can gain no more.</summary>
    private void Join(List<Terminal> waiting)
    {
        for (var offered = 0; waiting.Count > 0;)
        {
            for (; offered < linked.Count; offered++)
            {
                foreach (var relay in waiting) Offer(relay, linked[offered]);
            }
            var next = waiting.OrderByDescending(relay => relay.Route?.Strength ?? 0).First();
            if (next.Route is not { } route) return;
            waiting.Remove(next);
            next.Route = route with { Relays = [next.Id!, .. route.Relays] };
            linked.Add(next);
        }
    }

    /// <summary>Gives a node the way through another, if that is stronger than the one that it has.</summary>
    private void Offer(Terminal node, Terminal through)
    {
        var hop = Radio.Strength((through.Position - node.Position).Length, Radio.Range(node.Power, through.Power));
        var strength = hop * through.Route!.Strength;
        if (strength > (node.Route?.Strength ?? 0) && IsClear(node.Position, through.Position))
            node.Route = through.Route with { Strength = strength };
    }

    private bool IsClear(Vec3 from, Vec3 to)
    {
        foreach (var pair in centers)
        {
            var share = pair.Key.Atmosphere is null ? rules.OcclusionVacuum : rules.OcclusionAtmosphere;
            if (Radio.IsBlocked(from, to, pair.Value, pair.Key.Radius * share)) return false;
        }
        return true;
    }

    private sealed class Terminal(string? id, Vec3 position, double power)
    {
        public string? Id => id;
        public Vec3 Position => position;
        public double Power => power;

        /// <summary>That of a linked relay begins with the relay itself.</summary>
        public Route? Route { get; set; }
    }
}
