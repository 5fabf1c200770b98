using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Aero;

/// <summary>A craft's drag as one curve, for predictions that treat it as a point.</summary>
public static class DragArea
{
    // m/s, Pa of dynamic pressure and kg/m³: the air of a climb from Kerbin.
    private const double SoundSpeed = 320, TypicalPressure = 20_000, Densest = 1.1;

    private const double NewtonsPerKilonewton = 1000;

    // Density times speed, in SI units, at which the game's Reynolds factor is 1.
    private const double PlainFlow = 10;

    // Closest together where drag rises, about the speed of sound.
    private static readonly double[] ClimbMachs = [0.1, 0.5, 0.85, 1, 1.1, 1.4, 2, 3, 5, 8];

    private static readonly double[] FallMachs =
        [0.1, 0.5, 0.75, 0.85, 0.9, 1, 1.1, 1.2, 1.4, 1.7, 2, 2.5, 3, 4, 5, 6, 7.5, 10, 14, 25];

    /// <summary>
    /// Drag over dynamic pressure in m², by Mach number, end on and in air as dense as a rocket typically meets at
    /// each speed.
    /// </summary>
    public static Curve Of(Craft craft, bool noseFirst)
    {
        var model = new AeroModel(craft);
        var heading = craft.ControlRotation() * Vec3.UnitY * (noseFirst ? 1 : -1);
        return Curve.FromRows([.. ClimbMachs.Select(mach => new[] { mach, InClimb(model, heading, mach) })]);
    }

    /// <summary>One point of such a curve.</summary>
    /// <param name="heading">The way that the craft moves, in its own space.</param>
    public static double InClimb(AeroModel model, Vec3 heading, double mach) =>
        Along(model, heading, mach, Math.Min(Densest, 2 * TypicalPressure / Math.Pow(mach * SoundSpeed, 2)));

    /// <summary>For a fall through any air. It leaves out <see cref="DragCurves.PseudoReynolds"/>.</summary>
    public static Curve Falling(Craft craft, Vec3 heading)
    {
        var model = new AeroModel(craft);
        double[] Row(double mach) => [mach, Along(model, heading, mach, PlainFlow / (mach * SoundSpeed))];
        return Curve.FromRows([.. FallMachs.Select(Row)]);
    }

    private static double Along(AeroModel model, Vec3 heading, double mach, double density)
    {
        var speed = mach * SoundSpeed;
        var drag = -model.Load(heading * speed, Vec3.Zero, density, mach, Vec3.Zero).Force.Dot(heading);
        return NewtonsPerKilonewton * drag / (0.5 * density * speed * speed);
    }
}
