using KspMcp.Core.Hosting;
using KspMcp.Simulator;
using static KspMcp.Tests.Guidance.Landing.Landers;
using static KspMcp.Tests.Support.Flights;

namespace KspMcp.Tests.Guidance.Landing;

/// <summary>Places far from the orbit's track, as far as the poles.</summary>
public static class PolarTests
{
    [Test(85, 0), Test(88.7, 129.6), Test(90, 0)]
    public static void APoleOfTheMunIsReachedFromItsEquatorAndLeftAtTheUsualCost(double latitude, double longitude)
    {
        var rig = InOrbit(Data.Design(MoonLander), "Mun", 14_000, 21);
        // In one low burn the turn alone would take 780 m/s.
        var down = LandClearOfTheGround(rig, latitude, longitude).Number("delta_v_spent");
        Between(1000, 1250, down);
        var up = rig.Achieve("'profile': 'orbit', 'target_apoapsis': 14000");
        Between(565, 660, up.Number("delta_v_spent") - down);
    }

    [Test("Mun", 14_000, -33, 70), Test("Minmus", 12_000, 55, -100)]
    public static void AMiddleLatitudeIsReachedByAWeakLander(string body, int altitude, int latitude, int longitude) =>
        LandClearOfTheGround(InOrbit(Weak, body, altitude, 40), latitude, longitude);

    [Test(89.5, 90), Test(-88, 88), Test(80, 80)]
    public static void AClimbFromNearAPoleToAnInclinationCostsTheUsual(double latitude, int inclination)
    {
        var place = Invariant($"'latitude': {latitude}, 'longitude': 40");
        var rig = With(21, Vessel(Data.Design(MoonLander), $"'active': true, 'body': 'Mun', 'landed': {{{place}}}"));
        var status = rig.Achieve(Invariant($"'profile': 'orbit', 'inclination': {inclination}"));
        Between(565, 680, status.Number("delta_v_spent"));
    }

    [Test]
    public static void AHighLatitudeIsApproachedThroughAirAfterATurn()
    {
        var rig = InOrbit(Data.Design(MoonLander), "Kerbin", 100_000, 21);
        var status = rig.Achieve($"{Reenter}, 'latitude': 70, 'longitude': 40");
        // The place is 730 km from the track that it started on, and the air there is colder.
        Between(0, 3000, status.Number("touchdown.miss_distance"));
    }

    [Test]
    public static void ALanderWithNoFuelForTheTurnStaysInItsOrbit()
    {
        var rig = InOrbit(WithField("tank", "'resources': {'LiquidFuel': 80, 'Oxidizer': 98}"), "Mun", 14_000, 21);
        var status = rig.Fly(LandAt(90, 0));
        Equal("out_of_fuel", status["cause"]);
        Mentions("still in orbit", status.Text("reason"));
        Equal(0, status["delta_v_spent"]);
    }

    [Test]
    public static void ACoastThatWouldMeetTheGroundIsLifted()
    {
        var rig = InOrbit(Data.Design(MoonLander), "Mun", 14_000, 21);
        bool hasBurnt = false, hasSunk = false;
        rig.Achieve(LandAt(0.5, 24), state =>
        {
            // As the deorbit burn ends, the vessel is given the sink that a long burn would leave.
            var isBurning = state.Engines.Exists(engine => engine.Thrust > 0);
            hasBurnt |= isBurning;
            if (hasSunk || isBurning || !hasBurnt) return;
            hasSunk = true;
            var world = StockData.World("Mun");
            rig.Vessel!.Dynamics.Place(world, state.Orbit.After(state.Up * -25), state.Attitude);
        });
        That(rig.Phases().Contains("terrain_burn"), "it lifted its path");
    }

    private static JsonObject LandClearOfTheGround(Rig rig, double latitude, double longitude)
    {
        var lowest = double.PositiveInfinity;
        void Watch(VesselState state)
        {
            var isAtOrbitalSpeed = state.Velocity.LengthSquared > 0.8 * state.Body.Mu / state.Position.Length;
            if (isAtOrbitalSpeed) lowest = Math.Min(lowest, state.HeightAboveGround);
        }

        var status = rig.Achieve(LandAt(latitude, longitude), Watch);
        That(lowest > 150, Invariant($"it passed {lowest:F0} m over the ground"));
        // It may move to safer ground, and then says so.
        Between(0, status["warning"] is null ? 50 : 700, status.Number("touchdown.miss_distance"));
        Equal(0, status.At("touchdown.parts_lost"));
        return status;
    }
}
