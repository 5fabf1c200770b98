using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Landing.Phases;

/// <summary>To the top of the air, through any spheres on the way. What must go is dropped shortly before it.</summary>
public sealed class EntryCoast(Lander lander) : RocketPhase(lander.Rocket)
{
    // Seconds before the air at which the solar panels come in.
    private const double StowingLead = 15;

    // Changes of sphere that are followed on the way.
    private const int MostPatches = 4;

    private readonly StageShedding shedding = new(lander);
    private Body? plannedIn;
    private double entryUt;
    private bool keepsCarrier;
    private Vec3 retrograde, normal;

    public override string Name => "coast_to_entry";
    public override double TimeRemaining => Math.Max(0, entryUt - State.Ut);

    public override Phase Next()
    {
        lander.HasDeorbited = true;
        var isInAir = State.Body == lander.Body && State.Altitude < lander.Body.Atmosphere!.Depth;
        if (isInAir && keepsCarrier) return new EntryTrim(lander, new Fall(lander));
        if (isInAir) return new FreeFall(lander, new Fall(lander));
        if (State.Body != plannedIn) Plan();
        return this;
    }

    public override Demand Fly()
    {
        var stowingUt = entryUt - StowingLead;
        if (State.Ut >= stowingUt) Rocket.Panels.Update(airAhead: true);
        return (keepsCarrier ? null : shedding.Fly(entryUt, normal)) ?? Rocket.CoastTo(stowingUt, retrograde);
    }

    private void Plan()
    {
        plannedIn = State.Body;
        var (body, orbit) = (State.Body, State.Orbit);
        for (var patch = 0; patch < MostPatches; patch++)
        {
            if (PatchedConics.Ahead(Rocket.Host.Universe.Bodies, body, orbit) is not { } next) break;
            if (next.State.Epoch >= EntryTime(body, orbit)) break;
            (body, orbit) = next;
        }
        var ut = EntryTime(body, orbit);
        if (!Scalar.IsFinite(ut))
            throw new GuidanceFailure(
                FailureCause.Unreachable,
                $"The vessel's path no longer leads into {lander.Body.Name}'s air.",
                "Lower its periapsis there with ksp_flight_plan_maneuver, and start again.");
        var entry = orbit.At(ut);
        entryUt = ut;
        keepsCarrier = lander.TrimsOnCarrier(entry);
        retrograde = lander.Body.SurfaceVelocityAt(entry.Position) - entry.Velocity;
        normal = entry.Position.Cross(entry.Velocity).Unit;
    }

    /// <summary>Infinite for a patch that does not lead into the air of the body that is to be landed on.</summary>
    private double EntryTime(Body body, Conic orbit) => body == lander.Body
        ? orbit.Epoch + orbit.TimeToRadius(body.Radius + body.Atmosphere!.Depth, rising: false)
        : double.PositiveInfinity;
}
