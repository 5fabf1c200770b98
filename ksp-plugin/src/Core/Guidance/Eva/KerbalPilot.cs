using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>What a phase wants of a kerbal for one step.</summary>
/// <param name="Deed">A key that is pressed once, such as "Grab".</param>
public sealed record KerbalDemand(KerbalControls Controls, Action<IEva>? Deed = null);

/// <summary>Works a kerbal's keys. The game keeps a kerbal upright, so there is no attitude to control.</summary>
public sealed class KerbalPilot(Spacewalker walker) : IPilot
{
    public double Throttle { get; private set; }
    public Vec3 Stick => Vec3.Zero;
    public double AttitudeError => 0;
    public bool CanTurn => false;
    public bool IsHoldingForIgnition => false;
    public Oscillation? Oscillation => null;

    private IEva Eva => walker.Host.Flight.Eva;

    public void Sense() => walker.Sense();

    public void Steer(in Demand demand) => Throttle = demand.Kerbal?.Controls.Thrust?.Length ?? 0;

    public void Actuate(in Demand demand)
    {
        if (demand.Kerbal is not { } wanted || !walker.Kerbal.IsReady) return;

        Eva.Steer(wanted.Controls);
        wanted.Deed?.Invoke(Eva);
    }

    public void Release() => Eva.Steer(null);
}
