using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Career.Contracts.Offers;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Career.Contracts;

/// <summary>The kerbals that a contract brings into the game once it is accepted.</summary>
internal static class Passengers
{
    // Metres over the air or the peaks between which a low wreck lies.
    private const double LowestClearance = 8000, HighestClearance = 35_000;

    // One of higher prestige may be this share of the body's radius higher for each level, and tilted so many degrees.
    private const double HeightPerPrestige = 0.3, TiltPerPrestige = 4, LeastTilt = 0.5;
    private const double MostEccentricity = 0.004;

    private const string Cabin = "cabin";
    private static readonly string[] Cabins = ["mk1pod.v2", "landerCabinSmall", "Mark1Cockpit", "MK1CrewCabin"];

    public static void Summon(ContractRow contract, SimHost host, Dice dice)
    {
        var astronauts = host.Programme.Astronauts;
        foreach (var condition in contract.Conditions)
        {
            if (condition is { Kind: ConditionKind.Tour, Name: { } tourist })
                astronauts.Admit(new Kerbal(tourist, "Tourist", 0, KerbalType.Tourist));
            if (condition is not { Kind: ConditionKind.PickUp, Name: { } name }) continue;
            var kerbal =
                new Kerbal(name, dice.Pick([Kerbal.Pilot, Kerbal.Engineer, Kerbal.Scientist]), 0, KerbalType.Unowned);
            astronauts.Admit(kerbal);
            var body = host.Require(condition.Body ?? host.Home.Name);
            host.Sky.Fleet.Add(Wreck(kerbal, body, contract.Prestige, host, dice));
        }
    }

    private static VesselRecord Wreck(Kerbal kerbal, Body body, int prestige, SimHost host, Dice dice)
    {
        var height = dice.Between(LowestClearance, HighestClearance + prestige * HeightPerPrestige * body.Radius);
        var orbit = Conic.FromElements(
            body.Mu,
            body.Radius + body.LowestOrbit + height,
            dice.Between(0, MostEccentricity),
            dice.Between(0, LeastTilt + prestige * TiltPerPrestige) * Scalar.Degree,
            dice.Between(0, Scalar.Turn),
            dice.Between(0, Scalar.Turn),
            dice.Between(0, Scalar.Turn),
            host.Ut);
        var craft = CabinOf(kerbal, dice.Pick(Cabins), host);
        var record = VesselRecord.InOrbit(host.NewVesselId(), craft, host.WorldOf(body), orbit, new Roster([]));
        return record with { Crew = new[] { kerbal }.ToLookup(_ => Cabin) };
    }

    private static Craft CabinOf(Kerbal kerbal, string part, SimHost host)
    {
        List<object?> parts = [new JsonObject { ["id"] = Cabin, ["part"] = part, ["crew"] = 1.0 }];
        var json = new JsonObject { ["name"] = $"{kerbal.Name.Split(' ')[0]}'s Wreckage", ["parts"] = parts };
        var craft = CraftJsonReader.Read(new JsonFields(json), host.Catalogue);
        foreach (var tank in craft.Root!.Tanks) tank.Amount = 0;
        return craft;
    }
}
