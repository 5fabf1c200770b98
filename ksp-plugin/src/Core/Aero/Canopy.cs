using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Aero;

/// <summary>What open parachutes do.</summary>
public static class Canopy
{
    /// <summary>The names of a parachute's drag cubes.</summary>
    public const string Packed = "PACKED", HalfOpen = "SEMIDEPLOYED", Open = "DEPLOYED";

    /// <summary>m/s under parachutes that a capsule survives.</summary>
    public const double SafeDescent = 12;

    // m/s. Drag goes with the square of the speed, so one trial near the answer gives it.
    private const double TrialSpeed = 8;

    private const double NewtonsPerKilonewton = 1000;

    // A main canopy may open at about this many m/s, in air of this many kg/m³: that of 5 km over Kerbin.
    private const double OpeningSpeed = 280, OpeningDensity = 0.64;

    /// <summary>An estimate for a forecast, by the heating, which goes as √ρ·v³. In flight the game tells.</summary>
    public static bool IsSlowEnoughToOpen(double density, double speed) =>
        Math.Sqrt(density / OpeningDensity) * Math.Pow(speed / OpeningSpeed, 3) <= 1;

    /// <summary>
    /// The terminal speed of these parts in m/s, with every parachute open and the rocket fuel gone; infinite with
    /// no parachute.
    /// </summary>
    public static double DescentSpeed(List<CraftPart> parts, double gravity, double density)
    {
        var parachutes = parts.Where(part => part.Info.Parachute is not null);
        var drag = parachutes.Sum(part => Drag(part, Open, TrialSpeed, density));
        var mass = parts.Sum(LandingMass);
        return TrialSpeed * Math.Sqrt(mass * gravity / drag);
    }

    /// <summary>Drag over dynamic pressure in m², of one parachute in one of its shapes, at a low speed.</summary>
    public static double Area(CraftPart parachute, string cube) =>
        NewtonsPerKilonewton * Drag(parachute, cube, TrialSpeed, density: 1) / (TrialSpeed * TrialSpeed / 2);

    /// <summary>The factor by which that grows with the Mach number.</summary>
    public static double MachFactor(double mach) =>
        (DragCurves.Tip.At(mach) + DragCurves.Tail.At(mach)) * DragCurves.Overall.At(mach);

    /// <summary>Tonnes, with what no engine burns still aboard: ablator, ore and monopropellant.</summary>
    private static double LandingMass(CraftPart part)
    {
        if (part.Engine is not null) return part.DryMass;
        var kept = part.Tanks.Where(tank => tank.Resource.Flow is FlowMode.OwnPart or FlowMode.VesselEvenly);
        return part.DryMass + kept.Sum(tank => tank.Amount * tank.Resource.Density);
    }

    /// <summary>
    /// kN from one parachute, well below the speed of sound. The game reads a canopy's cube from the side,
    /// and one face square on is the least that it finds there.
    /// </summary>
    private static double Drag(CraftPart parachute, string cube, double speed, double density)
    {
        if (parachute.Info.DragCubes.Count == 0) return 0;
        var body = new DragBody(parachute.LooseCopy(), hasBodyLift: false);
        body.Cube.Morph(cube, cube, 1);
        var sideways = parachute.Rotation * Vec3.UnitZ * speed;
        var flow = new Airflow(sideways, spin: Vec3.Zero, density, mach: 0, parachute.Position);
        return new ExposedPart(body, Panel: null).Load(flow).Force.Length;
    }
}
