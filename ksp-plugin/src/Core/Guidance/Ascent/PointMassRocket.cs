using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>A rocket as a point, under thrust, drag and gravity. It is integrated by the leapfrog method.</summary>
public sealed class PointMassRocket
{
    // m/s of climb at which it has left the pad.
    private const double LiftOffSpeed = 1;

    private const double KilogramsPerTonne = 1000;

    private readonly BurnSchedule schedule;
    private readonly StagedDrag drag;
    private double pressureRatio;
    private double dragAcceleration;

    public PointMassRocket(AscentStart start)
    {
        schedule = start.Performance.Schedule;
        drag = start.Drag;
        Motion = start.Motion;
        Mass = start.Performance.Mass;
        SampleAir();
    }

    public StateVector Motion { get; private set; }
    public double Mass { get; private set; }

    /// <summary>Seconds since the start.</summary>
    public double Time { get; private set; }

    public double DeltaVSpent { get; private set; }

    /// <summary>Pa.</summary>
    public double DynamicPressure { get; private set; }

    /// <summary>The greatest √ρ·v³ so far, in SI units. Heating follows it, by Sutton and Graves' relation.</summary>
    public double PeakHeating { get; private set; }

    /// <summary>The greatest dynamic pressure so far.</summary>
    public double PeakPressure { get; private set; }

    /// <summary>The greatest m/s² of drag so far.</summary>
    public double PeakDrag { get; private set; }

    public Performance Performance => new(schedule, Mass);

    /// <summary>m/s² at full throttle, in this air.</summary>
    public double Acceleration => schedule.Acceleration(Mass, pressureRatio);

    public bool SolidsBurn => schedule.At(Mass) is { LockedShare: > 0 } burn && Mass < burn.StartMass;

    /// <param name="mayBeOnPad">If it is too heavy to rise, it stands and burns fuel.</param>
    public void Advance(Vec3 direction, double throttle, double step, bool mayBeOnPad)
    {
        // Solid motors give their share whatever the throttle is.
        if (throttle > 0) throttle = Scalar.Lerp(throttle, 1, schedule.At(Mass)?.LockedShare ?? 0);
        var meanMass = schedule.MassAfter(Mass, throttle * step / 2);
        var thrust = throttle * schedule.Acceleration(meanMass, pressureRatio);

        var middle = Motion.Position + Motion.Velocity * (step / 2);
        var gravity = middle.Unit * (Motion.Body.Mu / middle.LengthSquared);
        var acceleration = direction * thrust - Motion.SurfaceVelocity.Unit * dragAcceleration - gravity;
        var stands = mayBeOnPad && Motion.Climb <= LiftOffSpeed && acceleration.Dot(Motion.Up) <= 0;
        if (!stands)
        {
            var velocity = Motion.Velocity + acceleration * step;
            Motion = new StateVector(Motion.Body, middle + velocity * (step / 2), velocity);
        }

        Mass = schedule.MassAfter(Mass, throttle * step);
        DeltaVSpent += thrust * step;
        Time += step;
        SampleAir();
    }

    private void SampleAir()
    {
        var altitude = Motion.Altitude;
        if (Motion.Body.Atmosphere is not { } air || altitude >= air.Depth)
        {
            DynamicPressure = 0;
            pressureRatio = 0;
            dragAcceleration = 0;
            return;
        }
        var speed = Motion.SurfaceVelocity.Length;
        var density = air.Density(altitude);
        var mach = speed / air.SpeedOfSound(altitude);
        DynamicPressure = 0.5 * density * speed * speed;
        pressureRatio = air.Pressure(altitude) / air.Pressure(0);
        dragAcceleration = DynamicPressure * drag.At(Mass, mach) / (KilogramsPerTonne * Mass);
        PeakPressure = Math.Max(PeakPressure, DynamicPressure);
        PeakDrag = Math.Max(PeakDrag, dragAcceleration);
        PeakHeating = Math.Max(PeakHeating, Math.Sqrt(density) * speed * speed * speed);
    }
}
