using KspMcp.Core.Guidance.Landing.Laws;

namespace KspMcp.Core.Guidance.Landing.Phases;

/// <summary>
/// For what will have no engine on its way down. It keeps its stage through the <see cref="ThinAir"/>, feels the drag,
/// burns off what that means it would miss its site by, and only then lets the stage go.
/// </summary>
public sealed class EntryTrim(Lander lander, Fall fall) : RocketPhase(lander.Rocket)
{
    private readonly StageShedding shedding = new(lander);
    private readonly double endUt = lander.State.Ut + ThinAir.Duration(lander.Body, lander.State.Orbit);
    private bool isShedding, isClear;

    public override string Name => "entry_trim";
    public override double TimeRemaining => Math.Max(0, endUt - State.Ut);

    public override Phase Next() => isClear ? new FreeFall(lander, fall) : this;

    public override Demand Fly()
    {
        if (!isShedding)
        {
            fall.Update();
            var trim = fall.Range.Fly();
            isShedding = fall.Range.IsSettled || State.Ut > endUt - lander.SheddingTime;
            if (!isShedding) return trim ?? new Demand(-State.SurfaceVelocity, 0);
        }
        var demand = shedding.Shed(State.Orbit.Momentum.Unit, lastChanceUt: endUt - Rocket.SettlingTime);
        isClear = demand is null;
        return demand ?? fall.Parachutes.Attitude;
    }
}
