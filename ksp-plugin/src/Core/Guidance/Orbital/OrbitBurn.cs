using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Orbital;

/// <summary>Burns until the vessel has the velocity that a manoeuvre requires.</summary>
public sealed class OrbitBurn(Rocket rocket, Maneuver maneuver, Func<Phase?> then) : RocketPhase(rocket)
{
    private readonly BurnTaper taper = new();
    private readonly GivingWay traffic = new(rocket);

    public override string Name => "orbit_burn";
    public override double TimeRemaining => Rocket.Propulsion.TimeFor(ToGain.Length);

    private Vec3 ToGain => maneuver.ToGain(Rocket.Motion, State.Ut);

    public override Phase? Next() => taper.IsDone && !Rocket.Propulsion.SolidsBurn ? then() : this;

    public override Demand Fly()
    {
        var toGain = ToGain;
        var propulsion = Rocket.Propulsion;
        return traffic.Divert(toGain)
            ?? taper.Fly(toGain, propulsion.Acceleration, propulsion.IsThrusting, Rocket.HeldThrust);
    }
}
