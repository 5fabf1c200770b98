using KspMcp.Core.Hosting;
using static KspMcp.Tests.Eva.EvaRigs;

namespace KspMcp.Tests.Eva;

public static class SpacewalkTests
{
    private static readonly string[] Ferry =
        ["pod mk1pod.v2", "cabin MK1CrewCabin pod below", "tank fuelTank cabin below"];

    [Test]
    public static void TheJetpackHasTheGamesThrustAndDeltaV()
    {
        var rig = Flights.With(0, Orbiting("Ferry", Ferry));
        var eva = rig.Simulation.Host.Eva;
        rig.Order("exit");
        rig.Do("walk");
        Near(0.094, rig.State.Mass, 0.001);
        Near(2.75, rig.Kerbal()!.PackAcceleration, 0.03);

        var (deltaV, began) = (0.0, rig.Ut);
        while (rig.Kerbal() is { Fuel: > 0 } kerbal)
        {
            eva.Steer(new KerbalControls(Thrust: Vec3.UnitZ));
            deltaV += kerbal.PackAcceleration;
            rig.Run(1);
        }
        Near(200, rig.Ut - began, 3, "the burn time");
        Near(640, deltaV, 10, "the delta-v");
    }

    [Test(1, 60, 0)]
    [Test(2, -1500, 0)]
    [Test(3, 40, 0.3)]
    public static void AStrandedKerbalCrossesAndEntersThroughThePodOfAFerryWhoseCabinHasNoFreeHatch(
        int seed, double ahead, double spin)
    {
        var rig = Flights.With(seed, Orbiting("Wreck", ["pod mk1pod.v2"]), Orbiting("Ferry", Ferry, ahead));
        rig.Simulation.Host.Sky.Fleet.Vessels[1].Dynamics.Body.Spin = new Vec3(spin, spin / 2, 0);
        rig.Order("exit");
        rig.Do("board", "'target': 'Ferry'");
        Equal("Bill Kerman", rig.Vessel!.CrewOf("pod").Single().Name);
        Equal("Jebediah Kerman", rig.Vessel.CrewOf("cabin").Single().Name);
    }

    [Test("landerCabinSmall")]
    [Test("Mark1Cockpit")]
    [Test("MK1CrewCabin")]
    public static void AKerbalOfNobodysLeavesAnyWreckAndJoinsTheCrew(string cabin)
    {
        var rig = Flights.With(1, Orbiting("Wreck", [$"pod {cabin} 'crew': 1"]), Orbiting("Ferry", Ferry, 30));
        Recast(rig, KerbalType.Unowned);
        rig.Order("exit");
        rig.Do("board", "'target': 'Ferry'");
        Equal(KerbalType.Crew, rig.Vessel!.CrewOf("pod").Single().Type);
    }

    [Test]
    public static void ATouristStaysInside()
    {
        var rig = Flights.With(0, Orbiting("Ferry", Ferry));
        Recast(rig, KerbalType.Tourist);
        Refused("cannot_exit", () => rig.Order("exit"), "tourist");
    }

    [Test]
    public static void APassengerGoesOutThroughThePodAndEveryoneEndsInTheirOwnSeat()
    {
        var rig = Flights.With(0, Orbiting("Ferry", [Ferry[0], $"{Ferry[1]} 'crew': 1", Ferry[2]]));
        var ferry = rig.Vessel!;
        Equal("pod", rig.Order("exit", "'kerbal': 'Bill'").Text("part_id"));
        rig.Do("fly", "'part_id': 'tank'");
        rig.Do("board");
        Equal("Jebediah Kerman", ferry.CrewOf("pod").Single().Name);
        Equal("Bill Kerman", ferry.CrewOf("cabin").Single().Name);
    }

    [Test]
    public static void APartInFrontOfTheHatchBlocksIt()
    {
        var rig = Flights.With(0, Orbiting("Pod", ["pod mk1pod.v2", "chute parachuteRadial pod side 'symmetry': 4"]));
        Refused("hatch_blocked", () => rig.Order("exit"), "chute");
        Equal(1, rig.Vessel!.Crew.Count);
    }

    [Test]
    public static void NobodyGoesOutInTheAirOrBoardsAFullVessel()
    {
        var rig = Flights.With(0, Orbiting("One", ["pod mk1pod.v2"]), Orbiting("Two", ["pod mk1pod.v2"], 30));
        Refused("not_outside", () => rig.Order("board"));
        Refused("unknown_kerbal", () => rig.Order("exit", "'kerbal': 'Bill'"));
        rig.Order("exit");
        Refused("no_free_seat", () => rig.Order("board", "'target': 'Two'"));
        Refused("invalid_target", () => rig.Order("plant_flag"), "ground");
        Refused("not_commandable", () => rig.Call("flight_guidance_start", "{'profile': 'orbit', 'confirm': true}"));
        rig.Do("board");

        rig.PutInOrbit(60_000, 60_000);
        Refused("cannot_exit", () => rig.Order("exit"), "in the air");
    }

    [Test]
    public static void AKerbalWhoFloatsClearKeepsBesideTheVesselThroughAWarpAndARehearsal()
    {
        var rig = Flights.With(0, Orbiting("Ferry", Ferry));
        rig.Order("exit");
        rig.Run(1);
        rig.Do("walk");
        rig.Simulation.Host.Sky.SetWarp(WarpMode.Rails, 3);
        rig.Run(6);
        rig.Simulation.Host.Sky.SetWarp(WarpMode.Rails, 0);
        Between(2, 15, rig.Call("flight_vessels", "{'vessel': 'Ferry'}").Number("vessels.0.distance"));

        var rehearsal = new Rig();
        rehearsal.Call("sim_restore", new JsonObject { ["snapshot"] = rig.Call("game_snapshot"), ["seed"] = 3 });
        Equal(rig.Kerbal()!.Fuel, rehearsal.Kerbal()!.Fuel);
        rehearsal.Do("board");
    }

    private static void Recast(Rig rig, KerbalType type)
    {
        var vessel = rig.Vessel!;
        var kerbal = vessel.CrewOf("pod").Single();
        vessel.Unseat(kerbal);
        vessel.Seat(kerbal with { Type = type }, vessel.Dynamics.Frame.Parts[0]);
    }
}
