using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>A rocket's pilot in space, and an aircraft's in the air. One lets go as the other takes over.</summary>
/// <param name="choose">Gives whichever is to fly it now.</param>
public sealed class RelayPilot(Func<IPilot> choose) : IPilot
{
    public double Throttle => Present.Throttle;
    public Vec3 Stick => Present.Stick;
    public double AttitudeError => Present.AttitudeError;
    public bool CanTurn => Present.CanTurn;
    public bool IsHoldingForIgnition => Present.IsHoldingForIgnition;
    public Oscillation? Oscillation => Present.Oscillation;

    public IPilot Present { get; private set; } = choose();

    public void Sense() => Present.Sense();

    public void Steer(in Demand demand)
    {
        var next = choose();
        if (next != Present) Present.Release();
        Present = next;
        Present.Steer(demand);
    }

    public void Actuate(in Demand demand) => Present.Actuate(demand);
    public void Release() => Present.Release();
}
