using System.IO;
using KspMcp.Core.Aero;
using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Crafts.Placement;
using KspMcp.Core.Editor;
using KspMcp.Core.Errors;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Stock;
using KspMcp.Simulator.Vessels;
using static System.FormattableString;

namespace KspMcp.Simulator.Scenarios;

/// <summary>Reads the vessels that a scenario places, in orbit or on the ground.</summary>
/// <param name="folder">Where the scenario's craft files are looked for.</param>
internal sealed class ScenarioVessels(SimHost host, string folder)
{
    // Metres, for the Sun, whose sphere has no end.
    private const double HighestApsis = 1e12;

    // The share of a body's radius by which a periapsis may lie underground. At its centre there would be no orbit.
    private const double DeepestPeriapsis = 0.99;

    private readonly Roster roster = new([]);
    private readonly Footing footing = new(host.Scatter.GroundError);

    public VesselRecord Read(JsonFields json, double ut)
    {
        json.AllowOnly("craft", "file", "name", "body", "orbit", "landed", "stage", "active", "crew");
        var craft = ReadCraft(json);
        CraftTitle.Read(json, craft);
        if (json.Texts("crew") is { } names && !roster.Choose(craft, [.. names]))
            throw json.Wrong("crew", "the full names of kerbals who are free, and no more than it has seats");
        var world = host.WorldOf(host.Require(json.Text("body") ?? host.Home.Name));
        var stage = json.Integer("stage", 0, craft.StageCount()) ?? craft.StageCount();
        for (var fired = craft.StageCount() - 1; fired >= stage; fired--) StagePlan.Fire(craft, fired);
        foreach (var clamp in craft.Parts().Where(part => part.Info.IsLaunchClamp)) clamp.Detach();

        if (json.Object("landed") is { } place) return Landed(craft, world, place, ut) with { Stage = stage };
        var orbit = ReadOrbit(json.Object("orbit") ?? throw json.Missing("orbit"), world.Body, ut);
        if (orbit.Position.Length > world.Body.Radius + world.Body.LowestOrbit) ExtendAntennas(craft);
        return VesselRecord.InOrbit(host.NewVesselId(), craft, world, orbit, roster) with { Stage = stage };
    }

    public Craft ReadForEditor(JsonFields json)
    {
        json.AllowOnly("craft", "file");
        var craft = ReadCraft(json);
        Floor.Lift(craft);
        return craft;
    }

    private static void ExtendAntennas(Craft craft)
    {
        var exposed = Exposure.Exposed(craft.Parts());
        foreach (var part in exposed.Where(each => each.Info.Transmitter is { Folds: true })) part.IsDeployed = true;
    }

    private Craft ReadCraft(JsonFields json)
    {
        if (json.Object("craft") is { } design) return CraftJsonReader.Read(design, host.Catalogue);
        var file = json.Text("file") ?? throw json.Missing("file");
        return CraftStore.Read(Path.Combine(folder, file), host.Catalogue, EditorMode.VAB);
    }

    private VesselRecord Landed(Craft craft, World world, JsonFields place, double ut)
    {
        place.AllowOnly("latitude", "longitude");
        if (!world.Body.HasSurface)
        {
            throw new CommandException(
                ErrorCode.InvalidArgument, $"{world.Body.Name} has no surface to stand on.", "Give an orbit.");
        }
        var latitude = place.Number("latitude", -90, 90) ?? 0;
        var longitude = place.Number("longitude", -360, 360) ?? 0;
        foreach (var leg in craft.Parts().Where(part => part.Info.Folds)) leg.IsDeployed = true;
        foreach (var wheel in Chassis.WheelsOf(craft.Parts())) wheel.Part.IsBraking = wheel.Info.Brake is not null;
        ExtendAntennas(craft);
        var site = new LaunchSite(latitude, longitude, Altitude: 0);
        var upright = VesselRecord.Standing(host.NewVesselId(), craft, world, site, ut, roster);
        return footing.Stand(upright with { Situation = Situation.Landed });
    }

    private static Conic ReadOrbit(JsonFields json, Body body, double ut)
    {
        json.AllowOnly("periapsis", "apoapsis", "inclination", "lan", "argument_of_periapsis", "mean_anomaly");
        double Angle(string key) => (json.Number(key, -360, 360) ?? 0) * Scalar.Degree;
        var highest = Math.Min(body.SphereOfInfluence - body.Radius, HighestApsis);
        var low = json.Number("periapsis", -DeepestPeriapsis * body.Radius, highest) ?? throw json.Missing("periapsis");
        var high = json.Number("apoapsis", low, highest) ?? low;
        var axis = body.Radius + (low + high) / 2;
        var eccentricity = (high - low) / (2 * axis);
        var orbit = Conic.FromElements(
            body.Mu,
            axis,
            eccentricity,
            Angle("inclination"),
            Angle("lan"),
            Angle("argument_of_periapsis"),
            Angle("mean_anomaly"),
            ut);
        if (orbit.Position.Length > body.Radius + body.HighestTerrain) return orbit;
        throw new CommandException(
            ErrorCode.InvalidArgument,
            Invariant($"The orbit starts below {body.Name}'s highest ground, {body.HighestTerrain} m."),
            "Raise it, or give a mean_anomaly nearer 180.");
    }
}
