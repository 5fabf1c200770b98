using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Shuttles;

/// <summary>A rocket's pilot in space, and an aircraft's from the air on.</summary>
public sealed class ShuttlePilot(Homecoming way, RocketPilot inSpace, IPilot onWings) : IPilot
{
    public double Throttle => Present.Throttle;
    public Vec3 Stick => Present.Stick;
    public double AttitudeError => Present.AttitudeError;
    public bool CanTurn => Present.CanTurn;
    public bool IsHoldingForIgnition => Present.IsHoldingForIgnition;
    public Oscillation? Oscillation => Present.Oscillation;

    /// <summary>Whichever flies it now.</summary>
    public IPilot Present => way.IsOnWings ? onWings : inSpace;

    public void Sense() => Present.Sense();
    public void Steer(in Demand demand) => Present.Steer(demand);
    public void Actuate(in Demand demand) => Present.Actuate(demand);

    public void Release()
    {
        inSpace.Release();
        if (way.IsOnWings) onWings.Release();
    }
}
