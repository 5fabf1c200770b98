using KspMcp.Core.Aero;
using KspMcp.Core.Aero.Entry;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>Feeds a <see cref="FallPrediction"/> with the part of the vessel that meets the air.</summary>
public sealed class ImpactPredictor
{
    // With no site yet, the ground is taken to be at this share of the height of the highest.
    private const double TypicalTerrain = 1.0 / 3;

    // The shares of its drag, and of its canopies' besides, that a lander may stake its life on.
    private const double TrustedDrag = 0.95, TrustedCanopy = 0.7;

    // Metres over the ground by which the air must have done its work, if the engines are to wait for that.
    private const double LastHeight = 200;

    private readonly Lander lander;
    private readonly FallPrediction prediction;
    private readonly BurnSchedule schedule;
    private readonly List<FallPoint> path = [];
    private readonly double floor;

    public ImpactPredictor(Lander lander)
    {
        this.lander = lander;
        var (layout, body) = (lander.Layout, lander.Body);
        var craft = lander.Rocket.Propulsion.Craft.Copy();
        for (var stage = lander.State.Stage - 1; stage >= layout.EntryStage; stage--) StagePlan.Fire(craft, stage);
        var held = new HashSet<string>(layout.HeldStage?.Parts.Select(part => part.Id) ?? []);
        foreach (var part in craft.Parts().Where(part => held.Contains(part.Id))) part.Detach();
        var mass = craft.Parts().Sum(part => part.Mass);
        var dragArea = DragArea.Falling(craft, EntryShape.Heading(craft, layout.IsCapsule));
        var canopies = Canopies.Of(layout.Parachutes, ParachuteControl.LeastOpeningHeight(body));
        prediction = new FallPrediction(body, dragArea, mass, canopies);
        floor = lander.Site is { } site
            ? lander.Terrain.Radius(site)
            : body.Radius + TypicalTerrain * body.HighestTerrain;
        schedule = new BurnSchedule(lander.OwnBurns);
        var full = schedule.Acceleration(mass, pressureRatio: 1);
        Thrust = layout.IsCapsule ? 0 : StoppingHeight.PlannedThrottle * ThrustLimit.Planned(full, body.SurfaceGravity);
    }

    /// <summary>Metres over the ground from which its canopies fill.</summary>
    public double OpeningHeight => prediction.Canopies?.OpeningHeight ?? 0;

    /// <summary>m/s² that the last burn is planned on.</summary>
    private double Thrust { get; }

    private FallPrediction Unpowered => lander.HasCarrier ? prediction : prediction with { Mass = lander.State.Mass };

    /// <returns>The place on the ground, and the time at which the vessel is over it.</returns>
    public (Vec3 Place, double Ut) From(Conic orbit, double dragScale = 1)
    {
        path.Clear();
        var end = Unpowered.From(orbit, floor, dragScale, path);
        var needsEngines = Thrust > lander.Body.SurfaceGravity && !IsSlow(end) && path.Count > 1;
        return (needsEngines ? PlaceOfStop(dragScale) : PlaceBelow(end), end.Ut);
    }

    /// <summary>The place at which a burn of so many m/s² and the parachutes would end a fall.</summary>
    public Vec3 UnderThrust(in StateVector motion, double ut, double thrust, double dragScale)
    {
        var orbit = new Conic(lander.Body.Mu, motion.Position, motion.Velocity, ut);
        return PlaceBelow((Unpowered with { Thrust = thrust }).From(orbit, floor, dragScale));
    }

    /// <summary>Whether parachutes that have yet to open would slow it in time, with their drag at its least.</summary>
    /// <param name="ground">Metres from the centre.</param>
    /// <returns>With the place at which they would.</returns>
    public (bool Suffice, Vec3 Place) TryParachutes(double ground, double dragScale, bool areOut)
    {
        var canopies = prediction.Canopies!;
        var doubtful = canopies with
        {
            OpenArea = TrustedCanopy * canopies.OpenArea,
            OpeningHeight = canopies.OpeningHeight - LastHeight,
            AreOut = areOut,
        };
        var end = (Unpowered with { Canopies = doubtful })
            .From(lander.State.Orbit, ground + LastHeight, TrustedDrag * dragScale);
        // Half of the way down from where they fill, what they do is no longer predicted but felt.
        var height = Math.Min(lander.State.HeightAboveGround, lander.State.Position.Length - ground);
        var hasRoom = height > Math.Max(LastHeight, canopies.OpeningHeight / 2);
        return (hasRoom && IsSlow(end), PlaceBelow(end));
    }

    private Vec3 PlaceBelow(in FallPoint point) => lander.Terrain.Under(point.Motion.Position, point.Ut);

    /// <summary>Enough for the engines to stop it in half of the last height, or for it to need none.</summary>
    private bool IsSlow(in FallPoint end)
    {
        var speed = end.Motion.SurfaceVelocity.Length;
        return speed < Canopy.SafeDescent || speed * speed < (Thrust - lander.Body.SurfaceGravity) * LastHeight;
    }

    /// <summary>Bisects the path for the last moment from which the engines can stop it.</summary>
    private Vec3 PlaceOfStop(double dragScale)
    {
        var (first, last) = (0, path.Count - 1);
        var (high, low) = (StopFrom(path[first]), StopFrom(path[last]));
        // Parachutes that open in the burn cut it short.
        Vec3 EndOf(Vec3 stop, int index) => prediction.Canopies is null
            ? stop
            : UnderThrust(path[index].Motion, path[index].Ut, Thrust, dragScale);

        if (high.Room <= 0) return EndOf(high.Place, first);
        if (low.Room > 0) return low.Place;
        while (last - first > 1)
        {
            var middle = (first + last) / 2;
            var stop = StopFrom(path[middle]);
            if (stop.Room > 0) (first, high) = (middle, stop);
            else (last, low) = (middle, stop);
        }
        var (early, late) = (EndOf(high.Place, first), EndOf(low.Place, last));
        return (early + (late - early) * (high.Room / (high.Room - low.Room))).Unit;
    }

    /// <returns>With the metres over the ground at which it has stopped.</returns>
    private (Vec3 Place, double Room) StopFrom(in FallPoint point)
    {
        var (motion, terrain) = (point.Motion, lander.Terrain);
        var mass = lander.HasCarrier ? prediction.Mass : lander.State.Mass;
        var stop = StoppingHeight.Predict(motion, mass, schedule, StoppingHeight.PlannedThrottle, point.DragFactor);
        var track = terrain.Under(motion.SurfaceVelocity.Across(motion.Up), point.Ut);
        var metres = stop.Range * lander.Body.Radius / ((motion.Radius + floor) / 2);
        return (terrain.Along(PlaceBelow(point), track, metres), lander.Body.Radius + stop.Altitude - floor);
    }
}
