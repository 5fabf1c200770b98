using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Stock;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.History;

/// <summary>What the history says of a vessel: its physics, with none of the instruments' errors.</summary>
internal static class TrueState
{
    public static JsonObject Of(Track track, double ut, bool isActive)
    {
        var vessel = track.Vessel;
        var dynamics = vessel.Dynamics;
        var (world, orbit) = dynamics.At(ut);
        var (latitude, longitude) = world.Body.CoordinatesOf(orbit.Position, ut);
        var crew = new JsonObject();
        foreach (var (name, part) in track.Crew) crew[name] = part.Id;
        return new JsonObject
        {
            ["id"] = vessel.Id,
            ["name"] = vessel.Name,
            ["stance"] = vessel.Walker?.Stance.ToWire(),
            ["body"] = Of(world),
            ["situation"] = WireName.Of(dynamics.Situation).ToLowerInvariant(),
            ["is_standing"] = dynamics.IsStanding,
            ["is_burning"] = IsBurning(vessel),
            ["position"] = orbit.Position,
            ["velocity"] = orbit.Velocity,
            ["latitude"] = latitude,
            ["longitude"] = longitude,
            ["tilt"] = Tilt(vessel),
            ["orbit"] = Of(orbit, world.Body.Radius),
            ["stage"] = vessel.Stage,
            ["part_count"] = track.Frame.Parts.Count,
            ["kind"] = vessel.Kind.ToWire(),
            ["root"] = track.Frame.Craft.Root?.Id,
            ["mass"] = track.Frame.Parts.Sum(part => part.Mass),
            ["inventory"] = Inventory(vessel.IsDebris ? [] : track.Frame.Parts),
            ["resources"] = Resources(vessel),
            ["crew"] = crew,
            ["link"] = isActive ? LinkOf(vessel) : null,
            ["sections"] = isActive ? VesselSection.Of(track.Frame.Craft).ConvertAll(Of) : [],
            ["tanks"] = isActive ? track.Frame.Parts.SelectMany(OpenTanks).ToList() : [],
        };
    }

    /// <summary>How many there are of each kind of part.</summary>
    public static JsonObject Inventory(IEnumerable<CraftPart> parts)
    {
        var counts = new JsonObject();
        foreach (var kind in parts.GroupBy(part => part.Info.Name)) counts[kind.Key] = kind.Count();
        return counts;
    }

    /// <summary>kN, without the thrusters.</summary>
    public static double EngineThrust(Dynamics dynamics)
    {
        if (dynamics.Systems.Force.LengthSquared == 0) return 0;
        var thrust = Vec3.Zero;
        foreach (var (part, load, _) in dynamics.Systems.Loads)
        {
            if (part.EngineLit) thrust += load.Force;
        }
        return thrust.Length;
    }

    /// <summary>The clock may stop between the closing of the throttle and the engine's answer to it.</summary>
    private static bool IsBurning(SimVessel vessel)
    {
        if (EngineThrust(vessel.Dynamics) == 0) return false;
        var controls = new VesselState();
        vessel.Read(controls);
        var isSolid = vessel.Dynamics.Systems.Loads.Exists(each => each.Part.Info.EngineModes.Any(IsLocked));
        return controls.Throttle > 0 || isSolid || !controls.Commandable;
    }

    private static JsonObject Resources(SimVessel vessel)
    {
        var amounts = new JsonObject();
        var tanks = vessel.Dynamics.Frame.Parts.SelectMany(part => part.Tanks);
        foreach (var kind in tanks.GroupBy(tank => tank.Resource.Name))
            amounts[kind.Key] = kind.Sum(tank => tank.Amount);
        return amounts;
    }

    private static JsonObject LinkOf(SimVessel vessel) =>
        new() { ["strength"] = vessel.Signal.Strength, ["via"] = vessel.Route?.Relays ?? [] };

    private static bool IsLocked(EngineInfo engine) => engine.ThrottleLocked;

    /// <summary>
    /// Degrees by which the struts of its legs, or else of its wheels, lean; null with none down. Legs that are carried
    /// upside down, as on a lander that is docked to the nose, do not count against engines that stand upright.
    /// </summary>
    private static double? Tilt(SimVessel vessel)
    {
        var dynamics = vessel.Dynamics;
        var hull = dynamics.Frame.Hull;
        if (hull.Soles.Length == 0) return null;
        if (hull.Feet.Length == 0) return LeanOnWheels(dynamics);
        var legs = hull.Feet.Aggregate(Vec3.Zero, (sum, foot) => sum + (foot.Stop - foot.Sole));
        var struts = dynamics.Body.ToInertial(legs);
        var state = new VesselState();
        vessel.Read(state);
        var lit = state.Engines.Where(engine => engine.Ignited);
        var thrust = state.Attitude * lit.Aggregate(Vec3.Zero, (sum, each) => sum + each.Direction * each.FullThrust);
        return (thrust.Dot(struts) < 0 ? thrust : struts).AngleTo(dynamics.Body.Position) / Scalar.Degree;
    }

    private static double LeanOnWheels(Dynamics dynamics)
    {
        var struts = dynamics.Frame.Hull.Tyres.Aggregate(Vec3.Zero, (sum, tyre) => sum - tyre.Wheel.Down);
        return dynamics.Body.ToInertial(struts).AngleTo(dynamics.Body.Position) / Scalar.Degree;
    }

    private static IEnumerable<JsonObject> OpenTanks(CraftPart part) =>
        from tank in part.Tanks
        where !tank.Locked && tank.Resource.Flow != FlowMode.OwnPart
        select new JsonObject
        {
            ["part"] = part.Id,
            ["resource"] = tank.Resource.Name,
            ["is_fuel"] = tank.Resource.IsFuel,
            ["amount"] = tank.Amount,
            ["capacity"] = tank.Capacity,
        };

    private static JsonObject Of(VesselSection section) => new()
    {
        ["name"] = section.Name,
        ["parts"] = section.Parts.ConvertAll(part => part.Id),
    };

    private static JsonObject Of(World world) => new()
    {
        ["name"] = world.Body.Name,
        ["radius"] = world.Body.Radius,
        ["lowest_orbit"] = world.Body.LowestOrbit,
        ["has_air"] = world.Body.Atmosphere is not null,
        ["is_home"] = world.SpaceCenter is not null,
        ["rotation_period"] = Scalar.Turn / world.Body.RotationRate,
    };

    private static JsonObject Of(Conic orbit, double radius) => new()
    {
        ["periapsis"] = orbit.Periapsis - radius,
        ["apoapsis"] = orbit.Apoapsis - radius,
        ["inclination"] = orbit.Inclination / Scalar.Degree,
        ["period"] = orbit.Period,
    };
}
