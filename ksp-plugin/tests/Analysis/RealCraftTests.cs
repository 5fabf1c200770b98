using KspMcp.Core.Crafts;
using static System.FormattableString;

namespace KspMcp.Tests.Analysis;

/// <summary>Against what the game itself wrote of the craft in ../shared/real.</summary>
public static class RealCraftTests
{
    // Tonnes for each seat, which a part's mass included before 1.11.
    private const double OldPodSeatMass = 0.094;
    private const double OldCabinSeatMass = 0.045;

    [Test]
    public static void PartCountCostAndMassAreTheGames()
    {
        var compared = 0;
        foreach (var entry in (JsonObject)Files.Truth()["craft"]!)
        {
            var truth = entry.Value;
            if (truth.At("part_count") is null || truth.Text("note")?.Contains("modded") == true) continue;
            var parts = Files.RealCraft(entry.Key.Replace(".craft", "")).Parts();

            // The editor weighs no crew.
            var mass = parts.Sum(part => part.Mass - part.Crew * CraftPart.KerbalMass);
            if (truth.At("seat_deduction_t") is 0.0) mass += parts.Sum(OldSeatsMass);
            Equal(truth.Number("part_count"), parts.Count);
            Near(truth.Number("cost"), parts.Sum(part => part.Cost), 1, entry.Key);
            Near(truth.Number("mass_t"), mass, 0.001 * mass, entry.Key);
            compared++;
        }
        Equal(20, compared);
    }

    [Test]
    public static void EachPartLeavesInTheGamesStage()
    {
        var rows = Truth("krpc_PartsDecoupleStage").Rows("in_flight.tree");
        var drops = Separation.DropStages(Files.RealCraft("krpc_PartsDecoupleStage"));
        Equal(
            Sorted(rows.Select(row => Invariant($"{row["part"]} {row["decouple_stage"]}"))),
            Sorted(drops.Select(drop => Invariant($"{drop.Key.Info.Name} {drop.Value}"))));
    }

    [Test]
    public static void EachStageDropsAsManyOfEachPartAsTheGames()
    {
        var dropped = PartsByDropStage("krpc_Parts");
        foreach (var stage in (JsonObject)Truth("krpc_Parts").At("in_flight.decoupled_in_stage")!)
        {
            var counts = (JsonObject)stage.Value!;
            var expected = counts.Keys.SelectMany(name => Enumerable.Repeat(name, (int)(double)counts[name]!));
            Equal(Sorted(expected), Sorted(dropped[stage.Key].Select(part => part.Info.Name)));
        }
    }

    [Test]
    public static void ResourcesByStageAreTheGames()
    {
        var dropped = PartsByDropStage("krpc_Resources");
        foreach (var stage in (JsonObject)Truth("krpc_Resources").At("in_flight.resources_by_decouple_stage")!)
        {
            var resources = (JsonObject)stage.Value!;
            var tanks = dropped[stage.Key]
                .SelectMany(part => part.Tanks)
                .Where(tank => tank.Capacity >= 1)
                .ToLookup(tank => tank.Resource.Name);
            Equal(resources.Keys.Count, tanks.Count);
            foreach (var resource in resources)
            {
                Near(resource.Value.Number("amount"), tanks[resource.Key].Sum(tank => tank.Amount), 1);
                Near(resource.Value.Number("max"), tanks[resource.Key].Sum(tank => tank.Capacity), 1);
            }
        }
    }

    [Test]
    public static void MassTorqueAndInertiaInOrbitAreTheGames()
    {
        var truth = Truth("krpc_Vessel").At("in_flight");
        var rig = Rig.OnPad(Files.RealCraft("krpc_Vessel")).PutInOrbit(100_000, 100_000);

        // The game's figures are on Unity's axes, in kilograms and newtons.
        void Compare(string key, Vec3 found, double share)
        {
            for (var axis = 0; axis < 3; axis++)
                Near(1, found[axis] * 1000 / truth.Number(Invariant($"{key}.value.{axis}")), share, key);
        }

        Near(truth.Number("mass_kg.value"), rig.State.Mass * 1000, 1);
        Compare("reaction_wheel_torque_Nm", UnityAxes.Swap(rig.State.SteadyTorque), 0.02);
        Compare("moment_of_inertia_kg_m2", UnityAxes.Swap(rig.State.Inertia), 0.1);
        Compare("rcs_torque_Nm", RcsTorqueOfEveryVariant(rig.Vessel!.Describe().Parts()), 0.001);
    }

    [Test("Kerbal_X")]
    [Test("GDLV3")]
    [Test("ComSat_Lx")]
    [Test("Kerbal_1-5")]
    [Test("PT_Series_Munsplorer")]
    [Test("krpc_LaunchIntoOrbit")]
    [Test("WorksFine")]
    [Test("Munar_Lander_MK1")]
    [Test("Varkt_rocket_ru")]
    [Test("Orbit_1_zh")]
    public static void ARealRocketReachesOrbit(string name)
    {
        var status = Rig.OnPad(Files.RealCraft(name)).Fly();
        That(status.Text("state") == "succeeded", $"{status} succeeded");
        Near(80_000, status.Number("orbit.periapsis"), 1000);
    }

    // These seeds put the centre of pressure 4% of its length ahead of the estimate.
    [Test(6), Test(10)]
    public static void ARocketThatOnlyItsWheelSteersIsKeptOnItsAirflow(int seed)
    {
        var rig = new Rig(seed);
        rig.Simulation.Host.Editor.Launch(Files.RealCraft("Varkt_rocket_ru"));
        rig.Settle();
        var status = rig.Fly();
        That(status.Text("state") == "succeeded", $"{status} succeeded");
    }

    private static JsonObject Truth(string name) => (JsonObject)((JsonObject)Files.Truth()["craft"]!)[$"{name}.craft"]!;

    private static IEnumerable<string> Sorted(IEnumerable<string> lines) =>
        lines.OrderBy(line => line, StringComparer.Ordinal);

    private static double OldSeatsMass(CraftPart part) =>
        part.Info.Seats * (part.Info.Command is null ? OldCabinSeatMass : OldPodSeatMass);

    /// <summary>By the stage as text, which is how the game's figures are keyed.</summary>
    private static ILookup<string, CraftPart> PartsByDropStage(string name) =>
        Separation.DropStages(Files.RealCraft(name)).ToLookup(drop => Invariant($"{drop.Value}"), drop => drop.Key);

    /// <summary>The game counts the nozzles of every variant of a thruster, though one set is fitted.</summary>
    private static Vec3 RcsTorqueOfEveryVariant(List<CraftPart> parts)
    {
        var centerOfMass = Craft.CenterOfMass(parts);
        var bothWays = Vec3.Zero;
        foreach (var part in parts)
        {
            if (part.Info.Rcs is not { } rcs) continue;
            foreach (var nozzle in rcs.Nozzles)
            {
                var lever = part.ToCraft(nozzle.Position) - centerOfMass;
                bothWays += lever.Cross(part.Rotation * nozzle.Direction).Abs * rcs.MaxThrust;
            }
        }
        return bothWays / 2;
    }
}
