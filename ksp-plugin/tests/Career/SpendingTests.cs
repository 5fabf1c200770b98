using static KspMcp.Tests.Career.CareerRigs;

namespace KspMcp.Tests.Career;

public static class SpendingTests
{
    [Test("easy", 250_000)]
    [Test("Normal", 25_000)]
    [Test("moderate", 15_000)]
    [Test("HARD", 10_000)]
    public static void ANewCareerHasItsFundsTheFirstNodeAndFourRecruits(string difficulty, int funds)
    {
        var rig = NewCareer($"'difficulty': '{difficulty}'");
        var status = rig.Career();
        Check.Equal(funds, status.Number("funds"));
        Check.Equal(new[] { "start" }, status.At("researched"));
        Check.Equal(1, status.Number("facilities.LaunchPad"));
        Check.Equal(new[] { 0, 0, 0, 0 }, rig.Career("crew").Rows("crew").Select(row => row.Number("level")));
        var next = rig.Career("tech").Rows("nodes").Select(node => node.Text("id"));
        Check.Equal(new[] { "basicRocketry", "engineering101" }, next);
    }

    [Test]
    public static void ResearchKeepsToParentsPricesAndTheBuilding()
    {
        var rig = NewCareer("'difficulty': 'normal', 'science': 24, 'researched': ['heavyRocketry']");
        Check.Refused("confirm_required", () => rig.Call("career", "{'action': 'research', 'name': 'basicRocketry'}"));
        Check.Refused("tech_locked", () => rig.Career("research", "generalRocketry"), "basicRocketry");
        Check.Refused("tech_locked", () => rig.Career("research", "heavierRocketry"), "ResearchAndDevelopment");
        Check.Refused("unknown_tech", () => rig.Career("research", "basicRockets"), "basicRocketry");
        Check.Equal(19, rig.Career("research", "Basic Rocketry").Number("science"));
        Check.Refused("already_done", () => rig.Career("research", "basicRocketry"));
        Check.Refused("cannot_afford", () => rig.Career("research", "generalRocketry"), "19 science");
        Check.Equal(true, rig.Call("parts_list", "{'search': 'swivel'}").At("parts.0.unlocked"));
        Check.Equal(false, rig.Call("parts_list", "{'search': 'reliant'}").At("parts.0.unlocked"));
    }

    [Test]
    public static void TheWayToAPartTakesTheCheapestParentWhereAnyWillDo()
    {
        var way = NewCareer().Career("tech", "R8winglet");
        var ids = way.Rows("nodes").Select(node => node.Text("id"));
        Check.Equal(new[] { "engineering101", "survivability", "flightControl" }, ids);
        Check.Equal(65, way.Number("total_cost"));
    }

    [Test]
    public static void APartWithAnEntryCostIsLockedUntilItIsBought()
    {
        var rig = NewCareer("'difficulty': 'moderate', 'science': 5, 'funds': 4000");
        Check.Refused("tech_locked", () => rig.Career("buy", "liquidEngine2.v2"));
        Check.Equal(1200, ((JsonObject)rig.Career("research", "basicRocketry").At("to_buy")!)["fuelTankSmallFlat"]);
        Check.Equal(false, rig.Call("parts_list", "{'search': 'swivel'}").At("parts.0.unlocked"));
        Check.Refused("cannot_afford", () => rig.Career("buy", "basicRocketry"), "5900");
        Check.Equal(500, rig.Career("buy", "Swivel").Number("funds"));
        Check.Equal(true, rig.Call("parts_list", "{'search': 'swivel'}").At("parts.0.unlocked"));
    }

    [Test("normal", 75_000)]
    [Test("hard", 150_000)]
    public static void AnUpgradeIsPaidForAndLiftsItsLimit(string difficulty, int price)
    {
        var rig = NewCareer($"'difficulty': '{difficulty}', 'funds': 200000");
        Check.Equal(18, rig.Simulation.Host.Rules.Vab.MaxMass);
        Check.Equal(200_000 - price, rig.Career("upgrade", "launch_pad").Number("funds"));
        Check.Equal(140, rig.Simulation.Host.Rules.Vab.MaxMass);
        Check.Refused("cannot_afford", () => rig.Career("upgrade", "VAB"));
        Check.Refused("invalid_argument", () => rig.Career("upgrade", "canteen"));
    }

    [Test]
    public static void NothingIsSpentAwayFromTheSpaceCentreOrInASandbox()
    {
        var rig = NewCareer("'difficulty': 'easy'");
        rig.Launch(Hopper);
        var funds = rig.Career().Number("funds");
        Check.Refused("wrong_scene", () => rig.Career("upgrade", "LaunchPad"), "enter_space_center");
        Check.Equal(funds, rig.Career().Number("funds"));
        Check.Refused("wrong_game_mode", () => new Rig().Career("research", "start"));
        Check.Refused("wrong_game_mode", () => new Rig().Career("upgrade", "Runway"));
    }

    [Test]
    public static void TheFifthKerbalCosts65500AndTheSixthNeedsALargerComplex()
    {
        var rig = NewCareer("'difficulty': 'normal', 'funds': 200000");
        var hired = rig.Career("hire", "scientist");
        Check.Equal(new object[] { "Scientist", 65_500 }, new[] { hired["trait"], hired["cost"] });
        Check.Equal(5, rig.Simulation.Host.Fleet.AvailableCrew().Count);
        Check.Refused("crew_limit", () => rig.Career("hire"), "AstronautComplex");
        Check.Refused("unknown_kerbal", () => rig.Career("hire", "Nobody"), "(Pilot)");
    }
}
