using KspMcp.Core.Maths;

namespace KspMcp.Core.Aero.Winged;

/// <summary>Each in kN for a pascal of dynamic pressure; the moment, nose up, in kN·m.</summary>
public readonly record struct Coefficients(double Lift, double Drag, double Moment)
{
    public Coefficients Towards(Coefficients other, double share) => new(
        Scalar.Lerp(Lift, other.Lift, share),
        Scalar.Lerp(Drag, other.Drag, share),
        Scalar.Lerp(Moment, other.Moment, share));
}

/// <summary>
/// An aircraft's lift, drag and pitching moment by angle of attack and Mach number, with its controls at neutral. It
/// is a table of <see cref="AeroModel"/>, each column of which is worked out when it is first needed.
/// </summary>
/// <param name="control">How the control part is turned.</param>
/// <param name="pivot">What the moment is about, in the craft's space.</param>
public sealed class Polar(AeroModel model, Quat control, Vec3 pivot)
{
    // Density times speed, in SI units, at which the game's Reynolds factor is 1.
    private const double PlainFlow = 10;

    // Closest together where the wings' curves bend most.
    private static readonly double[] Machs =
        [0, 0.08, 0.15, 0.22, 0.3, 0.4, 0.5, 0.65, 0.85, 0.95, 1.1, 1.4, 2, 3, 5, 8];

    // The stock wing lifts most at the last of these.
    private static readonly double[] Angles =
        [.. new[] { -15, -5, 0, 2, 4, 7, 10, 14, 18, 24, 30 }.Select(degrees => degrees * Scalar.Degree)];

    private readonly Coefficients[]?[] columns = new Coefficients[Machs.Length][];

    public Coefficients At(double angle, double mach)
    {
        var (row, share) = Bracket(Angles, angle);
        var column = Bracket(Machs, mach);
        return Cell(row, column).Towards(Cell(row + 1, column), share);
    }

    /// <summary>What the game's Reynolds factor makes of its drag. It acts on all but the drag of its lift.</summary>
    /// <param name="flow">Density times speed, in SI units.</param>
    public double DragFactor(double angle, double mach, double flow) =>
        1 + (DragCurves.PseudoReynolds.At(flow) - 1) * At(0, mach).Drag / At(angle, mach).Drag;

    /// <summary>Radians at which it has that much lift; the table's end for more than it ever has.</summary>
    public double AngleFor(double lift, double mach)
    {
        var column = Bracket(Machs, mach);
        var below = Cell(0, column).Lift;
        if (lift <= below) return Angles[0];
        for (var row = 1; row < Angles.Length; row++)
        {
            var above = Cell(row, column).Lift;
            if (lift <= above) return Scalar.Lerp(Angles[row - 1], Angles[row], (lift - below) / (above - below));
            below = above;
        }
        return Angles[Angles.Length - 1];
    }

    private static (int Index, double Share) Bracket(double[] keys, double value)
    {
        var index = 0;
        while (index < keys.Length - 2 && keys[index + 1] < value) index++;
        return (index, Scalar.Clamp((value - keys[index]) / (keys[index + 1] - keys[index]), 0, 1));
    }

    private Coefficients Cell(int row, (int Index, double Share) column) =>
        Column(column.Index)[row].Towards(Column(column.Index + 1)[row], column.Share);

    private Coefficients[] Column(int index) => columns[index] ??= MeasureColumn(Machs[index]);

    private Coefficients[] MeasureColumn(double mach) => Array.ConvertAll(Angles, angle => Measure(angle, mach));

    private Coefficients Measure(double angle, double mach)
    {
        var heading = control * new Vec3(0, Math.Cos(angle), Math.Sin(angle));
        var upward = control * new Vec3(0, Math.Sin(angle), -Math.Cos(angle));
        var (force, torque) = model.Load(heading, Vec3.Zero, PlainFlow, mach, pivot);
        const double pressure = PlainFlow / 2;
        var noseUp = UnityAxes.SwapAxial(control.Inverse * torque).X;
        return new Coefficients(force.Dot(upward) / pressure, -force.Dot(heading) / pressure, noseUp / pressure);
    }
}
