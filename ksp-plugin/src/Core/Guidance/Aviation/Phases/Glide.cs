using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Guidance.Aviation.Laws;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>
/// Glides to the start of the final approach, and gets there with the energy that this needs. It chooses a path that is
/// about as long as its energy lasts, and takes out what is left by its speed, since drag grows with that.
/// </summary>
public sealed class Glide(Arrival arrival) : AircraftPhase(arrival.Aircraft)
{
    // Seconds: for which an estimate of its range is kept, for which a path is, and ahead at which it aims along that.
    private const double RangeLife = 1, PathLife = 8, AimTime = 5;

    // Shares of the steepness that its speed can add: between which it keeps to its path.
    private const double Flattest = 0.15, Steepest = 0.8;

    // Times as steep as its best glide at which it spends its speed, and the least share of its way that is left then.
    private const double SlowingSteepness = 1.1, LeastGliding = 0.2;

    // Times its longest glide that it may yet cover, on the speed that it keeps for its flare.
    private const double Stretch = 1.1;

    // Seconds in which it takes up a new speed. Each jolt on the stick costs it range.
    private const double SpeedTime = 3;

    // The factor between the speeds that are tried.
    private const double SpeedStep = 1.03;

    // Radians: the steepest glide, and the steepest bank.
    private const double SteepestGlide = 35 * Scalar.Degree, MostBank = 55 * Scalar.Degree;

    // Metres above the glide slope at which it would join it, and times the straight way there that it may dive.
    private const double EntryMargin = 50, DiveRoom = 1.3;

    // Radians off the strip's direction within which it may begin its final approach.
    private const double LinedUp = 30 * Scalar.Degree;

    // How many times worse it is to be short of energy than to have as much over.
    private const double ShortPenalty = 3;

    // What a path's badness gains for the share of its length that its turns lose; and for a short straight.
    private const double TurnPenalty = 0.5, HastePenalty = 0.15;

    // The lengths of the final straight that it tries, over the usual one.
    private static readonly double[] Straights = [0.35, 0.7, 1, 1.4, 1.8, 2.3];

    // An easy turn and a tight one: its radius over the usual, and the share by which it steepens a glide.
    private static readonly (double Radius, double Loss)[] Turns = [(1, 0.25), (0.5, 0.6)];

    private readonly List<ApproachPlan> ways = ApproachPlan.BothWays(arrival.Plan!.Strip, arrival.Aircraft);
    private Route? route;
    private bool isGearDown;
    private double rangedAt = double.NegativeInfinity, routedAt;
    private double longest, speed, bestSpeed;

    // m/s that it keeps now, on its way to the speed that it has chosen.
    private double kept = arrival.Aircraft.Air.Speed;

    // By how much its speed can steepen its glide, as a share of its best.
    private double leeway;

    // Metres along its route.
    private double flown;

    public override string Name => "glide";
    public override double TimeRemaining => (route?.LengthAfter(flown) ?? 0) / Air.Speed;

    /// <summary>It has not yet chosen ground for being within its reach.</summary>
    public bool MayDivert { get; init; } = true;

    // Times as steep as its best glide: as it would like to fly, and as its route is.
    private double Planned => 1 + GlideRange.PlannedShare * leeway;
    private double Steepness => longest / route!.LengthAfter(flown);

    private bool IsEnding => route?.Path.Length - flown < PathLife * Air.Speed;

    public override Phase Next()
    {
        RequireAirborne();
        if (State.Ut - rangedAt >= RangeLife) Replan();
        if (route is null) return new ForcedLanding(arrival);
        // One that has cut its last corner may pass the end of its path without having flown all of it.
        var isPast = IsEnding && route.Plan.DistanceOf(State) < route.Share * route.Plan.Straight
            && Math.Abs(Aircraft.TurnTo(route.Plan.Strip.Locate(State).Direction)) < LinedUp;
        if (isPast || flown >= route.Path.Length) return new FinalApproach(arrival);
        var isOutOfReach = Stretch * longest < Aircraft.WayTo(route.Plan.PlaceBefore(0)).Distance;
        if (!isOutOfReach) return this;
        return MayDivert ? new SiteSurvey(arrival, isForced: true) : new ForcedLanding(arrival);
    }

    public override Demand Fly()
    {
        var fix = route!.Plan.Strip.Locate(State);
        var here = new Vec3(fix.Along, fix.Aside, 0);
        var path = route.Path;
        flown += Math.Max(0, (here - path.At(flown)).Dot((path.At(flown + 1) - path.At(flown)).Unit));
        var aim = path.At(flown + AimTime * Air.Speed) - here;
        kept += (speed - kept) * State.StepLength / SpeedTime;
        var angle = Aircraft.AngleToKeep(kept);
        // It does not dive for speed with the height that must carry it to the final approach.
        var spare = State.Altitude - route.Plan.AltitudeBefore(route.Share * route.Plan.Straight) - EntryMargin;
        var straight = (State.Altitude - route.Plan.Strip.Elevation) / route.LengthAfter(flown);
        var steepest = Math.Atan(DiveRoom * Math.Min(straight, Math.Max(0, spare) / Math.Max(1, path.Length - flown)));
        var course = (fix.Direction * aim.X + fix.Right * aim.Y).Unit;
        return Aircraft.Follow(new FlightPath(course, Scalar.Clamp(angle, -Math.Min(steepest, SteepestGlide), 0))
        {
            LeastSpeed = bestSpeed,
            MostBank = MostBank,
            Urgency = FlareLaw.Urgency,
        });
    }

