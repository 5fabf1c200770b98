using KspMcp.Core.Aero;
using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Control;

/// <summary>
/// Measures the air that a vessel has found. On a coast, what its speed loses beyond a conic's is drag, and that is
/// set against the estimate for its shape in the attitude that it really has.
/// </summary>
public sealed class AirGauge(VesselState state, Propulsion propulsion)
{
    // m/s of drag from which the measure stands clear of the errors in the game's velocities.
    private const double Enough = 1.5;

    // m/s of drag after which earlier ones weigh a third as much: the estimate's error changes with the Mach number.
    private const double Memory = 100;

    // Steps in each measure, since an estimate is costly.
    private const int Interval = 5;

    private (Craft Craft, AeroModel Model)? shape;
    private (Conic Orbit, int Parts, double Drag)? start;
    private int steps;

    // m/s: as it was felt, as estimated for the air that the game shows, and as estimated for typical air.
    private double felt, estimated, typical;

    public bool IsSure => estimated >= Enough;

    /// <summary>The vessel's drag over the estimate, in the same air.</summary>
    public double DragScale => IsSure ? felt / estimated : 1;

    /// <summary>The same, with the air's own difference from the typical.</summary>
    public double WholeScale => IsSure ? felt / typical : 1;

    /// <summary>The density here, over that which is typical.</summary>
    public double DensityRatio
    {
        get
        {
            var latitude = Math.Asin(state.Up.Z) / Scalar.Degree;
            var usual = state.Body.Atmosphere!.Density(state.Altitude, latitude);
            return usual > 0 && state.AirDensity > 0 ? state.AirDensity / usual : 1;
        }
    }

    /// <summary>Call it once a step, for as long as no parachute is out.</summary>
    public void Update()
    {
        if (propulsion.IsThrusting || state.Packed || state.AirDensity <= 0)
        {
            start = null;
            return;
        }
        steps++;
        if (steps % Interval != 0) return;
        var drag = EstimatedDrag();
        if (start is { } before && before.Parts == state.PartCount) Record(before.Orbit, (before.Drag + drag) / 2);
        start = (state.Orbit, state.PartCount, drag);
    }

    private void Record(in Conic before, double meanDrag)
    {
        var expected = meanDrag * (state.Ut - before.Epoch);
        var kept = Math.Exp(-expected / Memory);
        felt = kept * felt + (before.At(state.Ut).Velocity - state.Velocity).Dot(state.SurfaceVelocity.Unit);
        estimated = kept * estimated + expected;
        typical = kept * typical + expected / DensityRatio;
    }

    /// <summary>m/s².</summary>
    private double EstimatedDrag()
    {
        var craft = propulsion.Craft;
        if (shape?.Craft != craft) shape = (craft, new AeroModel(craft));
        var velocity = craft.ControlRotation() * UnityAxes.Swap(state.Attitude.Inverse * state.SurfaceVelocity);
        var (force, _) = shape.Value.Model.Load(velocity, Vec3.Zero, state.AirDensity, state.Mach, Vec3.Zero);
        return -force.Dot(velocity.Unit) / state.Mass;
    }
}
