using KspMcp.Core.Analysis;
using KspMcp.Core.Analysis.Checks;
using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Driving;
using KspMcp.Core.Guidance.Driving.Laws;
using KspMcp.Core.Hosting;
using static System.FormattableString;

namespace KspMcp.Core.Snapshots;

/// <summary>
/// <c>ksp_drive_forecast</c>: what guidance would make of a drive, for the mission check. It is not a tool. Only the
/// main thread may ask for heights, so each call does a slice of the search, and the same request again does the next.
/// </summary>
public sealed class DriveForecastCommand(IHost host, PartsSources sources)
{
    // Heights in one call.
    private const int Slice = 4 * WireLimits.MostTerrainPlaces;

    // Times the straight way from which a route is worth a word.
    private const double LongWayRound = 2;

    // Searches that may be under way at once.
    private const int MostSearches = 4;

    private readonly FifoCache<Forecast> underWay = new(MostSearches);

    public Command Command => Command.Of(ForecastDrive.Declaration, Run);

    private DriveForecastReply Run(ForecastDrive request)
    {
        try
        {
            if (underWay.Find(request.SearchId) is not { } forecast)
                underWay.Add(request.SearchId, forecast = Begin(request));
            return forecast.Slices.MoveNext() ? new DriveForecastReply { IsSearching = true } : Conclude(forecast);
        }
        catch (GuidanceFailure failure)
        {
            throw failure.AsRefusal();
        }
    }

    private Forecast Begin(ForecastDrive request)
    {
        var body = host.Universe.Require(request.Body);
        var craft = sources.Open(request.PartsSource).Value.Craft;
        var wanted = new HashSet<string>(request.PartIds);
        var parts = craft.Parts().FindAll(part => wanted.Contains(part.Id));
        var chassis = Chassis.Likeliest(parts, craft.ControlRotation());
        var rover = Rover.Judged(chassis, parts, request.Mass, body.SurfaceGravity);
        var limits = new SpeedLimits(rover);
        var terrain = new Terrain(host.Universe, body);
        var places = request.Places.Select(place => terrain.Place(place.Latitude, place.Longitude)).ToList();
        var (from, end) = (places[0], places.Last());
        var navigator = new Navigator(terrain, body, rover, limits, end, obstacles: []);
        var straight = from.AngleTo(end) * body.Radius;
        var slices = straight < DriveGoal.Tolerance ? [] : navigator.Plan(from, Slice);
        return new Forecast(rover, limits, navigator, straight, slices.GetEnumerator());
    }

    private static DriveForecastReply Conclude(Forecast forecast)
    {
        var rover = forecast.Rover;
        var warnings = RoverChecks.Of(rover).Select(finding => finding.Message).ToList();
        if (forecast.Navigator.Whole is not { } route)
        {
            if (!rover.Recharges) warnings.Add("Nothing aboard makes charge, so it drives only as far as that lasts.");
            return new DriveForecastReply { Warnings = warnings };
        }
        if (route.Length > LongWayRound * forecast.Straight)
            warnings.Add(Invariant($"The way round steep ground or water is {route.Length / 1000:F1} km long."));
        if (ChargeWarning(rover, route, forecast.Limits.Cruise) is { } warning) warnings.Add(warning);
        return new DriveForecastReply { Distance = route.Length, Warnings = warnings };
    }

    private static string? ChargeWarning(Drivetrain rover, Route route, double speed)
    {
        var needed = rover.ChargeFor(route.Length, speed, route.Relief / route.Length);
        if (rover.Recharges)
        {
            var waitsForSun = rover.Generated <= rover.IdleDrain && needed > rover.Capacity / 2;
            return waitsForSun ? "It may have to stop to charge, and at night it then waits for the Sun." : null;
        }
        var figures = Invariant($"The drive takes about {needed:F0} units of charge. ")
            + Invariant($"It stores {rover.Capacity:F0}, and nothing aboard makes more.");
        if (needed < rover.Capacity) return needed > rover.Capacity / 2 ? figures : null;
        throw new CommandException(ErrorCode.OutOfCharge, figures, "Give it solar panels or a generator.");
    }

    /// <param name="Straight">Metres from the start to the end.</param>
    private sealed record Forecast(
        Drivetrain Rover, SpeedLimits Limits, Navigator Navigator, double Straight, IEnumerator<bool> Slices);
}
