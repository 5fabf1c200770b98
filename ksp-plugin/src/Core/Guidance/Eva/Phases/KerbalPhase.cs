using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva.Phases;

/// <summary>One stretch of an EVA. The next is asked of the route only when this one is over.</summary>
public abstract class KerbalPhase(Spacewalker walker) : Phase
{
    // Metres nearer to its end that count as progress.
    private const double Progress = 0.05;

    private IEnumerator<KerbalPhase>? route;
    private double nearest = double.PositiveInfinity;
    private double idle;

    /// <summary>It ended for lack of progress.</summary>
    public bool IsStuck { get; private set; }

    public override double TimeRemaining => Remaining / Crafts.Hatches.KerbalFigures.WalkingSpeed;

    protected Spacewalker Walker => walker;
    protected VesselState State => walker.State;
    protected KerbalState Kerbal => walker.Kerbal;

    /// <summary>Metres to go.</summary>
    protected virtual double Remaining => 0;

    /// <summary>Seconds without progress after which it gives up.</summary>
    protected abstract double Patience { get; }

    protected abstract bool IsDone { get; }

    /// <returns>The first phase; null for a route that has none.</returns>
    public static KerbalPhase? Follow(IEnumerator<KerbalPhase> route)
    {
        if (!route.MoveNext()) return null;

        route.Current.route = route;
        return route.Current;
    }

    public sealed override Phase? Next()
    {
        if (IsDone) return Follow(route!);

        IsStuck = idle > Patience;
        return IsStuck ? Follow(route!) : this;
    }

    public sealed override Demand Fly()
    {
        var remaining = Remaining;
        if (remaining < nearest - Progress) (nearest, idle) = (remaining, 0);
        else idle += State.StepLength;
        return new Demand(State.Up, Throttle: 0) { Kerbal = Act() };
    }

    protected abstract KerbalDemand Act();

    /// <summary>The jetpack's thrust for a velocity against a vessel, or against the ground.</summary>
    protected Vec3 ThrustFor(Vec3 velocity, Neighbor? vessel)
    {
        var error = velocity - VelocityAgainst(vessel);
        return walker.Pack.Thrust(error, State.Up * walker.Gravity, Kerbal.PackAcceleration, State.StepLength);
    }

    protected Vec3 VelocityAgainst(Neighbor? vessel)
    {
        if (walker.IsOnSurface) return State.SurfaceVelocity;
        return vessel is null ? Vec3.Zero : State.Velocity - vessel.VelocityAt(CarriedPoint(vessel));
    }

    // Far from a vessel that turns, keeping up with its turning would only burn fuel.
    private Vec3 CarriedPoint(Neighbor vessel)
    {
        var center = vessel.ToInertial(vessel.Zone.Center);
        var offset = State.Position - center;
        return offset.Length < 2 * vessel.Zone.Radius ? State.Position : center;
    }
}
