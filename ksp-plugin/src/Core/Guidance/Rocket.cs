using KspMcp.Core.Comms;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance;

/// <summary>A rocket as its phases and its pilot see it.</summary>
public sealed record Rocket(
    IHost Host,
    IVessel Vessel,
    VesselState State,
    RocketGoal Goal,
    Propulsion Propulsion,
    AttitudeController Attitude,
    SolarPanels Panels)
{
    /// <summary>Seconds out of warp before an engine is needed, in which the vessel settles.</summary>
    public const double SettlingTime = 10;

    // Seconds. A vessel that turns more slowly than this finishes its turn on the gimbal.
    private const double LongestTurn = 240;

    // Seconds of coast that are worth turning to the Sun for.
    private const double ShortestSunlitCoast = 600;

    // Radians off the Sun within which a vessel on rails counts as having turned to it.
    private const double SunlitAngle = 50 * Scalar.Degree;

    // Radians off a burn within which a probe that is out of touch has no turn left to make.
    private const double AimedAngle = 5 * Scalar.Degree;

    public Contact Contact { get; } = new(Host, Vessel, State);

    /// <summary>What <see cref="BurnTaper"/> must know of a vessel that cannot be steered; else null.</summary>
    public HeldThrust? HeldThrust =>
        State.Signal.AllowsSteering ? null : new HeldThrust(State.Attitude * Propulsion.ThrustAxis, State.StepLength);

    public StateVector Motion => new(State.Body, State.Position, State.Velocity);

    /// <summary>Seconds that must be allowed before a burn in any direction.</summary>
    public double LeadTime => LeadTimeToTurn(Math.PI);

    public static Rocket Of(IHost host, IVessel vessel, VesselState state, RocketGoal goal)
    {
        var staging = new StagingOptions(goal.Autostage, goal.Options.MinStage ?? 0);
        var propulsion = new Propulsion(vessel, state, staging, mayUseRcs: !goal.Descends);
        var air = new AirStability(state, propulsion);
        var attitude = new AttitudeController(state, air, new PartEstimates(state, propulsion));
        return new Rocket(host, vessel, state, goal, propulsion, attitude, new SolarPanels(vessel, state, propulsion));
    }

    /// <summary>Seconds that must be allowed before a burn that lies so many radians from the nose.</summary>
    public double LeadTimeToTurn(double angle) => SettlingTime + Math.Min(Attitude.TurnTime(angle), LongestTurn);

    /// <summary>Before a burn that would do only harm if it were cut short.</summary>
    public void RequireDeltaV(double needed, string purpose)
    {
        var left = Propulsion.Schedule.DeltaVLeft(State.Mass);
        if (left < needed)
            throw new GuidanceFailure(
                FailureCause.OutOfFuel,
                Invariant($"{purpose} takes {needed:F1} m/s, and the vessel has {left:F1}: ")
                    + Invariant($"it lacks {needed - left:F1}."),
                FuelAdvice());
    }

    /// <summary>
    /// Waits for a time, and by then points the thrust along a direction. A long wait is spent with the fixed solar
    /// panels to the Sun. A probe that will be out of touch by then turns while it still can.
    /// </summary>
    public Demand CoastTo(double ut, Vec3 direction)
    {
        var turnBy = Contact.LastBefore(ut, LeadTime) ?? State.Ut;
        if (turnBy < ut && turnBy <= State.Ut)
        {
            var isAimed = (State.Attitude * Propulsion.ThrustAxis).AngleTo(direction) < AimedAngle;
            return WaitUntil(ut - (isAimed ? SettlingTime : LeadTime), direction);
        }
        var spareTime = turnBy - LeadTime - SettlingTime - State.Ut;
        if (spareTime > 0 && SunPointing(spareTime) is { } sunward) return sunward;
        return WaitUntil(turnBy - SettlingTime, direction);
    }

    private Demand WaitUntil(double warpEnds, Vec3 direction) =>
        new(direction, 0, CoastUntil: warpEnds > State.Ut ? warpEnds : null)
        {
            IsSteady = State.AirDensity <= 0 && State.Ut + PhysicsWarpLimit.Lead < warpEnds + SettlingTime,
        };

    private string FuelAdvice()
    {
        if (Propulsion.Staging.HeldBack is { } why) return $"More is aboard, but {why}.";
        return Propulsion.Rcs is null
            ? "Choose a cheaper goal, or bring more fuel."
            : "No engine has fuel, so that is what its RCS can give. Choose a cheaper goal.";
    }

    private Demand? SunPointing(double spareTime)
    {
        if (Panels.FindSunwardAxis() is not { } axis) return null;
        var toSun = PatchedConics.SunPosition(State.Body, State.Ut) - State.Position;
        var isWarpingInSun = State.Packed && (State.Attitude * axis).AngleTo(toSun) < SunlitAngle;
        if (spareTime <= ShortestSunlitCoast && !isWarpingInSun) return null;
        return new Demand(toSun, 0, CoastUntil: State.Ut + spareTime) { Axis = axis, IsSteady = true };
    }
}
