using KspMcp.Core.Aero.Winged;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation.Phases;

/// <summary>Flies on while level ground is looked for: round the place that was given, or round itself.</summary>
public sealed class SiteSurvey : AircraftPhase
{
    // Metres within which it looks: of a place, and of itself under power.
    private const double NearPlace = 15_000, NearItself = 80_000;

    // Metres that its flare may take; and times its roll that the strip must have besides.
    private const double FlareRoom = 400, RollMargin = 1.2;

    // The share of its longest glide within which it looks, with no engine.
    private const double GlideShare = 0.6;

    // Slices of the search in each step.
    private const int Slices = 3;

    private readonly Arrival arrival;
    private readonly TerrainLookout lookout;
    private readonly IEnumerator<Strip?> search;
    private readonly double altitude, length, radius;

    /// <param name="isForced">It cannot reach where it was going.</param>
    public SiteSurvey(Arrival arrival, bool isForced = false) : base(arrival.Aircraft)
    {
        this.arrival = arrival;
        lookout = new TerrainLookout(Aircraft, WireLimits.TerrainClearance);
        altitude = State.Altitude;
        length = FlareRoom + RollMargin * Stopping.Distance(Aircraft.Shape, Envelope.Gliding.ApproachSpeed(0));
        var place = isForced ? null : arrival.Place;
        var glide = State.HeightAboveGround / Envelope.Gliding.Best(Air.Air).Gradient;
        var own = Aircraft.IsPowered ? NearItself : GlideShare * glide;
        radius = place is null ? own : NearPlace;
        search = new StripSearch(Aircraft, length).Around(place ?? Aircraft.Place, radius).GetEnumerator();
        IsForced = isForced;
    }

    public override string Name => "finding_level_ground";
    public override double TimeRemaining => 0;

    private bool IsForced { get; }

    public override Phase Next()
    {
        RequireAirborne();
        for (var i = 0; i < Slices; i++)
        {
            if (!search.MoveNext()) return WithoutStrip();
            if (search.Current is not { } strip || ApproachPlan.To(strip, Aircraft) is not { } plan) continue;
            arrival.Plan = plan;
            return Aircraft.IsPowered ? arrival.Inbound() : new Glide(arrival) { MayDivert = false };
        }
        return this;
    }

    public override Demand Fly()
    {
        var course = arrival.Place is { } place && !IsForced ? Aircraft.WayTo(place).Course : Air.Track;
        lookout.Step(course);
        var path = EnRoute(lookout, course, altitude, Envelope.LeastSpeed);
        return Aircraft.Follow(Aircraft.IsPowered ? path : path with { Speed = null });
    }

    private Phase WithoutStrip()
    {
        if (Aircraft.IsPowered)
        {
            throw new GuidanceFailure(
                FailureCause.Unreachable,
                Invariant($"There is no dry, level strip of {length:F0} m within {radius / 1000:F0} km."),
                "It is still flying. Land on the runway, or at another place.");
        }
        // A glider comes down whatever is there.
        return new ForcedLanding(arrival);
    }
}
