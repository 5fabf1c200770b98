using KspMcp.Core.Analysis;
using KspMcp.Core.Events;
using KspMcp.Core.Guidance.Aviation.Phases;
using KspMcp.Core.Guidance.Aviation.Shuttles;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>
/// To land on wheels. The phases are SiteSurvey for open ground; Inbound under power, or Glide without;
/// FinalApproach; and Rollout. From space, a <see cref="Homecoming"/> comes first.
/// </summary>
/// <param name="Spot">Degrees: open ground near it is wanted.</param>
/// <param name="IsAnywhere">With no spot, open ground will do if the runway is far.</param>
public sealed record ApproachGoal((double Latitude, double Longitude)? Spot, bool IsAnywhere) : AircraftGoal
{
    // Times the Mach number at which an entry ends, above which a glider is still in one.
    private const double EntryMargin = 2;

    private Arrival? arrival;
    private Homecoming? homecoming;

    public static ApproachGoal Read(FlyApproach request) => new(request.LandingPlace.Spot(), request.Anywhere);

    public override (IPilot Pilot, Phase? First) Prepare(
        IHost host, IVessel vessel, VesselState state, IEventSink events)
    {
        var (pilot, first) = base.Prepare(host, vessel, state, events);
        if (homecoming is null) return (pilot, first);
        var (way, inSpace) = (homecoming, new RocketPilot(homecoming.Rocket, events));
        return (new RelayPilot(() => way.IsOnWings ? pilot : inSpace), first);
    }

    public override bool IsUnderWay(VesselState state) =>
        !state.IsOnGround && state.Orbit.Periapsis < state.Body.Radius + state.Body.LowestOrbit;

    public override string Outcome(VesselState state) => arrival!.Outcome();

    public override GoalStatus Report() => new()
    {
        Landing = arrival!.Status(),
        Aircraft = Status() with
        {
            DistanceToGo = arrival.Plan is { } plan ? Aircraft!.WayTo(plan.PlaceBefore(0)).Distance : null,
        },
    };

    protected override Phase Begin(Aircraft aircraft)
    {
        var state = aircraft.State;
        if (state.IsOnGround) throw Refusal("The vessel is on the ground already.", "Use profile take_off.");
        if (aircraft.Shape.Gear is null) throw Refusal(Defects.NoGear.Message, "Use profile landing or reentry.");
        var runway = Strip.Runway(aircraft.Host.Universe, state.Body);
        var needsRunway = Spot is null && !IsAnywhere;
        if (needsRunway && runway is null)
            throw Refusal($"{state.Body.Name} has no runway.", "Give the latitude and longitude of level ground.");

        var place = Spot is var (latitude, longitude) ? aircraft.Terrain.Place(latitude, longitude) : default(Vec3?);
        arrival = new Arrival(aircraft) { Place = place, NeedsRunway = needsRunway };
        var isOnJets = aircraft.IsPowered && aircraft.Plant.HasJets;
        var isEntering = !isOnJets && state.Mach > EntryMargin * EntryPredictor.LastMach;
        if (state.AirDensity > 0 && !isEntering) return Arrive(arrival, runway);
        var target = place ?? runway?.PlaceAt(runway.Length / 2)
            ?? throw Refusal("From space it needs a place to make for.", "Give a latitude and a longitude.");
        var rocket = Rocket.Of(aircraft.Host, aircraft.Vessel, state, new InSpace(this) { Options = Options });
        homecoming = new Homecoming(rocket, arrival, target, () => Arrive(arrival, runway));
        return homecoming.Begin();
    }

    private static Phase Arrive(Arrival arrival, Strip? runway)
    {
        var (aircraft, place, needsRunway) = (arrival.Aircraft, arrival.Place, arrival.NeedsRunway);
        var isNear = place is null && runway is { } && aircraft.WayTo(runway.Start).Distance < WireLimits.NearRunway;
        if (!needsRunway && !isNear) return new SiteSurvey(arrival);
        arrival.Plan = ApproachPlan.To(runway!, aircraft) ?? throw new GuidanceFailure(
            FailureCause.Unreachable, "High ground blocks both ends of the runway.", "Give a place of level ground.");
        return arrival.Inbound();
    }

    /// <summary>What a rocket's pilot needs to know of it.</summary>
    private sealed record InSpace(ApproachGoal Whole) : RocketGoal
    {
        public override Phase? Begin(Rocket rocket) => Whole.homecoming!.Begin();
        public override string Outcome(VesselState state) => Whole.Outcome(state);
        public override GoalStatus Report() => Whole.Report();
    }
}
