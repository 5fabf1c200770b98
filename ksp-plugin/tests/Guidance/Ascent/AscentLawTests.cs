using KspMcp.Core.FuelFlow;
using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Ascent;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Orbital;
using KspMcp.Core.Orbits;
using static KspMcp.Tests.Guidance.IdealWorlds;

namespace KspMcp.Tests.Guidance.Ascent;

public static class AscentLawTests
{
    private const double Gravity = 10;

    private static readonly Body Plain = Flat(Gravity);

    /// <summary>The well-known 45° from Cape Canaveral, at 28.5° north, to the space station's 51.6°.</summary>
    [Test(51.6, false, 44.98), Test(51.6, true, 135.02), Test(10, false, 90), Test(180, false, -90)]
    public static void TheLaunchAzimuthGivesTheInclination(double inclination, bool southward, double azimuth)
    {
        var pad = new StateVector(Kerbin, Kerbin.PositionOf(28.5, 0, 0, 0), Vec3.Zero);
        var heading = pad.Heading(inclination * Scalar.Degree, southward);
        var north = pad.Up.Cross(Vec3.UnitY);
        Near(azimuth, Math.Atan2(heading.Y, heading.Dot(north)) / Scalar.Degree, 0.01);
    }

    /// <summary>
    /// Culler and Fried: at a steady thrust of n times the weight, and with z = tan(tilt / 2), the speed is
    /// C·z^(n−1)·(1 + z²). For n = 2 the height is then C²/g·(z²/2 − z⁶/6).
    /// </summary>
    [Test]
    public static void APredictedGravityTurnFollowsTheClosedForm()
    {
        const double startTilt = 20 * Scalar.Degree;
        const double startSpeed = 1000;
        var z0 = Math.Tan(startTilt / 2);
        var c = startSpeed / (z0 * (1 + z0 * z0));
        double Height(double z) => c * c / Gravity * (z * z / 2 - Math.Pow(z, 6) / 6);

        var velocity = GravityTurnLaw.Tilted(Vec3.UnitX, Vec3.UnitY, startTilt) * startSpeed;
        var start = StartOn(Plain, velocity, Steady(2 * Gravity));
        var course = new AscentCourse(Plain, FlatRadius + 2e6);
        var plan = new AscentPrediction(start, course, new AscentShape(Kick: 1e-3, Handover: 0), toOrbit: false).Run();
        foreach (var tilt in new[] { 30 * Scalar.Degree, 45 * Scalar.Degree, 60 * Scalar.Degree })
        {
            var waypoint = plan.At(FlatRadius + Height(Math.Tan(tilt / 2)) - Height(z0));
            // The thrust is held for steps of 2 s, and so lags the path by 1 s. That slows the turn by about 2%.
            Near(tilt, waypoint?.PathTilt ?? double.NaN, 0.03 * (tilt - startTilt));
        }
    }

    [Test]
    public static void APointMassThatRisesStraightUpGainsTheRocketEquationLessGravity()
    {
        // 3,000·ln(20/15) = 863.05 m/s in 50 s, of which gravity takes 500.
        var burn = new Burn(StartMass: 20, Flow: 0.1, Duration: 100, 300, 300, LockedShare: 0);
        var rocket = new PointMassRocket(StartOn(Plain, Vec3.Zero, new Performance(new BurnSchedule([burn]), 20)));
        for (var i = 0; i < 100; i++) rocket.Advance(Vec3.UnitX, throttle: 1, step: 0.5, mayBeOnPad: true);
        Near(863.05, rocket.DeltaVSpent, 0.01);
        Near(363.05, rocket.Motion.Climb, 0.01);
    }

    // The plan has the path at 0.5 and the nose at 0.52. The gain is 1.5, and at most 15° is added.
    [Test(0.5, 0.52), Test(0.4, 0.67), Test(1, 0.52 - Math.PI / 12)]
    public static void APathThatIsOffThePlanIsSteeredBack(double pathTilt, double noseTilt) =>
        Near(noseTilt, GravityTurnLaw.NoseTilt(new Waypoint(0, PathTilt: 0.5, NoseTilt: 0.52), pathTilt), 1e-12);

    [Test]
    public static void TheAirLimitsTheAngleAndTheThrottle()
    {
        Near(4, default(AirLoadLimits).Angle(20_000) / Scalar.Degree, 0.02);
        var given = new AirLoadLimits(MaxDynamicPressure: 20_000, MaxAngleOfAttack: 0.05);
        Equal(new[] { 0.035, 0.05, Math.PI }, new[] { 40_000.0, 5000, 0 }.Select(given.Angle));
        Near(1, given.Throttle(17_000), 1e-12);
        Near(0.5, given.Throttle(19_000), 1e-12);
        Near(0.05, given.Throttle(25_000), 1e-12);
    }

