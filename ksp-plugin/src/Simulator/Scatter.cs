using KspMcp.Core.Maths;
using KspMcp.Simulator.Stock;

namespace KspMcp.Simulator;

/// <summary>How one run differs from the book, unseen by guidance. Seed 0 is the book.</summary>
public sealed record Scatter
{
    // The most by which each figure is off: as shares, in radians, in physics steps and in metres.
    private const double ThrustSpread = 0.02;
    private const double DragSpread = 0.15;
    private const double WheelSpread = 0.3;
    private const double GripSpread = 0.25;
    private const double InertiaSpread = 0.2;
    private const double MostMisalignment = 0.2 * Scalar.Degree;
    private const int LongestDelay = 3;
    private const int LongestCounterDelay = 5;
    private const double MostGroundError = 5;

    // Metres. They tilt the ground by 2° at a usual place, and by over 4° at one in a hundred.
    private const double BumpHeight = 1.2;

    // Of the craft's length. No log gives the centre of pressure, so this is a guess.
    private const double MostPressureShift = 0.05;

    // Factors, which are drawn evenly in their logarithm.
    private const double LeastMisreport = 0.2, MostMisreport = 6;
    private const double LeastCanopyDrag = 1 / MostCanopyDrag, MostCanopyDrag = 1.35;

    // The game counts the nozzles of every variant of a thruster, which on kRPC's test vessel is 2.2 times too many.
    private const double LeastRcsReport = 0.7, MostRcsReport = 2.3;

    // No stiffness or damping is published. An implicit solver at 50 Hz has 0.06 of critical damping at 1 Hz.
    private const double LeastStiffness = 1 / MostStiffness, MostStiffness = 4;
    private const double LeastDamping = 0.015, UsualDamping = 0.03, MostDamping = 0.06;

    /// <summary>It also draws a career's offers.</summary>
    public long Seed { get; init; }

    public double Thrust { get; init; } = 1;

    /// <summary>Of all that the air does, lift included.</summary>
    public double Drag { get; init; } = 1;

    /// <summary>Of an open parachute, on top of <see cref="Drag"/>.</summary>
    public double CanopyDrag { get; init; } = 1;

    /// <summary>The share of the craft's length by which the air acts ahead of where the book has it.</summary>
    public double PressureShift { get; init; }

    /// <summary>Of every nozzle, in its part's space.</summary>
    public Quat Misalignment { get; init; } = Quat.Identity;

    /// <summary>Physics steps between setting a control and its acting.</summary>
    public int ControlDelay { get; init; } = 1;

    /// <summary>Physics steps between a stage's firing and the counter's showing it.</summary>
    public int StageCounterDelay { get; init; }

    /// <summary>The torque that is reported over the torque that there is, as are the next three.</summary>
    public double ReportedWheelTorque { get; init; } = 1;

    public double ReportedRcsTorque { get; init; } = 1;
    public double ReportedGimbalTorque { get; init; } = 1;
    public double ReportedSurfaceTorque { get; init; } = 1;

    /// <summary>The inertia that is reported over the inertia that there is, in pitch, yaw and roll.</summary>
    public Vec3 ReportedInertia { get; init; } = new(1, 1, 1);

    /// <summary>Of open ground, against what a terrain query gives.</summary>
    public GroundError GroundError { get; init; }

    /// <summary>Of every joint, over what Core estimates.</summary>
    public double JointStiffness { get; init; } = 1;

    /// <summary>The share of critical damping that a bending mode has at 1 Hz.</summary>
    public double BendingDamping { get; init; } = UsualDamping;

    /// <summary>Of every tyre's friction, over its config's.</summary>
    public double TyreGrip { get; init; } = 1;

    public static Scatter FromSeed(long seed)
    {
        if (seed == 0) return new Scatter();
        var random = new SplitMix64(seed);
        double Share(double spread) => 1 + random.Within(spread);
        double Factor(double least, double most) => least * Math.Pow(most / least, random.NextFraction());
        // A new draw goes last, so that each seed keeps the draws that it had.
        return new Scatter
        {
            Seed = seed,
            Thrust = Share(ThrustSpread),
            Drag = Share(DragSpread),
            Misalignment = RandomTilt(random),
            ControlDelay = 1 + (int)(LongestDelay * random.NextFraction()),
            ReportedWheelTorque = Share(WheelSpread),
            GroundError = new GroundError(random.Within(MostGroundError), BumpHeight, unchecked((uint)seed)),
            ReportedGimbalTorque = Factor(LeastMisreport, MostMisreport),
            ReportedSurfaceTorque = Factor(LeastMisreport, MostMisreport),
            ReportedRcsTorque = Factor(LeastRcsReport, MostRcsReport),
            ReportedInertia = new Vec3(Share(InertiaSpread), Share(InertiaSpread), Share(InertiaSpread)),
            PressureShift = random.Within(MostPressureShift),
            CanopyDrag = Factor(LeastCanopyDrag, MostCanopyDrag),
            JointStiffness = Factor(LeastStiffness, MostStiffness),
            BendingDamping = Factor(LeastDamping, MostDamping),
            StageCounterDelay = (int)((LongestCounterDelay + 1) * random.NextFraction()),
            TyreGrip = Share(GripSpread),
        };
    }

    private static Quat RandomTilt(SplitMix64 random)
    {
        var axis = Quat.AxisAngle(Vec3.UnitY, random.Within(Math.PI)) * Vec3.UnitX;
        return Quat.AxisAngle(axis, random.Within(MostMisalignment));
    }
}
