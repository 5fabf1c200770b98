using KspMcp.Core.Guidance.Aerobraking.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using KspMcp.Simulator;
using static KspMcp.Tests.Support.Flights;

namespace KspMcp.Tests.Guidance.Aerobraking;

public static class AerobrakingTests
{
    private const string Brake = "'profile': 'aerobrake'";

    // On engines these would take 620 and 1,070 m/s. At Laythe the heat on its bare engine calls for a burn.
    [Test("Duna", 1500, 7, 80), Test("Duna", 1500, 90, 80), Test("Laythe", 2940, 7, 520)]
    public static void AnArrivalEndsInALowCircle(string body, int speed, int seed, int mostDeltaV)
    {
        var rig = Arriving(body, altitude: 60_000, speed, secondsOut: 1500, seed);
        var parts = rig.State.PartCount;
        Between(10, mostDeltaV, rig.Achieve(Brake).Number("delta_v_spent"));
        Near(60_000, rig.State.Orbit.Periapsis - rig.State.Body.Radius, 400);
        Near(60_000, rig.State.Orbit.Apoapsis - rig.State.Body.Radius, 400);
        Equal(parts, rig.State.PartCount);
    }

    [Test]
    public static void APassThatIsTooShallowIsMadeGoodByTheEngine()
    {
        var rig = Arriving("Duna", altitude: 35_000, speed: 1500, secondsOut: 30, seed: 7);
        var hasBurntInAir = false;
        rig.Achieve(Brake, state => hasBurntInAir |= state is { AirDensity: > 0, Throttle: > 0.5 });
        That(hasBurntInAir, "it burnt in the pass");
    }

    [Test]
    public static void APassThatIsTooDeepIsClimbedOutOf()
    {
        var rig = Arriving("Duna", altitude: 15_000, speed: 1100, secondsOut: 250, seed: 90);
        rig.Achieve(Brake);
        That(rig.State.Orbit.Periapsis > rig.State.Body.Radius + 50_000, "it is in orbit");
    }

    [Test]
    public static void PanelsAreInForEachPassAndOutBetweenThem()
    {
        var craft = Data.Design([.. MoonLander, "panel solarPanels1 tank side 'symmetry': 2, 'angle': 45"]);
        var rig = Arriving("Duna", altitude: 60_000, speed: 1500, secondsOut: 1500, seed: 1, craft);
        var seen = new HashSet<(bool InAir, bool IsOut)>();
        var steps = 0;
        void Look(VesselState state)
        {
            steps++;
            if (steps % 200 != 0) return;
            seen.Add((state.AirDensity > 0, rig.Vessel!.Describe().Require("panel").IsDeployed));
        }

        rig.Achieve(Brake, Look);
        That(seen.Contains((false, true)) && !seen.Contains((true, true)), "they were out only in vacuum");
    }

    [Test]
    public static void ABodyWithNoAirIsRefused()
    {
        var rig = InOrbit(Data.Design(MoonLander), "Mun", 14_000);
        Refused("invalid_target", () => rig.Fly(Brake));
    }

    // From escape to an apoapsis of three radii is (√2 − √1.5) times a circle's speed. A long burn costs more.
    [Test]
    public static void ACaptureBurnIsItsImpulseWhenItIsShort()
    {
        var orbit = new Conic(mu: 1e12, Vec3.UnitX * 1e6, Vec3.UnitY * 1000 * Math.Sqrt(2), epoch: 0);
        var impulse = 1000 * (Math.Sqrt(2) - Math.Sqrt(1.5));
        Near(impulse, CaptureBurn.Impulse(orbit, apoapsis: 3e6), 1e-6);
        Near(impulse, CaptureBurn.From(orbit, 3e6, acceleration: 1000), 0.01);
        Between(1.02 * impulse, 1.5 * impulse, CaptureBurn.From(orbit, 3e6, acceleration: 0.3));
    }

    private static Rig Arriving(
        string name, double altitude, double speed, double secondsOut, int seed, string? craft = null)
    {
        var rig = InOrbit(craft ?? Data.Design(MoonLander), name, 100_000, seed, ", 'stage': 2");
        var world = StockData.World(name);
        var lowest = Vec3.UnitX * (world.Body.Radius + altitude);
        var course = new Conic(world.Body.Mu, lowest, Vec3.UnitY * speed, rig.Ut + secondsOut).At(rig.Ut);
        rig.Vessel!.Dynamics.Place(world, course, Quat.Look(-course.Velocity, -course.Position));
        rig.Run(0.02);
        return rig;
    }
}
