using KspMcp.Core.Aero.Entry;
using KspMcp.Core.Hosting;
using static KspMcp.Tests.Guidance.Landing.Landers;
using static KspMcp.Tests.Support.Flights;

namespace KspMcp.Tests.Guidance.Landing;

/// <summary>Whole flights down through air.</summary>
public static class EntryTests
{
    [Test(4), Test(21)]
    public static void DunaIsLandedOnByItsAirAndParachutesFirst(int seed)
    {
        var rig = InOrbit(Example("duna_interplanetary"), "Duna", 60_000, seed, ", 'stage': 2");
        Between(30, 550, rig.LandSoftly().Number("delta_v_spent"));
        var parts = rig.Vessel!.Describe().Parts();
        That(parts.Any(part => part is { Info.Parachute: not null, IsDeployed: true }), "a parachute was used");
    }

    [Test]
    public static void ParachutesOpenOverGroundThatIsTooHighForTheirLeastPressure()
    {
        var rig = InOrbit(Example("duna_interplanetary"), "Duna", 60_000, 4, ", 'stage': 2");
        var duna = rig.State.Body;
        var highest = Enumerable.Range(-180, 360)
            .OrderByDescending(longitude => rig.Simulation.Host.Universe.TerrainHeight(duna, 0, longitude))
            .First();
        rig.Achieve(LandAt(0, highest));
        var parachutes = rig.Vessel!.Describe().Parts().FindAll(part => part.Info.Parachute is not null);
        var leastPressure = parachutes.Min(part => part.Info.Parachute!.MinPressure) * Scalar.Atmosphere;
        Between(0, leastPressure, rig.State.StaticPressure, "the pressure on the ground");
        That(parachutes.TrueForAll(part => part.IsDeployed), "every parachute was used");
    }

    [Test]
    public static void ALanderKeepsItsCapsulesParachutesAndClimbsBackFromDuna()
    {
        var lander = MoonLander.Swap("Rockomax8BW", "Rockomax16.BW").Swap("-0.3", "-0.8");
        var rig = InOrbit(Data.Design([.. lander]), "Duna", 60_000, 1);
        var status = rig.Achieve(LandAt(3, 97));
        var wasTooSteep = status.Text("warning")?.Contains("too steep") == true;
        Between(0, wasTooSteep ? 700 : 200, status.Number("touchdown.miss_distance"));
        rig.Achieve("'profile': 'orbit'");
        Equal(false, rig.Vessel!.Describe().Require("chute").IsDeployed);
    }

    [Test("'periapsis': 80000")]
    [Test("'periapsis': 30000, 'apoapsis': 9000000, 'mean_anomaly': 200")]
    public static void ACapsuleShedsItsStageAndComesDownShieldFirst(string orbit)
    {
        static void ShieldLeadsInTheHeat(VesselState state)
        {
            if (state.DynamicPressure < 1000 || state.Mach < 2) return;
            That(state.Nose.AngleTo(-state.SurfaceVelocity) < 0.1, "the shield is in front");
        }
        var rig = With(21, Vessel(Data.Design(MoonLander), $"'active': true, 'orbit': {{{orbit}}}"));
        Between(-9, -3, rig.Achieve(Reenter, ShieldLeadsInTheHeat).Number("touchdown.vertical_speed"));
        Equal(new[] { "pod", "chute", "shield" }, rig.Vessel!.Describe().Parts().Select(part => part.Id));
        Between(50, 199, rig.Call("flight_state").Number("resources.Ablator.amount"));
        Equal(new[] { "Jebediah Kerman" }, rig.Call("flight_recover", "{'confirm': true}")["crew"]);
    }

    // Seed 90 has 14% more drag than guidance expects, which would end short of the nearest island.
    [Test("Kerbin", 80_000, 21), Test("Laythe", 60_000, 21), Test("Laythe", 60_000, 90)]
    public static void ACraftWithNoLegsLandsAsACapsuleOnDryGround(string body, int altitude, int seed)
    {
        var rig = InOrbit(Example("orbiter"), body, altitude, seed, ", 'stage': 2");
        rig.Achieve(Land);
        Equal(Situation.Landed, rig.State.Situation);
        Equal(0, rig.State.Engines.Count);
    }

    [Test]
    public static void AnEngineTooWeakToHoverStillTrimsTheFall()
    {
        var lander = Data.Design([.. MoonLander, "spare parachuteRadial pod side 'symmetry': 2"]);
        var status = InOrbit(lander, "Kerbin", 90_000, 11).Achieve(LandAt(0, -76));
        Between(0, 1000, status.Number("touchdown.miss_distance"));
    }

    // Seed 7 has 14% less drag than guidance expects, and seed 90 has 14% more.
    [Test(7, 80_000), Test(90, 80_000), Test(7, 250_000)]
    public static void ACapsuleCorrectsForTheAirBeforeItDropsItsStage(int seed, int altitude)
    {
        var rig = InOrbit(Data.Design(MoonLander), "Kerbin", altitude, seed);
        var status = rig.Achieve($"{Reenter}, 'latitude': -0.1, 'longitude': -74.56");
        Between(0, 4000, status.Number("touchdown.miss_distance"));
        Equal(0, status.At("touchdown.parts_lost"));
    }

    [Test]
    public static void ACapsuleWithNoFuelLeftToCorrectWithMissesAndSaysSo()
    {
        var nearlyDry = WithField("tank", "'resources': {'LiquidFuel': 3.15, 'Oxidizer': 3.85}");
        var status = InOrbit(nearlyDry, "Kerbin", 80_000, 7).Achieve($"{Reenter}, 'latitude': 0, 'longitude': -74");
        var miss = status.Number("touchdown.miss_distance");
        Mentions(Invariant($"missed the chosen place by {miss:F0} m"), status.Text("warning"));
    }

    [Test("Duna", 3, 100, 7), Test("Laythe", 0.9, 109.9, 90), Test("Kerbin", 0, -76, 7)]
    public static void APoweredLandingThroughAirHitsItsPlace(string body, double latitude, double longitude, int seed)
    {
        var lander = MoonLander.Swap("liquidEngine3.v2", "toroidalAerospike").Swap("landingLeg1", "landingLeg1-2");
        var rig = InOrbit(Data.Design([.. lander]), body, 80_000, seed);
        Between(0, 200, rig.LandSoftly(LandAt(latitude, longitude)).Number("touchdown.miss_distance"));
    }

    [Test]
    public static void ALanderKeepsItsShieldsThroughTheHeatOfEveAndClimbsBack()
    {
        var rig = InOrbit(Example("eve_lander"), "Eve", 100_000, 7);
        var shieldsInTheHeat = new HashSet<int>();
        void CountShields(VesselState state)
        {
            if (state.Mach > 5 && state.DynamicPressure > 50_000)
                shieldsInTheHeat.Add(rig.Vessel!.Describe().Parts().Count(EntryShape.IsShield));
        }

        var down = rig.Achieve($"{LandAt(-1, 169.5)}, 'is_place_rough': true", CountShields).Number("delta_v_spent");
        Equal(new[] { 2 }, shieldsInTheHeat);
        Between(50, 200, down);
        Between(6000, 6700, rig.Achieve("'profile': 'orbit'").Number("delta_v_spent") - down);
    }
}
