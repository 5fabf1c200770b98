using KspMcp.Core.Commands;
using KspMcp.Core.Comms;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;
using static System.FormattableString;

namespace KspMcp.Core.Navigation;

/// <summary>The fleet's links, and those that are to come, by Core's own reckoning.</summary>
public sealed class LinkCommands(IHost host, ActiveVessel active)
{
    private const int LinksPerPage = 60;
    private const int MostPoints = 256;
    private const int StrengthDecimals = 3;

    // Seconds that are allowed for a turn, as guidance allows the slowest vessel.
    private const double TurnTime = 250;

    public IEnumerable<Command> All =>
    [
        Command.Of(ListLinks.Declaration, List),
        Command.Of(ForecastLinks.Declaration, Forecast),
        Command.Of(ReadContact.Declaration, Read),
    ];

    public static SignalFigures FiguresOf(VesselState state) => new()
    {
        Strength = Rounded(state.Signal.Strength),
        Control = state switch
        {
            { Commandable: false } or { Signal.Control: ControlLevel.None } => ControlState.None,
            { Signal.Control: ControlLevel.Full } => ControlState.Full,
            _ => ControlState.Partial,
        },
    };

    /// <summary>Null where CommNet is off.</summary>
    public static CommFigures? FiguresOf(SaveRules rules) => !rules.NeedsAntenna ? null : new()
    {
        StationPower = rules.Comms.StationPower,
        RangeModifier = rules.Comms.RangeModifier,
        OcclusionVacuum = rules.Comms.OcclusionVacuum,
        OcclusionAtmosphere = rules.Comms.OcclusionAtmosphere,
        ExtraStations = rules.Comms.HasExtraStations,
        SignalRequired = rules.Comms.IsSignalRequired,
    };

    // The faintest link still reads as one.
    private static double Rounded(double strength) =>
        strength > 0 ? Math.Max(Math.Pow(10, -StrengthDecimals), Math.Round(strength, StrengthDecimals)) : 0;

    private LinksReply List(ListLinks request)
    {
        host.Scenes.RequireOpenSave();
        var rules = host.Rules;
        if (!rules.NeedsAntenna) return new LinksReply { Rules = null, Stations = [], Links = [], NextOffset = null };
        var forecast = new LinkForecast(host);
        var network = forecast.At(host.Universe.Ut);
        var vessels = host.Fleet.List().Where(each => !each.IsDebris && forecast.Powers[each.Id].Own > 0).ToList();
        var page = new Page(request.Offset ?? 0, LinksPerPage);
        return new LinksReply
        {
            Rules = FiguresOf(rules),
            Stations = [.. GroundStation.Under(rules.Comms).Select(RowOf)],
            Links = [.. page.Of(vessels).Select(each => RowOf(each, forecast.Powers[each.Id], network, rules.Comms))],
            NextOffset = page.NextOffset(vessels.Count),
        };
    }

    private static StationRow RowOf(GroundStation station) =>
        new() { Name = station.Name, Latitude = station.Latitude, Longitude = station.Longitude };

    private static LinkRow RowOf(VesselSummary vessel, AntennaPower power, Network network, CommRules rules)
    {
        var route = network.RouteFrom(vessel.Body, vessel.Orbit.Position, power.Own, vessel.Id);
        return new LinkRow
        {
            VesselId = vessel.Id,
            Name = vessel.Name,
            Strength = Rounded(route?.Strength ?? 0),
            Range = Math.Round(Radio.RangeToStations(power.Own, rules)),
            Relays = power.Relay > 0,
            Via = route?.Relays ?? [],
            Station = route?.Station.Name,
        };
    }

    private LinkForecastReply Forecast(ForecastLinks request)
    {
        host.Scenes.RequireOpenSave();
        if (request.Points.Count > MostPoints) throw request.Source.Wrong("points", Invariant($"at most {MostPoints}"));
        var antennas = request.Antennas.Select(name => host.Catalogue.Require(name).Transmitter);
        var power = Antennas.PowerOf(antennas.OfType<TransmitterInfo>()).Own;
        var forecast = new LinkForecast(host);
        double StrengthAt(LinkPoint point) =>
            Rounded(forecast.Strength((host.Universe.Require(point.Body), point.Position), point.Ut, power));
        return new LinkForecastReply
        {
            Strengths = [.. request.Points.Select(StrengthAt)],
            Range = Radio.RangeToStations(power, host.Rules.Comms),
        };
    }

    private ContactReply Read(ReadContact request)
    {
        var contact = new Contact(host, active.Require(), active.State);
        return new ContactReply
        {
            IsNeeded = contact.IsNeeded,
            NextUt = contact.Next(),
            TurnByUt = request.Ut is { } ut ? contact.LastBefore(ut, TurnTime) : null,
        };
    }
}
