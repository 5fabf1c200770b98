using KspMcp.Core.Aero.Entry;
using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance.Aerobraking.Laws;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Snapshots;

/// <summary>
/// <c>ksp_entry_forecast</c>: how hot some parts of a vessel or a craft would become on each of some ways into a body's
/// air. With it the server chooses a way home, and warns of a deadly one. <c>ksp_aerocapture_forecast</c>: what
/// it would take for them to brake into orbit. Neither is a tool.
/// </summary>
public sealed class EntryForecastCommand(IHost host, PartsSources sources)
{
    // The share of a probe's charge that is counted on for its core. Its wheels take the rest.
    private const double ChargeShare = 0.5;

    public IEnumerable<Command> All =>
    [
        Command.Long(ForecastEntry.Declaration, BeginEntry),
        Command.Long(ForecastAerocapture.Declaration, BeginAerocapture),
    ];

    private BackgroundWork<EntryForecastReply> BeginEntry(ForecastEntry request)
    {
        var source = sources.Open(request.PartsSource);
        var air = AirOf(request.EnteringParts);
        var ceiling = PatchedConics.ClearRadius(host.Universe.Bodies, air.Body);
        var orbits = request.Approaches.Select(approach => OrbitOf(approach, air.Body)).ToList();
        return Background.Answering(() =>
        {
            var craft = source.Value.Craft.Copy();
            var masses = CutDown(craft, request.EnteringParts);
            var endurance = request.IsCrewed ? double.PositiveInfinity : Endurance(craft.Parts());
            var forecast = new EntryForecast(new EntryShape(craft, masses, request.IsCapsule), air, ceiling, endurance);
            return new EntryForecastReply { Entries = orbits.ConvertAll(forecast.From) };
        });
    }

    private BackgroundWork<AerocaptureReply> BeginAerocapture(ForecastAerocapture request)
    {
        var source = sources.Open(request.PartsSource);
        var air = AirOf(request.EnteringParts);
        var rules = BrakingRules.For(host.Universe.Bodies, air.Body, request.Target);
        var orbit = OrbitOf(request.Approach, air.Body);
        return Background.Answering(() =>
        {
            var craft = source.Value.Craft.Copy();
            var shapes = BrakingRules.ShapesOf(craft, CutDown(craft, request.EnteringParts));
            return new BrakingForecast(rules, shapes, air, request.Acceleration).From(orbit);
        });
    }

    private AirTable AirOf(EnteringParts request)
    {
        var body = host.Universe.Require(request.Body);
        if (body.Atmosphere is null)
            throw new CommandException(ErrorCode.InvalidArgument, $"{body.Name} has no air.", "Name a body that has.");
        return new AirTable(body);
    }

    /// <summary>Held by a state before the air, or by the one in it at which the forecast is to begin.</summary>
    private static Conic OrbitOf(Approach approach, Body body)
    {
        var heading = Quat.AxisAngle(Vec3.UnitX, approach.Inclination * Scalar.Degree) * Vec3.UnitY;
        var orbit = new Conic(body.Mu, Vec3.UnitX * approach.Periapsis, heading * approach.PeriapsisSpeed, epoch: 0);
        if (!orbit.IsClosed) return Falling(orbit, approach.Radius ?? 2 * (body.Radius + body.Atmosphere!.Depth));
        var atApoapsis = orbit.At(-orbit.Period / 2);
        if (approach.MayDeorbit && !EntryTargeting.ComesDown(body, orbit))
            return EntryTargeting.Deorbit(atApoapsis, EntryTargeting.Periapsis(body), atApoapsis.Velocity);
        return approach.Radius is { } radius ? Falling(atApoapsis, radius) : atApoapsis;
    }

    private static Conic Falling(Conic orbit, double radius)
    {
        // An open orbit is held at its periapsis, so it fell through that radius as long ago as it will take to rise.
        var wait = orbit.IsClosed
            ? orbit.TimeToRadius(radius, rising: false)
            : -orbit.TimeToRadius(radius, rising: true);
        return Scalar.IsFinite(wait) ? orbit.At(orbit.Epoch + wait) : orbit;
    }

    /// <summary>Leaves only the parts that enter, as they will be by then.</summary>
    /// <returns>The mass of each.</returns>
    private static Dictionary<CraftPart, double> CutDown(Craft craft, EnteringParts request)
    {
        var wanted = request.Parts.ToLookup(part => part.Id);
        var kept = craft.Parts().FindAll(part => wanted.Contains(part.Id));
        var tops = kept.FindAll(part => part.Parent is null || !wanted.Contains(part.Parent.Id));
        if (kept.Count < wanted.Count || tops.Count != 1)
            throw new CommandException(
                ErrorCode.Disconnected, "Those parts are not one piece of the craft.", "Give the ids of one piece.");
        foreach (var part in craft.Parts().Where(part => !wanted.Contains(part.Id))) part.Detach();
        craft.Root = tops[0];
        craft.Root.Detach();
        foreach (var part in kept.Where(part => part.IsStaged && part.Stage >= request.Stage)) part.Shell = [];
        return kept.ToDictionary(part => part, part => wanted[part.Id].First().Mass);
    }

    /// <summary>Seconds. Its panels are not counted on, since they are stowed in the air, or burn off.</summary>
    private static double Endurance(List<CraftPart> parts)
    {
        var drain = parts.Sum(part => (part.Info.Command?.ChargeRate ?? 0) - part.Info.Power.Constant);
        var batteries = parts.SelectMany(part => part.Tanks)
            .Where(tank => tank.Resource.Name == ResourceInfo.ElectricCharge);
        return drain > 0 ? ChargeShare * batteries.Sum(tank => tank.Amount) / drain : double.PositiveInfinity;
    }
}
