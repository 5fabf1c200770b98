using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Hops;

/// <summary>A steep arc to an altitude. It ends at the top, or as it passes there at a given speed.</summary>
/// <param name="Speed">m/s over the ground; 0 for the top of the arc.</param>
/// <param name="Pitch">Radians of its path above the horizon, as the heading is east of north.</param>
public sealed record HopGoal(Body Body, double Altitude, double Speed, double Pitch, double Heading) : RocketGoal
{
    public override Body Within => Body;

    public static HopGoal Read(FlyHop request, Body body)
    {
        if (body.Radius + request.Altitude >= body.SphereOfInfluence)
            throw Refusal($"That altitude is outside {body.Name}'s sphere of influence.", "Give a lower one.");
        var (pitch, heading) = (request.Pitch * Scalar.Degree, request.Heading * Scalar.Degree);
        return new HopGoal(body, request.Altitude, request.Speed, pitch, heading);
    }

    public override Phase Begin(Rocket rocket)
    {
        var state = rocket.State;
        if (state.IsOnGround && state.Altitude >= Altitude)
            throw Refusal(Invariant($"The vessel stands at {state.Altitude:F0} m already."), "Give a higher altitude.");
        if (state.Orbit.Periapsis > Body.Radius + Body.LowestOrbit)
            throw Refusal("The vessel is in orbit, and a hop begins on the ground.", "Use profile orbit.");
        return new HopClimb(rocket, this);
    }

    public override bool IsUnderWay(VesselState state) => true;

    public override string Outcome(VesselState state) =>
        Invariant($"At {state.Altitude:F0} m over {Body.Name}, at {state.SurfaceVelocity.Length:F0} m/s.");

    public override GoalStatus Report() => new();
}
