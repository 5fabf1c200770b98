using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Landing.Laws;
using static KspMcp.Tests.Guidance.IdealWorlds;

namespace KspMcp.Tests.Guidance.Landing;

public static class FallLawTests
{
    private static readonly BurnSchedule Engine = new([SteadyBurn(6)]);

    // The gravity turn at a steady thrust of n times the weight, over flat ground, has a closed form: Citron, Dunin
    // and Meissinger, "A terminal guidance technique for lunar landing", 1964. The law's 24 steps are of first order.
    [Test(90.0), Test(45.0), Test(10.0)]
    public static void TheStopIsThatOfAGravityTurn(double degreesDown)
    {
        const double gravity = 2, n = 3, speed = 300;
        var sine = Math.Sin(degreesDown * Scalar.Degree);
        var cosine = Math.Cos(degreesDown * Scalar.Degree);
        var drop = speed * speed * (1 + sine * sine + 2 * n * sine) / (4 * gravity * (n * n - 1));
        var range = speed * speed * cosine * (2 * n + sine) / (gravity * (4 * n * n - 1));

        var start = Over(Flat(gravity), 20_000, speed * cosine, -speed * sine);
        var stop = StoppingHeight.Predict(start, 1, Engine, throttle: 1, dragFactor: 0);
        Near(drop, 20_000 - stop.Altitude, 0.02 * drop);
        Near(range, stop.Range, 0.02 * range + 1);
    }

    // Straight down, against a net a and a drag of k v², the stop takes ln(1 + k v² / a) / 2 k. Of a measured 0.001,
    // the law trusts 0.0008: ln(3) / 0.0016 = 687 m, where it would be 1,250 m with no air.
    [Test]
    public static void DragShortensTheStop()
    {
        var start = Over(Flat(2, new Air(1)), 5000, 0, -100);
        Near(687, 5000 - StoppingHeight.Predict(start, 1, Engine, 1, dragFactor: 0.001).Altitude, 25);
    }

    // In a g of 1 m/s², only 5 of the engine's 6 m/s² count: 100² / (2 × 4) = 1,250 m.
    [Test]
    public static void AVeryStrongEngineIsNotCountedOnInFull() =>
        Near(1250, 5000 - StoppingHeight.Predict(Over(Flat(1), 5000, 0, -100), 1, Engine, 1, 0).Altitude, 4);

    // From rest at 30 km, a fall gains 2 × 30,000 J/kg, which a net 0.8 × 10 − 2 m/s² take off in 10 km.
    [Test]
    public static void NoStopStartsHigherThanItsLengthAboveThePeaks()
    {
        var body = Flat(2);
        var ignition = StoppingHeight.HighestIgnition(body, Over(body, 30_000, 0, 0).Orbit, fullThrust: 10);
        Near(10_000 + body.HighestTerrain, ignition - body.Radius, 1);
    }

    // A fall against k v² alone has v = v₀ / (1 + k v₀ t). Thrust cancels gravity here.
    [Test]
    public static void TheObserverFindsTheDragFactor()
    {
        const double density = 0.5, factor = 2e-4, step = 0.02;
        var body = Flat(3);
        var observer = new DragObserver();
        for (var ut = 0.0; ut < 5; ut += step)
        {
            var speed = 400 / (1 + factor * density * 400 * ut);
            observer.Update(Over(body, 0, 0, -speed), Vec3.UnitX * 3, density * speed * speed / 2, ut, step);
        }
        Near(factor, observer.DragFactor, 0.002 * factor);
    }

    // 9,900 m at 2 m/s² take 99.5 s.
    [Test]
    public static void WithNoDragAFallIsAParabola()
    {
        var end = Fall(dragArea: 0, altitude: 9900, forward: 300);
        Near(99.5, end.Ut, 0.02);
        Near(new Vec3(FlatRadius, 29_850, 0), end.Motion.Position, 5);
    }

    // 0.4 m² on a tonne in air of 1 kg/m³ and 2 m/s² fall at 100 m/s. From rest, h / v + v ln 2 / g = 334.7 s.
    [Test]
    public static void WithDragAFallReachesItsTerminalSpeed() =>
        Near(334.7, Fall(dragArea: 0.4, altitude: 30_000, forward: 0).Ut, 0.02 * 334.7);

    // 40 m² on a tonne fall at 10 m/s.
    [Test]
    public static void CanopiesEndAFallAtTheirOwnSpeed()
    {
        var canopies = new Canopies(HalfOpenArea: 0, OpenArea: 39.6, LeastPressure: 0, OpeningHeight: 1000, 2, 8);
        var end = Fall(dragArea: 0.4, altitude: 5000, forward: 0, canopies);
        Near(10, end.Motion.SurfaceVelocity.Length, 2);
        Between(100, 900, end.Motion.Altitude);
    }

    // Each m/s moves the end 2 km back, or 500 m aside.
    [Test(-20_000.0, 0.0, 100.0, 0.0, 10.0), Test(-20_000.0, 5000.0, 100.0, 45.0, 14.14)]
    [Test(3000.0, 0.0, 20_000.0, 4.0, 0.0)]
    public static void AnOvershootIsBurntOffButAShortfallCannotBe(
        double ahead, double aside, double pressure, double degrees, double deltaV)
    {
        var trim = new RangeTrim(Vec3.UnitX * -2000, Vec3.UnitY * 500).Solve(new Vec3(ahead, aside, 0), pressure);
        Near(degrees, Math.Abs(trim.Angle) / Scalar.Degree, 0.01);
        Near(deltaV, trim.DeltaV, 0.01);
    }

    private static FallPoint Fall(double dragArea, double altitude, double forward, Canopies? canopies = null)
    {
        var body = Flat(2, new Air(1));
        var prediction = new FallPrediction(body, Curve.Constant(dragArea), Mass: 1, canopies);
        return prediction.From(Over(body, altitude, forward, 0).Orbit, body.Radius);
    }
}
