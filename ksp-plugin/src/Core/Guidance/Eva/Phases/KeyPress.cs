using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance.Eva.Phases;

/// <summary>Presses one key, once, and waits until the game shows its effect.</summary>
/// <param name="key">Null to wait only.</param>
public sealed class KeyPress(Spacewalker walker, string name, Action<IEva>? key, Func<bool> hasWorked)
    : KerbalPhase(walker)
{
    private bool isPressed;

    public override string Name => name;

    /// <summary>A vessel beside which a kerbal who is off the ground keeps still meanwhile.</summary>
    public Neighbor? Beside { get; init; }

    protected override double Patience => 15;
    protected override bool IsDone => hasWorked();

    protected override KerbalDemand Act()
    {
        var hovers = Beside is not null && Kerbal.Stance == Stance.Floating && Walker.CanFly;
        return new KerbalDemand(new KerbalControls(Thrust: hovers ? ThrustFor(default, Beside) : null), Press);
    }

    private void Press(IEva eva)
    {
        if (!isPressed) key?.Invoke(eva);
        isPressed = true;
    }
}
