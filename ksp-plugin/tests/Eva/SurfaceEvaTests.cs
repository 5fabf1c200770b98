using KspMcp.Core.Hosting;
using KspMcp.Tests.Career;
using static KspMcp.Tests.Eva.EvaRigs;

namespace KspMcp.Tests.Eva;

public static class SurfaceEvaTests
{
    [Test("Mun", 1)]
    [Test("Minmus", 2)]
    [Test("Gilly", 3)]
    [Test("Vall", 4)]
    public static void WhereAJetpackLiftsAKerbalPlantsAFlagAndFliesBackIn(string body, int seed)
    {
        var rig = Flights.With(seed, Landed(Lander, body));
        PlantAndReturn(rig);
        That(rig.Phases().Contains("flying") && !rig.Phases().Contains("grabbing"), "the kerbal flew");
    }

    [Test("Duna", 1)]
    [Test("Tylo", 2)]
    [Test("Eve", 3)]
    [Test("Moho", 4)]
    public static void InStrongerGravityAKerbalTakesTheLadder(string body, int seed)
    {
        var rig = Flights.With(seed, Landed(WithLadder, body));
        PlantAndReturn(rig);
        That(rig.Phases().Contains("grabbing") && !rig.Phases().Contains("flying"), "the kerbal climbed");
    }

    [Test]
    public static void WithNoLadderInStrongGravityAKerbalStaysAtTheHatch()
    {
        var rig = Flights.With(0, Landed(Lander, "Duna"));
        Refused("no_way_back", () => rig.Order("exit", "'errand': 'flag'"), "ladder");
        Equal(1, rig.Vessel!.Crew.Count);

        rig.Order("exit");
        Refused("no_way_back", () => rig.Order("walk"));
        Refused("cannot_leave_flight", () => rig.Call("game", "{'action': 'enter_space_center'}"));
        rig.Do("board");
    }

    [Test("Kerbin", -80)]
    [Test("Kerbin", -60)]
    public static void ACapsuleOnTheGroundOrAfloatIsBoardedFromBeside(string body, double longitude)
    {
        var rig = Flights.With(0, Landed(["pod mk1pod.v2", "shield HeatShield1 pod below"], body, longitude));
        rig.Run(20);
        rig.Order("exit", "'errand': 'ground'");
        rig.Do("walk");
        Equal(longitude == -60 ? Stance.Swimming : Stance.Standing, rig.Kerbal()!.Stance);
        rig.Do("board");
    }

    [Test]
    public static void AWalkGoesRoundTheLanderAtWalkingSpeed()
    {
        var rig = Flights.With(0, Landed(WithLadder, "Mun"));
        var lander = rig.Vessel!;
        var (latitude, longitude) = rig.State.Body.CoordinatesOf(rig.State.Position, rig.Ut);
        rig.Order("exit");
        rig.Do("walk");

        // The hatch faces south, and this is 35 m to the north.
        var began = rig.Ut;
        rig.Do("walk", Invariant($"'latitude': {latitude + 0.01}, 'longitude': {longitude}"));
        Near(latitude + 0.01, rig.Call("flight_state").Number("latitude"), 1e-4);
        Between(35 / 0.8, 65, rig.Ut - began, "the time");
        That(lander.Dynamics.IsAtRest, "the lander was not bumped");
        Refused("invalid_target", () => rig.Order("walk", "'latitude': 5, 'longitude': 23"), "2000 m");
        rig.Do("board");
    }

    [Test]
    public static void AJetpackHoversBesideAPartOnTheFarSideAndThenLands()
    {
        var rig = Flights.With(1, Landed(Lander, "Mun"));
        var lander = rig.Vessel!;
        rig.Order("exit");
        rig.Order("fly", "'part_id': 'goo'");
        rig.RunUntil(() => rig.Phases().Contains("hovering"), 60);
        rig.Run(5);
        var goo = rig.Simulation.Host.Eva.PoseOf(lander.Id, "goo").Position;
        Between(0.5, 1.2, (goo - rig.State.Position).Length, "the distance");
        rig.RunUntil(() => rig.Kerbal()!.Stance == Stance.Standing, 60);
        rig.Do("board");
    }

    [Test]
    public static void AFallOfAHundredMetresOnTheMunKnocksAKerbalDownAndOneOfAThousandKills()
    {
        foreach (var height in new[] { 100, 1000 })
        {
            var rig = Flights.With(0, Landed(Lander, "Mun"));
            rig.Order("exit");
            rig.Do("walk");
            rig.Vessel!.Dynamics.Body.Position += rig.State.Up * height;
            rig.Vessel.Dynamics.Body.Velocity += rig.State.Up * 0.01;
            rig.Run(1);
            rig.RunUntil(() => rig.Kerbal()?.Stance != Stance.Floating, 60);
            Equal(height == 100 ? Stance.Fallen : null, rig.Kerbal()?.Stance);
            Equal(height == 100 ? 0 : 1, rig.Events("flight.crew_lost").Count);
        }
    }

    [Test]
    public static void AKerbalWalksFromALanderWithNoLadderToAnotherThatHasOne()
    {
        string[] taxi = ["pod mk1pod.v2 'crew': 0", .. WithLadder.Skip(1)];
        var rig = Flights.With(0, Landed(Lander, "Duna"), Landed(taxi, "Duna", 23.01, ", 'name': 'Taxi'"));
        rig.Order("exit");
        rig.Do("board", "'target': 'Taxi'");
        Equal("Taxi", rig.Vessel!.Name);
    }

    [Test]
    public static void ACareerLocksEvaAwayFromHomeAndFlagsUntilTheComplexIsUpgraded()
    {
        var away = CareerRigs.NewCareer(vessels: Landed(Lander, "Mun"));
        Refused("eva_locked", () => away.Order("exit"), "Astronaut Complex");

        var home = CareerRigs.NewCareer(vessels: Landed(WithLadder, "Kerbin", -80));
        home.Order("exit");
        Refused("flags_locked", () => home.Order("plant_flag"));
        home.Do("walk");

        var upgraded = CareerRigs.NewCareer(
            "'difficulty': 'normal', 'facilities': {'AstronautComplex': 2}", Landed(Lander, "Mun"));
        PlantAndReturn(upgraded);
        bool Has(Feat feat) => upgraded.Simulation.Host.Programme.Milestones.Has(feat, upgraded.State.Body);
        That(Has(Feat.FlagPlant) && Has(Feat.SurfaceEva), "both were paid for");
        That(!Has(Feat.Spacewalk) && !Has(Feat.Suborbit), "a hop is no flight");
    }

    private static void PlantAndReturn(Rig rig)
    {
        var lander = rig.Vessel!;
        rig.Order("exit", "'errand': 'flag'");
        var flag = rig.Do("plant_flag", "'text': 'Here'").Text("flag");
        Refused("no_flag", () => rig.Order("plant_flag"));
        Equal(lander.Id, rig.Do("board").Text("aboard"));

        var row = rig.Call("flight_vessels", "{'kind': 'flag'}").Rows("vessels").Single();
        Equal(new[] { flag, "Here" }, new[] { row.Text("vessel_id"), row.Text("plaque.text") });
        Between(3, 10, row.Number("distance"), "the flag's distance");
        Equal(1, rig.Call("flight_vessels").Rows("vessels").Count);
        Equal(new[] { "Jebediah Kerman" }, lander.Crew.Select(each => each.Name).ToList());
        Equal(0, rig.Events("flight.docked").Count + rig.Events("flight.crew_lost").Count);
    }
}
