using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Control;

/// <summary>Flies a rocket with what a probe keeps with no link: SAS, and a throttle that is full or off.</summary>
public sealed class PartialControl(Rocket rocket)
{
    // Radians off its aim at which a burn is still worth making. It loses 1.5%, and a later burn mends the rest.
    private const double LargestMiss = 10 * Scalar.Degree;

    // Radians more within which SAS has done its turning.
    private const double Settled = 1 * Scalar.Degree;

    // Seconds for which a burn that is due waits for an aim that SAS cannot give, in case the link is just coming.
    private const double Patience = 5;

    private readonly SasSteering sas = new(rocket.Vessel, rocket.State);
    private readonly ThrottleTaps taps = new();
    private double? strandedSince;

    private VesselState State => rocket.State;

    public void Forget()
    {
        sas.Forget();
        strandedSince = null;
    }

    /// <returns>The throttle that was set.</returns>
    /// <exception cref="GuidanceFailure">That cannot be done by these means.</exception>
    public double Actuate(in Demand demand, Vec3 axis, double throttle)
    {
        rocket.Vessel.SetStick(null);
        sas.Steer(axis, demand.Direction, onlyHolds: demand.CoastUntil is not null);
        var why = WhyNot(demand);
        if (why is null) strandedSince = null;
        else WaitOrFail(why);
        var isAimed = rocket.Attitude.Error < Math.Min(LargestMiss, sas.Miss + Settled);
        var mayBurn = why is null && (!demand.AlignFirst || isAimed || rocket.Propulsion.IsThrusting);
        var setting = mayBurn ? taps.Setting(throttle, demand.AlignFirst, State.Ut, State.StepLength) : 0;
        rocket.Vessel.SetThrottle(setting);
        return setting;
    }

    private void WaitOrFail(string why)
    {
        strandedSince ??= State.Ut;
        if (State.Ut - strandedSince >= Patience) throw OutOfTouch.Failure(why, rocket.Contact, State);
    }

    private string? WhyNot(in Demand demand)
    {
        var burns = demand.Throttle > 0;
        if (demand.Translation is not null || (burns && rocket.Propulsion.Rcs is not null)) return "move on RCS";
        if (burns && State.IsOnGround && !rocket.Goal.Descends) return "be steered through a climb";
        return burns && demand.AlignFirst && sas.Miss > LargestMiss ? "turn to its burn on SAS alone" : null;
    }
}
