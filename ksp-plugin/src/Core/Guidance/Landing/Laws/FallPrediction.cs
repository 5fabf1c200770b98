using KspMcp.Core.Aero;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Landing.Laws;

/// <summary>A moment of a fall, in the inertial frame.</summary>
/// <param name="DragFactor">As <see cref="DragObserver.DragFactor"/> would give it.</param>
public readonly record struct FallPoint(StateVector Motion, double Ut, double DragFactor);

/// <summary>A ballistic entry: a point mass with its parachutes, flown by the leapfrog method.</summary>
/// <param name="DragArea">As <see cref="Aero.DragArea.Falling"/> gives it.</param>
/// <param name="Mass">Tonnes.</param>
public sealed record FallPrediction(Body Body, Curve DragArea, double Mass, Canopies? Canopies = null)
{
    // Seconds. A step covers at most this share of the height, so that the ground and the canopies are met on time.
    private const double LongestStep = 2, ShortestStep = 0.25, HeightShare = 1.0 / 8;

    // No fall takes so many. A path that skips out of the air ends here.
    private const int MostSteps = 1500;

    private const double KilogramsPerTonne = 1000;

    /// <summary>m/s² against the airflow, from the start until it has stopped.</summary>
    public double Thrust { get; init; }

    private IAtmosphere Air => Body.Atmosphere!;

    /// <param name="floor">Metres from the centre to the ground.</param>
    /// <param name="dragScale">The real drag over the model's.</param>
    /// <param name="path">Gains each moment on the way.</param>
    /// <returns>The end: on the ground, or where it hangs under full canopies and will fall straight down.</returns>
    public FallPoint From(Conic orbit, double floor, double dragScale = 1, List<FallPoint>? path = null)
    {
        var entry = AtEntry(orbit);
        var (position, velocity, ut) = (entry.Position, entry.Velocity, entry.Epoch);
        var speed = (velocity - Body.SurfaceVelocityAt(position)).Length;
        var outUt = Canopies is { AreOut: true } ? double.NegativeInfinity : double.PositiveInfinity;
        var lowUt = double.PositiveInfinity;
        var dragFactor = 0.0;
        for (var i = 0; i < MostSteps && position.Length > floor; i++)
        {
            var step = Scalar.Clamp(HeightShare * (position.Length - floor) / speed, ShortestStep, LongestStep);
            var middle = position + velocity * (step / 2);
            var (radius, up) = (middle.Length, middle.Unit);
            var wind = Body.SurfaceVelocityAt(middle);
            var halfFall = up * (-Body.Mu / (radius * radius) * step / 2);
            var airspeed = velocity + halfFall - wind;
            speed = airspeed.Length;
            var (height, sink) = (radius - floor, -airspeed.Dot(up));
            var altitude = Math.Max(0, radius - Body.Radius);
            var density = Air.Density(altitude, Math.Asin(up.Z) / Scalar.Degree);
            var mach = speed / Air.SpeedOfSound(altitude);

            var area = DragArea.At(mach);
            if (Canopies is { } canopies)
            {
                if (outUt > ut && sink > 0 && MayOpen(canopies, altitude, height, density, speed)) outUt = ut;
                if (lowUt > ut && height < canopies.OpeningHeight)
                    lowUt = ut - (canopies.OpeningHeight - height) / Math.Max(1, sink);
                var filling = ut - Math.Max(lowUt, outUt + canopies.HalfOpeningTime);
                if (ut >= outUt) area += canopies.Area(filling, mach);
                if (filling > canopies.FillingTime + LongestStep) break;
            }
            var flow = density * speed;
            dragFactor = dragScale * area * DragCurves.PseudoReynolds.At(flow) / (2 * KilogramsPerTonne * Mass);
            path?.Add(new FallPoint(new StateVector(Body, position, velocity), ut, dragFactor));

            if (speed < 2 * Thrust * step) break;

            // Implicit, which is exact for a drag that goes as the square of the speed.
            velocity = wind + airspeed * (1 / (1 + dragFactor * flow * step) - Thrust * step / speed) + halfFall;
            position = middle + velocity * (step / 2);
            ut += step;
        }
        var overrun = Math.Max(0, floor - position.Length) / Math.Max(1, -velocity.Dot(position.Unit));
        overrun = Math.Min(overrun, LongestStep);
        return new FallPoint(new StateVector(Body, position - velocity * overrun, velocity), ut - overrun, dragFactor);
    }

    private Conic AtEntry(Conic orbit)
    {
        var top = Body.Radius + Air.Depth;
        var wait = orbit.Position.Length > top ? orbit.TimeToRadius(top, rising: false) : 0;
        return Scalar.IsFinite(wait) ? orbit.At(orbit.Epoch + wait) : orbit;
    }

    private bool MayOpen(Canopies canopies, double altitude, double height, double density, double speed) =>
        Canopy.IsSlowEnoughToOpen(density, speed)
        && (height < canopies.OpeningHeight || Air.Pressure(altitude) >= canopies.LeastPressure);
}
