using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using KspMcp.Simulator;

namespace KspMcp.Tests.Simulator;

public static class PhysicsTests
{
    [Test]
    public static void ARocketOnThePadTurnsWithThePlanet()
    {
        var rig = Rig.OnPad(Files.Example("orbiter"));
        var before = rig.State.Position;
        rig.Run(60);
        Near(Quat.AxisAngle(Vec3.UnitZ, 60 * rig.State.Body.RotationRate) * before, rig.State.Position, 1e-3);
        Equal(Situation.Prelaunch, rig.State.Situation);
    }

    [Test]
    public static void ClampsHoldARocketAtFullThrustUntilTheirStage()
    {
        var rig = Burning(Rig.OnPad(Files.Example("rockets/heavy")));
        rig.Run(3);
        var weight = rig.State.Mass * rig.State.Body.SurfaceGravity;
        That(rig.State.Engines.Sum(engine => engine.Thrust) > weight, "it could lift");
        Near(0, rig.State.SurfaceVelocity.Length, 1e-6);
        rig.Call("flight_stage");
        rig.Run(3);
        Between(5, 50, rig.State.VerticalSpeed);
        Equal(1, rig.Events("flight.liftoff").Count);
    }

    [Test]
    public static void ATankBurntInVacuumGivesTheRocketEquationsDeltaV()
    {
        var rig = Rig.OnPad(Files.Example("minimal_rocket")).PutInOrbit(3e7, 3e7);
        var (mass, coast) = (rig.State.Mass, rig.State.Orbit);
        Burning(rig).RunUntil(() => rig.State.Engines[0].Flameout, 60);
        var ideal = 320 * Scalar.StandardGravity * Math.Log(mass / (mass - 1));
        Between(1e-5, 1e-4, rig.State.Mass - (mass - 1), "the tonnes of dregs");
        Near(ideal, (rig.State.Velocity - coast.At(rig.Ut).Velocity).Length, 1);
        Near(ideal, rig.Call("flight_state").Number("delta_v_spent"), 1);
        Equal(1, rig.Events("flight.flameout").Count);
    }

    [Test(0, 1.0), Test(4, 1e-3)]
    public static void ACoastFollowsItsConicOnRailsAndOff(int warp, double metres)
    {
        var rig = Rig.OnPad(Files.Example("minimal_rocket")).PutInOrbit(150_000, 400_000, 30);
        var orbit = rig.State.Orbit;
        Equal(warp, rig.Call("flight_warp", Invariant($"{{'rate_index': {warp}}}"))["rate_index"]);
        rig.RunUntil(() => rig.Ut > orbit.Epoch + 0.6 * orbit.Period);
        Near(orbit.At(rig.Ut).Position, rig.State.Position, metres);
        Equal(1, rig.Events("flight.apoapsis.reached").Count);
    }

    [Test]
    public static void RailsEndAboveTheAir()
    {
        var rig = Rig.OnPad(Files.Example("minimal_rocket"));
        Place(rig, height: 900_000, climb: 0);
        rig.Simulation.Host.Flight.SetWarp(WarpMode.Rails, 7);
        rig.RunUntil(() => !rig.State.Packed);
        Between(69_000, 71_000, rig.State.Altitude);
    }

    [Test]
    public static void AnEscapeFromTheMunEntersKerbinsSphereWithoutAJump()
    {
        var rig = Rig.OnPad(Files.Example("minimal_rocket")).PutInOrbit(664_000, 2_536_000, body: "Mun");
        var (mun, orbit) = (rig.State.Body, rig.State.Orbit);
        rig.Call("flight_warp", "{'rate_index': 4}");
        rig.RunUntil(() => rig.State.Body != mun);
        Equal("Kerbin", rig.Events("flight.soi.changed").Last().Text("data.body"));
        Near(mun.Orbit!.Value.At(rig.Ut).Position + orbit.At(rig.Ut).Position, rig.State.Position, 1);
        Near(mun.Orbit!.Value.At(rig.Ut).Velocity + orbit.At(rig.Ut).Velocity, rig.State.Velocity, 0.1);
    }

    [Test(1, 3), Test(300, 0)]
    public static void TheGroundBreaksOnlyWhatHitsItHard(int speed, int partsLeft)
    {
        var rig = Rig.OnPad(Files.Example("minimal_rocket"));
        Place(rig, height: 0.5, climb: -speed);
        rig.Run(10);
        Equal(partsLeft, rig.Vessel is null ? 0 : rig.State.PartCount);
        Equal(1, rig.Events(partsLeft > 0 ? "flight.touchdown" : "flight.vessel_lost").Count);
    }

    [Test]
    public static void AProbeIsDeadOnceItsChargeIsGone()
    {
        var rig = Rig.OnPad(Data.Build("core probeCoreOcto.v2")).PutInOrbit(200_000, 200_000);
        var start = rig.Ut;
        rig.Call("flight_warp", "{'rate_index': 2}");
        rig.RunUntil(() => !rig.State.Commandable);
        // The OKTO holds 10 units, and uses 1.2 a minute.
        Near(500, rig.Ut - start, 1);
        Equal(1, rig.Events("flight.commandability_lost").Count);
        Refused("not_commandable", () => rig.Call("flight_set_controls", "{'sas': true}"), "charge");
    }

    [Test]
    public static void ScatterFillsItsStatedRanges()
    {
        var draws = Enumerable.Range(1, 500).Select(seed => Scatter.FromSeed(seed)).ToList();
        void Spans(double low, double high, Func<Scatter, double> figure)
        {
            Between(low, Scalar.Lerp(low, high, 0.02), draws.Min(figure));
            Between(Scalar.Lerp(low, high, 0.98), high, draws.Max(figure));
        }
        Spans(0.98, 1.02, draw => draw.Thrust);
        Spans(0.85, 1.15, draw => draw.Drag);
        Spans(0, 0.2, draw => draw.Misalignment.RotationVector.Length / Scalar.Degree);
        Spans(1, 3, draw => draw.ControlDelay);
        Spans(0.7, 1.3, draw => draw.ReportedWheelTorque);
        Spans(0.7, 2.3, draw => draw.ReportedRcsTorque);
        Spans(0.2, 6, draw => draw.ReportedGimbalTorque);
        Spans(0.2, 6, draw => draw.ReportedSurfaceTorque);
        Spans(0.8, 1.2, draw => draw.ReportedInertia.Z);
        Spans(-0.05, 0.05, draw => draw.PressureShift);
        Spans(1 / 1.35, 1.35, draw => draw.CanopyDrag);
        Spans(-5, 5, draw => draw.GroundError.Lift);
    }

    private static Rig Burning(Rig rig)
    {
        rig.Call("flight_set_controls", "{'throttle': 1, 'sas': true, 'lease_s': 100}");
        rig.Call("flight_stage");
        return rig;
    }

    private static void Place(Rig rig, double height, double climb)
    {
        var (state, dynamics) = (rig.State, rig.Vessel!.Dynamics);
        var position = state.Position + state.Up * height;
        var path = new Conic(state.Body.Mu, position, state.Velocity + state.Up * climb, state.Ut);
        dynamics.Place(dynamics.Around.World, path, dynamics.Body.Orientation);
    }
}
