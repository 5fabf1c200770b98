using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Shuttles;

/// <summary>
/// What an entry steers for. Near a runway that is the edge of the turn onto its final approach, as the Space Shuttle
/// steered for its heading alignment circle.
/// </summary>
/// <param name="runway">Null where it is bound for open ground.</param>
public sealed class WayIn(Aircraft aircraft, Vec3 target, Strip? runway)
{
    // Metres from the runway within which the ground is as good as flat.
    private const double Near = 250_000;

    // Of the usual straight, the share that it plans on; and times the speed of its flare, at which it turns.
    private const double StraightShare = 0.6, TurningSpeed = 1.25;

    // The share by which a turn steepens a glide.
    private const double TurnLoss = 0.3;

    // Seconds ahead at which it aims.
    private const double AimTime = 8;

    private List<ApproachPlan>? ways;

    /// <summary>The level direction to fly, and the metres to go until it flares.</summary>
    public (Vec3 Course, double Distance) Now()
    {
        var straightThere = aircraft.WayTo(target);
        if (runway is null || straightThere.Distance > Near) return straightThere;
        ways ??= ApproachPlan.BothWays(runway, aircraft);
        var speed = TurningSpeed * aircraft.Envelope.Gliding.FlareSpeed(runway.Elevation);
        var radius = PathLaw.TurnRadius(speed, aircraft.Air.Air.Gravity);
        var found = ways.SelectMany(plan => new[] { Onto(plan, radius), Onto(plan, -radius) });
        return found.OrderBy(way => way?.Distance ?? double.PositiveInfinity).FirstOrDefault() ?? straightThere;
    }

    /// <summary>Null if it is inside that turn already.</summary>
    private (Vec3 Course, double Distance)? Onto(ApproachPlan plan, double radius)
    {
        var fix = plan.Strip.Locate(aircraft.State);
        var here = new Vec3(fix.Along, fix.Aside, 0);
        var straight = StraightShare * plan.Straight;
        var end = new Vec3(plan.Aim - straight, 0, 0);
        if (TurningPath.Between(here, heading: 0, firstRadius: 1, end, radius) is not { } path) return null;
        var aim = path.At(AimTime * aircraft.Air.Speed) - here;
        var course = (fix.Direction * aim.X + fix.Right * aim.Y).Unit;
        return (course, path.Length + TurnLoss * path.TurningAfter(0) + straight);
    }
}