    [Test]
    public static void WithNoWeightLinearSineSteeringStartsOnTheCubicThatEndsLevel()
    {
        // Rising by h in T seconds, level at both ends, starts at 6·h/T²: 3 m/s² of the 10 for 5 km in 100 s.
        var body = Round(mu: 9e6 * FlatRadius, FlatRadius);
        var motion = new StateVector(body, Vec3.UnitX * FlatRadius, Vec3.UnitY * 2000);
        var steering = new LinearSineSteering(new AscentCourse(body, FlatRadius + 5000));
        var toGain = steering.Solve(motion, Steady(10));
        Near(100, steering.TimeToGo, 0.01);
        Near(0.3, toGain.Unit.X, 0.006);
    }

    [Test(6), Test(20)]
    public static void LinearSineSteeringFliesAnArcIntoTheWantedCircle(double acceleration)
    {
        const double step = 0.05;
        const double radius = 680_000;
        var body = Kerbin;
        var steering = new LinearSineSteering(new AscentCourse(body, radius));
        var orbit = new Conic(body.Mu, Vec3.UnitX * 672_000, new Vec3(250, 1300, 0), 0);
        do
        {
            var toGain = steering.Solve(StateVector.On(body, orbit), Steady(acceleration));
            orbit = Step(orbit, toGain.Unit * Math.Min(acceleration, toGain.Length / step), step);
        }
        while (steering.TimeToGo > step && orbit.Epoch < 600);
        Near(radius, orbit.Periapsis, 400);
        Near(radius, orbit.Apoapsis, 400);
    }

    [Test(15), Test(30)]
    public static void ThePlannedKickIsTheCheapestNearbyAndCostsMoreThanImpulses(double acceleration)
    {
        var body = Round(KerbinMu, 600_000, new Air(density: 1.2, scaleHeight: 5600), rotationRate: 3e-4);
        var start = StartOn(body, Vec3.UnitY * 180, Steady(acceleration));
        var course = new AscentCourse(body, 680_000) { Orbit = new TargetOrbit(body, 680_000, 680_000) };
        var planner = new AscentPlanner(start, course);
        while (!planner.IsDone) planner.Step();

        var best = planner.Best;
        foreach (var ratio in new[] { 0.8, 1.25 })
        {
            var shape = best.Shape with { Kick = best.Shape.Kick * ratio };
            var neighbour = new AscentPrediction(start, course, shape, toOrbit: true).Run();
            // Kicks that the limit on q·α cuts short all fly the same path.
            That(best.Cost <= neighbour.Cost, "no neighbour is cheaper");
        }
        // A Hohmann transfer from the ground: 2,500.8 m/s less the ground's own 180, and 72.4 m/s at the top.
        That(best.DeltaV > 2393.2 && best.FuelLasts, "it gets there, and does not beat two impulses");
    }

    // From 10 m/s at 2 m/s², 200 m take 10 s and end at 30 m/s. Held to 20 m/s, it covers 75 m in 5 s, and then 125 m.
    [Test(100, 10), Test(20, 11.25)]
    public static void ARidgeIsReachedByAcceleratingUpToATopSpeed(double topSpeed, double seconds) =>
        Near(seconds, AirlessClimbLaw.TimeToCover(200, speed: 10, topSpeed, acceleration: 2), 1e-12);

    // A ridge 100 m up and 20 s off is cleared by a twentieth of its distance, and by 400 m at most.
    [Test(2000, 10), Test(50_000, 25)]
    public static void TheClimbClearsARidgeByMoreWhenItIsFar(double distance, double climb) =>
        Near(climb, AirlessClimbLaw.ClimbToClear(200_000, 200_100, distance, time: 20), 1e-9);

    // Of 8 m/s², 1.6 bear the weight, and a quarter of the error in the climb is made good each second.
    [Test(0, 0.2), Test(9.6, 0.5), Test(-50, 0)]
    public static void TheAirlessPitchBearsTheWeightAndNeverPointsDown(double climbError, double sine) =>
        Near(sine, AirlessClimbLaw.PitchSine(netGravity: 1.6, climbError, acceleration: 8), 1e-12);

    private static StagedDrag NoDrag => new(Curve.Constant(0));

    private static AscentStart StartOn(Body body, Vec3 velocity, Performance performance) => new(
        new StateVector(body, Vec3.UnitX * body.Radius, velocity), 0, performance, NoDrag, body.Radius);
}
