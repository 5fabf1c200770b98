using KspMcp.Core.Analysis;
using KspMcp.Core.Guidance.Aviation.Phases;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>
/// To land on wheels. The phases are SiteSurvey for open ground; Inbound under power, or Glide without;
/// FinalApproach; and Rollout.
/// </summary>
/// <param name="Spot">Degrees: open ground near it is wanted.</param>
/// <param name="IsAnywhere">With no spot, open ground will do if the runway is far.</param>
public sealed record ApproachGoal((double Latitude, double Longitude)? Spot, bool IsAnywhere) : AircraftGoal
{
    private Arrival? arrival;

    public static ApproachGoal Read(FlyApproach request) => new(request.LandingPlace.Spot(), request.Anywhere);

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
        var isNear = place is null && runway is { } && aircraft.WayTo(runway.Start).Distance < WireLimits.NearRunway;
        if (!needsRunway && !isNear) return new SiteSurvey(arrival);
        arrival.Plan = ApproachPlan.To(runway!, aircraft)
            ?? throw Refusal("High ground blocks both ends of the runway.", "Give a place of level ground.");
        return arrival.Inbound();
    }
}
