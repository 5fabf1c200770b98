using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>
/// Looks at the ground that a fall will end on. If that is steep or sea, it finds level ground within a short hover,
/// and says when to divert there.
/// </summary>
public sealed class HazardAvoidance(Lander lander)
{
    /// <summary>In local g: how hard a divert moves sideways, which is a lean of 22°.</summary>
    public const double Braking = 0.4;

    /// <summary>Metres up at which it looks, in time for the longest search.</summary>
    public const double LookHeight = 900;

    // Metres up at which it sets off, as hovering is dear.
    private const double DivertHeight = 350;

    // m/s of drift below which it knows where it will land: some seconds of that drift further on.
    private const double MostDrift = 30, DriftSeconds = 3;

    private const double GentleSlope = WireLimits.GentleSlope * Scalar.Degree;

    // Metres from a chosen place within which it stays where it is, and beyond which it cannot make for it.
    private const double ChosenLeeway = 150, ChosenReach = 3000;

    // What a divert needs: fuel to hover for so many seconds, and a local TWR that can both lean and stop.
    private const double HoverSeconds = 80, LeastTwr = 1.5;

    // To leave unsafe ground or to reach a chosen place, fuel for the crossing will do, and for so many seconds more.
    private const double SettlingSeconds = 30;

    // Each slope is five costly questions to the game.
    private const int SlopesPerStep = 6;

    private Vec3? landingPlace;
    private SpiralSearch? search;
    private Vec3? betterPlace;
    private bool isUrgent;

    /// <summary>Where to fly to at once; null while the fall should go on.</summary>
    public Vec3? Divert => betterPlace is not null && IsInSight && CanDivert ? betterPlace : null;

    private VesselState State => lander.State;
    private Vec3 Drift => State.SurfaceVelocity.Across(State.Up);

    private bool IsInSight => !lander.Layout.IsCapsule
        && State is { HeightAboveGround: <= LookHeight, VerticalSpeed: <= 0 }
        && Drift.Length <= MostDrift;

    private double Gravity => State.Body.SurfaceGravity;

    private bool CanDivert => State.HeightAboveGround <= DivertHeight
        && State.SurfaceVelocity.LengthSquared <= 2 * Gravity * State.HeightAboveGround
        && HasThrustAndFuel;

    private bool HasThrustAndFuel => lander.Acceleration >= LeastTwr * Gravity
        && lander.Schedule.DeltaVLeft(State.Mass) >= SecondsOfFuelNeeded * Gravity + State.SurfaceVelocity.Length;

    private double SecondsOfFuelNeeded
    {
        get
        {
            if (!isUrgent) return HoverSeconds;
            var distance = betterPlace!.Value.AngleTo(lander.PlaceBelow) * State.Body.Radius;
            // It speeds up for half of the way, and slows for the rest.
            var crossing = 2 * Math.Sqrt(distance / (Braking * State.Body.SurfaceGravity));
            return crossing + SettlingSeconds;
        }
    }

    /// <summary>Call it once a step.</summary>
    public void Update()
    {
        if (!IsInSight) return;
        if (landingPlace is null) LookBelow();
        if (search is null) return;
        for (var i = 0; i < SlopesPerStep && !search.IsDone; i++) search.Record(Hazard(PlaceAt(search.Next)));
        if (!search.IsDone) return;
        if (search.Best is { } best) betterPlace = PlaceAt(best);
        search = null;
    }

    private void LookBelow()
    {
        var place = lander.Terrain.Under(State.Position + Drift * DriftSeconds, State.Ut);
        landingPlace = place;
        var slope = Hazard(place);
        isUrgent = slope > lander.Layout.SafeSlope;
        var miss = lander.ChosenPlace?.AngleTo(place) * State.Body.Radius;
        if (miss < ChosenLeeway && !isUrgent) return;
        if (miss < ChosenReach && TryChosenPlace()) return;
        // Under parachutes it lands for next to nothing, so it leaves only ground that is not safe.
        var isWorthLeaving = isUrgent || (slope >= GentleSlope && !lander.Layout.HasParachutes);
        if (isWorthLeaving) search = new SpiralSearch(slope, lander.Layout.SafeSlope);
    }

    /// <summary>Makes for it, or for the best ground round it, unless the fuel would not last.</summary>
    private bool TryChosenPlace()
    {
        var (chosen, wasUrgent) = (lander.ChosenPlace!.Value, isUrgent);
        (betterPlace, isUrgent) = (chosen, true);
        if (!HasThrustAndFuel)
        {
            (betterPlace, isUrgent) = (null, wasUrgent);
            return false;
        }
        landingPlace = chosen;
        var slope = Hazard(chosen);
        if (slope > lander.Layout.SafeSlope) search = new SpiralSearch(slope, lander.Layout.SafeSlope);
        return true;
    }

    private Vec3 PlaceAt((double Distance, double Bearing) offset) =>
        lander.Terrain.Toward(landingPlace!.Value, offset.Bearing, offset.Distance);

    /// <summary>Radians of slope. The sea counts as worse than any cliff.</summary>
    private double Hazard(Vec3 place) => lander.IsForbiddenSea(place) ? Math.PI : lander.Terrain.Slope(place);
}
