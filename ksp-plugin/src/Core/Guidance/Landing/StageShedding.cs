using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>
/// Drops what must go before an entry, along the orbit's normal. A stage that is dropped ahead of a capsule brakes
/// harder in the air, and comes back at it. One that is pushed out of the plane stays to one side.
/// </summary>
public sealed class StageShedding(Lander lander)
{
    /// <summary>Seconds for which the two drift apart before the air. The stage may hold the batteries.</summary>
    public const double DriftTime = 90;

    // Seconds before the air at which the stage goes, however the vessel points.
    private const double LastChance = 15;

    // Seconds for which the attitude is held after the last separation, so that a turn cannot swing into the stage.
    private const double ClearingTime = 3;

    // Radians from the normal, and rad/s, within which it lets go.
    private const double Aligned = 10 * Scalar.Degree, Steady = 0.05;

    private Vec3? normal;
    private double clearUt = double.NegativeInfinity;

    private VesselState State => lander.State;

    /// <summary>Waits until shortly before the air. Null once all has gone, and is clear.</summary>
    /// <param name="entryUt">When the vessel meets the air.</param>
    /// <param name="entryNormal">The normal of its orbit there, of unit length.</param>
    public Demand? Fly(double entryUt, Vec3 entryNormal)
    {
        var shedUt = entryUt - DriftTime;
        var isEarly = lander.HasCarrier && State.Ut < shedUt;
        return isEarly ? lander.Rocket.CoastTo(shedUt, Side(entryNormal)) : Shed(entryNormal, entryUt - LastChance);
    }

    /// <summary>As soon as it has turned. Null once all has gone, and is clear.</summary>
    public Demand? Shed(Vec3 orbitNormal, double lastChanceUt)
    {
        if (lander.HasCarrier) clearUt = State.Ut + ClearingTime;
        if (State.Ut >= clearUt) return null;

        var side = Side(orbitNormal);
        var axis = State.Attitude * lander.Rocket.Propulsion.ThrustAxis;
        var isReady = axis.AngleTo(side) < Aligned && State.AngularVelocity.Length < Steady;
        var letsGo = isReady || State.Ut >= lastChanceUt;
        if (letsGo) lander.DropHeldStage();
        return new Demand(side, 0) { JettisonTo = letsGo ? lander.Layout.EntryStage : null };
    }

    // Either will do, so it takes the nearer.
    private Vec3 Side(Vec3 orbitNormal) => normal ??= State.Nose.Dot(orbitNormal) < 0 ? -orbitNormal : orbitNormal;
}
