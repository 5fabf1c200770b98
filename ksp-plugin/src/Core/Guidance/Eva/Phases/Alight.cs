using KspMcp.Core.Guidance.Eva.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva.Phases;

/// <summary>Down to a standstill on the ground. A jetpack that cannot lift pushes the kerbal clear.</summary>
public sealed class Alight(Spacewalker walker) : KerbalPhase(walker)
{
    // m/s at touchdown, and at which the kerbal counts as still.
    private const double Sink = 0.4, Still = 0.05;

    // Metres of a fall that needs no help.
    private const double Hop = 1;

    public override string Name => "alighting";

    protected override double Remaining => State.HeightAboveGround;
    protected override double Patience => 30;
    protected override bool IsDone => Kerbal.Stance == Stance.Swimming || (Kerbal.IsOnFoot && IsStill);

    private bool IsStill => State.SurfaceVelocity.Length < Still;

    protected override KerbalDemand Act() => new(new KerbalControls(Thrust: Thrust()));

    private Vec3? Thrust()
    {
        if (Kerbal.Stance != Stance.Floating) return null;
        if (Walker.CanFly)
        {
            var speed = JetpackLaw.SpeedFor(State.HeightAboveGround, Kerbal.PackAcceleration - Walker.Gravity);
            return ThrustFor(-State.Up * Math.Max(Sink, speed), vessel: null);
        }

        if (State.HeightAboveGround < Hop) return null;

        var over = Walker.Neighbors.Find(vessel => vessel.Zone.Holds(Walker.Within(vessel)));
        return over is null ? State.Up : Walker.Flat(State.Position - over.ToInertial(over.Zone.Center)).Unit;
    }
}
