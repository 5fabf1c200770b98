using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Orbital;

/// <summary>Burns a node. What has been gained is measured from the orbit, so errors of thrust do not matter.</summary>
public sealed class BurnNode(NodeBurn burn) : RocketPhase(burn.Rocket)
{
    // m/s that may be left.
    private const double Tolerance = 0.1;

    // With no link it is these m/s, and this share of the burn, since what lies across it cannot be taken out.
    private const double RoughTolerance = 1, RoughShare = 0.2;

    // Each try takes out what the one before left across the burn.
    private const int MostTries = 4;

    // The last seconds of a burn, which decide how exact it is, and so are flown at 1×.
    private const double FineTime = 5;

    private readonly GivingWay traffic = new(burn.Rocket);
    private BurnTaper taper = new();
    private Body lastBody = burn.Rocket.State.Body;
    private Conic lastOrbit = burn.Rocket.State.Orbit;
    private Vec3 remaining = burn.Plan.Impulse;
    private int tries;

    public override string Name => burn.Names.Burn;
    public override double TimeRemaining => Rocket.Propulsion.TimeFor(burn.Left);

    public override Phase Next()
    {
        if (!taper.IsDone || Rocket.Propulsion.IsThrusting) return this;
        if (burn.Left <= Tolerance) return new Complete(burn);
        var isNearEnough = burn.Left <= RoughTolerance + RoughShare * burn.Plan.Impulse.Length;
        if (isNearEnough && !State.Signal.AllowsSteering) return new Complete(burn);
        tries++;
        if (tries == MostTries)
            throw new GuidanceFailure(
                FailureCause.Unreachable,
                Invariant($"The burn is still {burn.Left:F2} m/s off after {MostTries} tries."),
                "The craft cannot burn finely enough: it needs an engine that throttles down to nothing.");
        taper = new BurnTaper();
        return this;
    }

    public override Demand Fly()
    {
        CountWhatWasGained();
        var toGain = burn.ToGain?.Invoke() ?? PlannedToGain();
        burn.Left = toGain.Length;
        var propulsion = Rocket.Propulsion;
        if (traffic.Divert(toGain) is { } diversion) return diversion;
        var demand = taper.Fly(toGain, propulsion.Acceleration, propulsion.IsThrusting, Rocket.HeldThrust);
        return demand with { IsSteady = State.AirDensity <= 0 && burn.Left > FineTime * propulsion.Acceleration };
    }

    /// <summary>The velocity now, less what a coast from the step before would have given.</summary>
    private void CountWhatWasGained()
    {
        if (State.Body == lastBody) remaining -= State.Velocity - lastOrbit.At(State.Ut).Velocity;
        lastBody = State.Body;
        lastOrbit = State.Orbit;
    }

    private Vec3 PlannedToGain() => burn.Plan is { Energy: { } energy } plan && plan.Body == State.Body
        ? EnergyCutoff.ToGain(Rocket.Motion, remaining, plan.Impulse.Unit, energy)
        : remaining;

    /// <summary>Takes no time. It is there so that the events say that the burn is over.</summary>
    private sealed class Complete(NodeBurn burn) : RocketPhase(burn.Rocket)
    {
        public override string Name => burn.Names.Done;
        public override double TimeRemaining => 0;

        public override Phase? Next() => burn.Then();

        public override Demand Fly() => new(State.Nose, 0);
    }
}
