using KspMcp.Core.Guidance.Control;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>Straight up, until the vessel is clear of the ground and the climb is planned.</summary>
public sealed class VerticalRise(Rocket rocket, AscentCourse course, AscentPlanner planner)
    : AscentPhase(rocket, course, planner)
{
    // Metres up at which its legs are folded, if it has not tipped over by then.
    private const double LegHeight = 100;

    private readonly double startedAt = rocket.State.Ut;
    private bool areLegsUp;

    public override string Name => "vertical_rise";

    private bool IsAtTheKick =>
        Planner.IsDone && (Planner.Best.Path.Count == 0 || State.Position.Length >= Planner.Best.Path[0].Radius);

    public override Phase Next()
    {
        LiftOff.RequireInTime(Rocket, startedAt);
        if (State.IsOnGround) return this;
        var isOver = IsAtTheKick || State.Orbit.Apoapsis >= Course.Radius;
        if (!areLegsUp && (isOver || State.HeightAboveGround > LegHeight)) RaiseLegs();
        return isOver ? new GravityTurn(Rocket, Course, Planner) : this;
    }

    public override Demand Fly()
    {
        Planner.Step();
        var direction = Course.Limits.IsAirThick ? WithinLimit(GravityTurnLaw.Plumb(Rocket.Motion)) : State.Up;
        return new Demand(direction, MostThrottle);
    }

    private void RaiseLegs()
    {
        areLegsUp = true;
        var areDown = Rocket.Propulsion.Craft.Parts().Exists(part => part is { Info.Folds: true, IsDeployed: true });
        if (areDown) Rocket.Vessel.MoveLegs(down: false);
    }
}
