using KspMcp.Core.Guidance.Ascent;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Aerobraking;

/// <summary>A circle, to be reached from an arrival or a wide orbit with the help of the body's air.</summary>
public sealed record AerobrakingGoal(OrbitGoal Circle) : RocketGoal
{
    public override Body Within => Circle.Body;
    public override bool Descends => true;

    /// <param name="altitude">Null for a low orbit.</param>
    public static AerobrakingGoal Read(double? altitude, Body body)
    {
        if (body.Atmosphere is null) throw Refusal($"{body.Name} has no air to brake in.", "Use profile orbit.");
        return new AerobrakingGoal(OrbitGoal.Read(new OrbitTargets { TargetApoapsis = altitude }, body, false));
    }

    public override Phase? Begin(Rocket rocket)
    {
        if (rocket.State.IsOnGround) throw Refusal("The vessel is on the ground.", "Take off with profile orbit.");
        rocket.RequireDeltaV(PassSequence.LeastDeltaV, "Rising out of the air after the last pass");
        return new PassSequence(rocket, Circle.Apoapsis, then: null).Next();
    }

    public override bool IsUnderWay(VesselState state) => Circle.IsUnderWay(state) || !state.Orbit.IsClosed;

    public override string Outcome(VesselState state) => Circle.Outcome(state);

    public override GoalStatus Report() => Circle.Report();
}
