using KspMcp.Core.Guidance.Docking.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Docking;

/// <summary>Holds the ports square, and flies the <see cref="ApproachCorridor"/> on RCS until they latch.</summary>
public sealed class DockingApproach(Rocket rocket, DockingGoal goal) : RocketPhase(rocket)
{
    // Radians between the ports at which it may close, well within what a latch takes.
    private const double Aligned = 3 * Scalar.Degree;

    // Steps between looks at the part tree, which are costly, to see that RCS still has propellant.
    private const int RcsInterval = 250;

    // Steps that the game is given to load a target that has come into range.
    private const int LoadingSteps = 250;

    private readonly VesselState targetState = new();
    private IBerth? ports;
    private RcsTranslation rcs;
    private double distance;
    private int steps;

    public override string Name => "docking";
    public override double TimeRemaining => ApproachCorridor.TimeToDock(distance);

    // It ends when the game makes one vessel of the two.
    public override Phase Next() => this;

    public override Demand Fly()
    {
        if (steps % RcsInterval == 0) MeasureRcs();
        steps++;
        if (Rocket.Host.Fleet.Nearby(goal.TargetId) is not { } target) return AwaitTarget();
        target.Read(targetState);
        ports ??= goal.Claw is { } claw
            ? ClawBerth.Choose(Rocket, target, targetState, claw)
            : DockingPorts.Choose(Rocket, target, goal);
        var (ownPort, facing) = Rocket.Vessel.PortPose(ports.Own);
        var (farPort, axis) = ports.FarPose(target, targetState);
        distance = (ownPort - farPort).Length;

        // Where the port would be, were the vessel square already: so a turn does not look like drift.
        var squared = State.Position + Quat.FromTo(facing, -axis) * (ownPort - State.Position);
        var corridor = new ApproachCorridor(ports.KeepOut, rcs.Weakest);
        var wanted = corridor.Velocity(squared - farPort, axis, isAligned: facing.AngleTo(-axis) < Aligned);
        // Close in, it swings round with a target that turns. Further out, it follows only the port.
        var velocity = VelocityRelativeTo(distance < ports.KeepOut ? State.Position : farPort);
        var toOwnAxes = State.Attitude.Inverse;
        return new Demand(-axis, 0)
        {
            Axis = toOwnAxes * facing,
            Translation = rcs.Stick(toOwnAxes * (wanted - velocity)),
            LocksStaging = true,
        };
    }

    /// <summary>To a point that turns with the target.</summary>
    private Vec3 VelocityRelativeTo(Vec3 point)
    {
        var spin = targetState.Attitude * targetState.AngularVelocity;
        return State.Velocity - targetState.Velocity - spin.Cross(point - targetState.Position);
    }

    private void MeasureRcs()
    {
        rcs = RcsThrusters.Of(Rocket.Vessel.Describe(), State);
        if (!rcs.ServesEveryWay)
            throw new GuidanceFailure(
                FailureCause.OutOfFuel,
                Invariant($"RCS has run dry, {distance:F0} m from the port."),
                "Bring more monopropellant.");
    }

    private Demand AwaitTarget()
    {
        if (steps < LoadingSteps) return new Demand(State.Nose, 0);
        throw new GuidanceFailure(
            FailureCause.Unreachable, $"{goal.TargetName} is out of range.", "Start guidance again.");
    }
}
