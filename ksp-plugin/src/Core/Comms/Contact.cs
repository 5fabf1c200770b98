using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Comms;

/// <summary>When the vessel that is being flown will be in touch, with its antennas out.</summary>
public sealed class Contact
{
    // Seconds by which a burn may move before the search for its last link is made again.
    private const double SameBurn = 30;

    private readonly IUniverse universe;
    private readonly VesselState state;
    private readonly string id;
    private readonly Lazy<LinkForecast> forecast;
    private readonly double power;
    private (double Ut, double? Found)? lastSearch;

    public Contact(IHost host, IVessel vessel, VesselState state)
    {
        this.state = state;
        universe = host.Universe;
        id = vessel.Id;
        forecast = new Lazy<LinkForecast>(() => new LinkForecast(host));
        var rules = host.Rules;
        IsOn = rules.NeedsAntenna;
        if (!IsOn) return;
        var parts = vessel.Describe().Parts();
        power = Antennas.PowerIfExtended(parts).Own;
        IsNeeded = Antennas.ControlWithoutLink(parts, vessel.CrewOf, rules.Comms) < ControlLevel.PartialManned;
    }

    /// <summary>The save has CommNet.</summary>
    public bool IsOn { get; }

    /// <summary>It cannot be steered without a link.</summary>
    public bool IsNeeded { get; }

    /// <summary>Whether it could be steered there and then.</summary>
    public bool Holds(Body body, Vec3 position, double ut) =>
        !IsNeeded || forecast.Value.Strength((body, position), ut, power, id) > 0;

    /// <summary>When it can next be steered, if it coasts or stays; null if that is past the horizon.</summary>
    public double? Next()
    {
        var path = state.IsOnGround
            ? LinkForecast.Standing(state.Body, state.Position, state.Ut)
            : LinkForecast.Coasting(state.Body, state.Orbit);
        return LinkForecast.First(state.Ut, double.PositiveInfinity, ut => Holds(path, ut));
    }

    /// <summary>The end of its last chance to turn before a time; null if it has none left.</summary>
    /// <param name="turnTime">Seconds for which the link must last.</param>
    public double? LastBefore(double ut, double turnTime)
    {
        if (!IsNeeded) return ut;
        if (lastSearch is not { } search || Math.Abs(search.Ut - ut) > SameBurn)
        {
            var (body, orbit) = PatchedConics.At(universe.Bodies, state.Body, state.Orbit, ut);
            var path = LinkForecast.Coasting(body, orbit);
            bool Lasts(double end) => Holds(path, end) && Holds(path, Math.Max(state.Ut, end - turnTime));
            search = (ut, LinkForecast.First(ut, Math.Min(ut, state.Ut), Lasts));
            lastSearch = search;
        }
        return search.Found == search.Ut ? ut : search.Found;
    }

    private bool Holds(Func<double, (Body Body, Vec3 Position)> path, double ut)
    {
        var (body, position) = path(ut);
        return Holds(body, position, ut);
    }
}
