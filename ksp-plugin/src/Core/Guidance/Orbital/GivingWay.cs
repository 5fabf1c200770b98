using KspMcp.Core.Crafts;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Orbital;

/// <summary>
/// Keeps one burn clear of the vessels that are near when it begins. While its path is foul, it flies a detour in the
/// burn's place: it slants the thrust, waits, or steps aside. The burn then takes out what the detour has added.
/// </summary>
public sealed class GivingWay(Rocket rocket)
{
    // Metres kept between the spheres that hold two vessels.
    private const double Berth = 2;

    // A detour is chosen, and left, only with so many times the room that would call for one.
    private const double Margin = 1.3;

    // Seconds between looks; that a burn may wait for a neighbour to drift; and after which a detour is chosen afresh.
    private const double LookInterval = 0.2, Patience = 15, StaleAfter = 60;

    // Seconds of detours after which it gives up.
    private const double LongestDelay = 300;

    // m/s of a step aside, and what may be left of any detour's burn.
    private const double StepSpeed = 1.5, Tolerance = 0.1;

    // At part throttle the pilot turns on its wheels alone, and so does not thrust at the neighbour in order to steer.
    private const double MostThrottle = 0.95;

    // Degrees off the burn: of thrust that still does most of its work, and of a step aside.
    private static readonly double[] Slants = [4, 8, 15, 30], Steps = [90, 135, 180];

    private List<Neighbour>? neighbours;
    private Detour? detour;
    private double lookedAt = double.NegativeInfinity;
    private double delay;

    private double Ut => rocket.State.Ut;
    private double Acceleration => rocket.Propulsion.Acceleration;

    /// <param name="toGain">What the burn has still to add.</param>
    /// <returns>Null while the burn may be flown as it is.</returns>
    /// <exception cref="GuidanceFailure">There is no way past.</exception>
    public Demand? Divert(Vec3 toGain)
    {
        if (neighbours is null && toGain.Length < Passing.Nudge) return null;
        neighbours ??= FindNeighbours();
        if (neighbours.Count > 0 && Ut - lookedAt >= LookInterval) Look(toGain, neighbours);
        if (detour is null) return null;
        delay += rocket.State.StepLength;
        var left = Left(detour);
        if (left.Length > Tolerance)
            return new Demand(left, Math.Min(MostThrottle, BurnTaper.Throttle(left.Length, Acceleration)), true);
        detour = detour with { Gain = Vec3.Zero };
        return new Demand(toGain, 0);
    }

    private static double RadiusOf(Craft craft)
    {
        var parts = craft.Parts();
        var center = Craft.CenterOfMass(parts);
        return parts.SelectMany(part => part.Corners()).Select(at => (at - center).Length).DefaultIfEmpty().Max();
    }

    /// <summary>A rendezvous has its own way of not hitting its target.</summary>
    private List<Neighbour> FindNeighbours()
    {
        var fleet = rocket.Host.Fleet;
        return
        [
            .. from vessel in fleet.List()
               where vessel.Id != rocket.Vessel.Id && vessel.Id != rocket.Goal.Partner
               where PassingOf(vessel.Id, reach: 0) is not null
               let reach = RadiusOf(rocket.Propulsion.Craft) + RadiusOf(fleet.Describe(vessel.Id).Craft) + Berth
               select new Neighbour(vessel.Id, vessel.Name, reach),
        ];
    }

    /// <returns>Null for one that has gone, or is out of range.</returns>
    private Passing? PassingOf(string id, double reach)
    {
        var state = rocket.State;
        if (rocket.Host.Fleet.Track(id) is not var (body, other) || body != state.Body) return null;
        var offset = state.Position - other.Position;
        var gradient = body.Mu / Math.Pow(state.Position.Length, 3);
        var passing = new Passing(offset, state.Velocity - other.Velocity, reach, state.Up, gradient);
        return offset.Length < Passing.Range ? passing : null;
    }

    private void Look(Vec3 toGain, List<Neighbour> near)
    {
        lookedAt = Ut;
        near.RemoveAll(each => PassingOf(each.Id, each.Reach) is null);
        Neighbour? InTheWay(Vec3 gain, double room, double wait = 0) =>
            near.Find(each => !PassingOf(each.Id, room * each.Reach)!.Value.IsClear(gain, Acceleration, wait));

        if (InTheWay(toGain, detour is null ? 1 : Margin) is not { } obstacle)
        {
            detour = null;
            return;
        }
        if (delay > LongestDelay) throw Obstructed(obstacle);
        if (detour is not null && Ut - detour.From.Epoch < StaleAfter && InTheWay(Left(detour), 1) is null) return;

        var away = PassingOf(obstacle.Id, obstacle.Reach)!.Value.Offset;
        List<Vec3> wait = InTheWay(toGain, Margin, Patience) is null ? [Vec3.Zero] : [];
        List<Vec3> gains =
        [
            .. Turned(toGain, away, Slants).Select(way => way * way.Dot(toGain)),
            .. wait,
            .. Turned(toGain, away, Steps).Select(way => way * StepSpeed),
        ];
        var chosen = gains.FindIndex(gain => InTheWay(gain, Margin) is null);
        detour = chosen >= 0 ? new Detour(rocket.State.Orbit, gains[chosen]) : throw Obstructed(obstacle);
    }

    /// <summary>Unit vectors at those degrees from the burn, each first on the side away from the obstacle.</summary>
    private static IEnumerable<Vec3> Turned(Vec3 burn, Vec3 away, double[] degrees)
    {
        var ahead = burn.Unit;
        var side = ahead.TurnedTowards(away, Math.PI / 2).Across(ahead).Unit;
        if (side.LengthSquared == 0) side = ahead.AnyPerpendicular;
        Vec3[] sides = [side, ahead.Cross(side), side.Cross(ahead), -side];
        return from angle in degrees.Select(each => each * Scalar.Degree)
               from each in sides
               select ahead * Math.Cos(angle) + each * Math.Sin(angle);
    }

    private Vec3 Left(Detour flown)
    {
        var way = flown.Gain.Unit;
        var gained = rocket.State.Velocity - flown.From.At(Ut).Velocity;
        return way * Math.Max(0, (flown.Gain - gained).Dot(way));
    }

    private GuidanceFailure Obstructed(Neighbour obstacle) => new(
        FailureCause.Obstructed,
        Invariant($"{obstacle.Name} is in the way of the burn, ")
            + Invariant($"{PassingOf(obstacle.Id, 0)?.Offset.Length:F0} m off, and no way past it is clear."),
        "Wait until the two have drifted apart, or move away with ksp_flight_set_controls.");

    /// <param name="Reach">Metres from it within which the two may touch.</param>
    private sealed record Neighbour(string Id, string Name, double Reach);

    /// <param name="From">The orbit on which it began.</param>
    /// <param name="Gain">The velocity that it adds, before it coasts.</param>
    private sealed record Detour(Conic From, Vec3 Gain);
}
