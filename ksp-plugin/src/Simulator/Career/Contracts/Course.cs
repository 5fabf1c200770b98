using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Career.Contracts;

/// <summary>Whether a vessel is where a condition wants it.</summary>
internal static class Course
{
    /// <summary>Under this eccentricity the periapsis may lie anywhere.</summary>
    private const double Round = 0.05;

    // Metres by which an apsis may always miss, and degrees of inclination under which the node may lie anywhere.
    private const double LeastWindow = 750, Flat = 1;

    // Metres from a waypoint within which it counts, on the ground and above it.
    private const double GroundRange = 500, FlightRange = 15_000;

    public static bool Meets(ConditionRow condition, SimVessel vessel)
    {
        var dynamics = vessel.Dynamics;
        if (condition.Body is { } body && body != dynamics.Planet.Name) return false;
        var share = (condition.Deviation ?? 0) / 100;
        return condition.Kind switch
        {
            ConditionKind.Altitude => IsWithin(condition, dynamics.Altitude),
            ConditionKind.Speed => IsWithin(condition, SurfaceSpeed(dynamics)),
            ConditionKind.Orbit => condition.Orbit is { } orbit && IsOn(orbit, dynamics, share),
            ConditionKind.OverLongitude => IsNear(condition.Longitude ?? 0, Place(dynamics).Longitude, 90 * share),
            _ => condition.Situation is null || condition.Situation == dynamics.Situation,
        };
    }

    public static bool IsAt(ConditionRow waypoint, SimVessel vessel)
    {
        var dynamics = vessel.Dynamics;
        var planet = dynamics.Planet;
        var wantsGround = waypoint.Situation == Situation.Landed;
        if (waypoint.Body != planet.Name || wantsGround != dynamics.IsOnGround) return false;
        var place = planet.PositionOf(waypoint.Latitude ?? 0, waypoint.Longitude ?? 0, 0, dynamics.Ut);
        var distance = planet.Radius * place.AngleTo(dynamics.Body.Position);
        return distance <= (wantsGround ? GroundRange : FlightRange) && IsWithin(waypoint, dynamics.Altitude);
    }

    private static bool IsWithin(ConditionRow range, double value) => !(value < range.Min || value > range.Max);

    private static double SurfaceSpeed(Dynamics vessel) =>
        (vessel.Body.Velocity - vessel.Planet.SurfaceVelocityAt(vessel.Body.Position)).Length;

    private static (double Latitude, double Longitude) Place(Dynamics vessel) =>
        vessel.Planet.CoordinatesOf(vessel.Body.Position, vessel.Ut);

    private static bool IsNear(double wanted, double degrees, double window) =>
        Math.Abs(Scalar.WrapSigned((degrees - wanted) * Scalar.Degree)) <= window * Scalar.Degree;

    /// <summary>An apsis may miss by that share of its altitude, the tilt of 90°, and other angles of 180°.</summary>
    private static bool IsOn(WantedOrbit wanted, Dynamics vessel, double share)
    {
        var orbit = vessel.Orbit;
        var radius = vessel.Planet.Radius;
        bool IsAt(double altitude, double apsis) =>
            Math.Abs(apsis - radius - altitude) <= Math.Max(LeastWindow, share * altitude);

        if (vessel.Situation != Situation.Orbiting) return false;
        if (!IsAt(wanted.Periapsis, orbit.Periapsis) || !IsAt(wanted.Apoapsis, orbit.Apoapsis)) return false;
        if (!IsNear(wanted.Inclination, orbit.Inclination / Scalar.Degree, 90 * share)) return false;
        var target = ConicOf(wanted, vessel.Planet);
        var isFlat = Math.Min(wanted.Inclination, 180 - wanted.Inclination) < Flat;
        var hasNode = isFlat || IsNear(wanted.Lan, orbit.AscendingNode / Scalar.Degree, 180 * share);
        var apsides = target.EccentricityVector.AngleTo(orbit.EccentricityVector);
        return hasNode && (target.Eccentricity < Round || apsides <= Math.PI * share);
    }

    private static Conic ConicOf(WantedOrbit orbit, Body body)
    {
        var axis = body.Radius + (orbit.Periapsis + orbit.Apoapsis) / 2;
        return Conic.FromElements(
            body.Mu,
            axis,
            (orbit.Apoapsis - orbit.Periapsis) / (2 * axis),
            orbit.Inclination * Scalar.Degree,
            orbit.Lan * Scalar.Degree,
            orbit.ArgumentOfPeriapsis * Scalar.Degree,
            meanAnomaly: 0,
            epoch: 0);
    }
}