    private void Replan()
    {
        rangedAt = State.Ut;
        var elevation = arrival.Plan!.Strip.Elevation;
        longest = Envelope.Gliding.Longest(elevation, State.Altitude, Air.Speed);
        bestSpeed = Envelope.Gliding.Best(Air.Air).Speed;
        leeway = Envelope.Gliding.Leeway(elevation, State.Altitude);
        var isSound = route is not null && (Steepness - 1) / leeway is >= Flattest and <= Steepest;
        // So near its end, to land long is safer than to set out afresh.
        if (route is null || (!isSound && !IsEnding && State.Ut - routedAt >= PathLife)) Reroute();
        if (route is null) return;
        // Where neither its path nor its speed can spend what it has, the drag of its gear helps.
        if (Steepness > 1 + leeway && State.Mach < 1 && !isGearDown) LowerGear();

        // What it has in speed goes at about its best glide, so its height must make up for that.
        var endSpeed = Envelope.Gliding.FlareSpeed(elevation);
        var slowing = longest - Envelope.Gliding.Longest(elevation, State.Altitude, endSpeed);
        var length = route.LengthAfter(flown);
        var gliding = Math.Max(LeastGliding * length, length - slowing / SlowingSteepness);
        speed = SpeedFor(Air.Air, (longest - slowing) / gliding);
    }

    private void LowerGear()
    {
        isGearDown = true;
        Aircraft.Vessel.MoveLegs(down: true);
    }

    private void Reroute()
    {
        routedAt = State.Ut;
        var best = Routes().OrderBy(each => Badness(each, 0)).FirstOrDefault();
        if (best is null || (route is not null && Badness(route, flown) <= Badness(best, 0))) return;
        // To arrive fast is better than to set out on a way that it may not finish.
        var least = Math.Min(1 + Flattest * leeway, route is null ? 0 : Steepness);
        if (longest / best.LengthAfter(0) < least) return;
        (route, flown, arrival.Plan) = (best, 0, best.Plan);
    }

    private IEnumerable<Route> Routes()
    {
        var gravity = Air.Air.Gravity;
        var first = PathLaw.TurnRadius(Math.Max(Air.Speed, SpeedFor(Air.Air, Planned)), gravity);
        var low = LocalAir.Of(State.Body, arrival.Plan!.AltitudeBefore(arrival.Plan.Straight));
        var last = PathLaw.TurnRadius(SpeedFor(low, 1 + Steepest * leeway), gravity);
        return from plan in ways
               let fix = plan.Strip.Locate(State)
               let here = new Vec3(fix.Along, fix.Aside, 0)
               from share in Straights
               let end = new Vec3(plan.Aim - share * plan.Straight, 0, 0)
               from turn in Turns
               from leaving in new[] { first * turn.Radius, -first * turn.Radius }
               from joining in new[] { last * turn.Radius, -last * turn.Radius }
               from laps in new[] { 0, 1 }
               let path = TurningPath.Between(here, -Aircraft.TurnTo(fix.Direction), leaving, end, joining, laps)
               where path is not null
               select new Route(plan, path, share, turn.Loss);
    }

    private double Badness(Route candidate, double done)
    {
        var length = candidate.LengthAfter(done);
        var error = Math.Log(Math.Max(1, longest) / length / Planned);
        var haste = Math.Max(0, 1 - candidate.Share);
        return Math.Max(error, -ShortPenalty * error)
            + TurnPenalty * candidate.TurnLoss * candidate.Path.TurningAfter(done) / length
            + HastePenalty * haste;
    }

    /// <summary>At which it glides that many times as steeply as at its best.</summary>
    private double SpeedFor(in LocalAir air, double steepness)
    {
        var level = Envelope.Level;
        var (best, gradient) = Envelope.Gliding.Best(air);
        var found = best;
        while (found < GlideRange.Fastest * best && level.GlideGradient(air, found) < steepness * gradient)
            found *= SpeedStep;
        return found;
    }

    /// <param name="Share">The length of its final straight, over the usual one.</param>
    private sealed record Route(ApproachPlan Plan, TurningPath Path, double Share, double TurnLoss)
    {
        /// <summary>Metres to the aim, with its turns counted as the longer straight that would cost as much.</summary>
        public double LengthAfter(double done) =>
            Math.Max(0, Path.Length - done) + TurnLoss * Path.TurningAfter(done) + Share * Plan.Straight;
    }
}
