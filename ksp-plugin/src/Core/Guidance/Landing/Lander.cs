using KspMcp.Core.FuelFlow;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Guidance.Landing.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>What all the phases of one landing share: the vessel, the site, and what was seen at contact.</summary>
public sealed class Lander
{
    // Seconds in the thin top of the air that it takes to feel the drag and burn for it, besides the turns.
    private const double TrimTime = 60;

    // m/s that are worth paying to land an orbit sooner through air, where the whole descent may cost little more.
    private const double LapCostInAir = 2.5;

    // A probe's link must hold from these radians before its site, and for these seconds on each side of its landing.
    private const double ApproachAngle = 20 * Scalar.Degree, LinkMargin = 180;

    private BurnSchedule? withCarrier;
    private double jettisonMass = double.PositiveInfinity;
    private int? brakingStage;
    private bool legsAreDown;
    private HeldStage? heldStage;

    public Lander(Rocket rocket, LandingGoal goal)
    {
        Rocket = rocket;
        Goal = goal;
        Terrain = new Terrain(rocket.Host.Universe, goal.Body);
        Layout = new LanderLayout(rocket, goal);
        heldStage = Layout.HeldStage;
        Site = goal.Spot is { } spot ? Terrain.Place(spot.Latitude, spot.Longitude) : null;
        ChosenPlace = goal.IsSpotRough ? null : Site;
    }

    public Rocket Rocket { get; }
    public LandingGoal Goal { get; }
    public Terrain Terrain { get; }
    public LanderLayout Layout { get; }
    public VesselState State => Rocket.State;
    public Body Body => Goal.Body;

    /// <summary>The place that was asked for, as the <see cref="Terrain"/> holds places.</summary>
    public Vec3? ChosenPlace { get; }

    /// <summary>The place that it is making for; null while any will do.</summary>
    public Vec3? Site { get; set; }

    public bool HasDeorbited { get; set; }

    /// <summary>m/s in the last step before the ground.</summary>
    public (double Sink, double Drift)? Contact { get; set; }

    /// <summary>Null until it lies still.</summary>
    public RestingState? Rest { get; set; }

    /// <summary>Stages still hang under it.</summary>
    public bool HasCarrier => State.Stage > Layout.EntryStage || heldStage is not null;

    /// <summary>It has, or will have, <see cref="Covers"/> on in the air.</summary>
    public bool HasCovers => Layout.EntryStage > Layout.Stage && State.Stage > Layout.Stage;

    /// <summary>It falls through air to a chosen place, with engines that it can use all the way down.</summary>
    public bool IsPinpoint => ChosenPlace is not null && Body.Atmosphere is not null && MustKeepFuel;

    /// <summary>It trims its fall with the engines that it lands on.</summary>
    public bool MustKeepFuel => !Layout.IsCapsule && Layout.EntryStage == Layout.Stage;

    /// <summary>m/s that it could spend on trimming its fall.</summary>
    public double TrimDeltaV
    {
        get
        {
            var propulsion = Rocket.Propulsion;
            if (Layout.EntryStage > Layout.Stage)
                return propulsion.Stages.Where(each => each.Stage > Layout.EntryStage).Sum(each => each.DeltaVVacuum);
            return MustKeepFuel || HasCarrier ? propulsion.Schedule.DeltaVLeft(State.Mass) : 0;
        }
    }

    /// <summary>Seconds to turn aside and let its carrier go. Lighter then, it is soon back in line.</summary>
    public double SheddingTime => Rocket.LeadTimeToTurn(Math.PI / 2) + Rocket.SettlingTime;

    /// <summary>m/s that are worth paying to land an orbit sooner.</summary>
    public double LapCost => Body.Atmosphere is null ? WireLimits.LandingLapCost : LapCostInAir;

    /// <summary>The burns to come, with the carrier's cut short.</summary>
    public BurnSchedule Schedule => HasCarrier && withCarrier is not null ? withCarrier : Rocket.Propulsion.Schedule;

    /// <summary>For <see cref="Demand.JettisonTo"/> during a burn.</summary>
    public int? JettisonTo => State.Mass <= jettisonMass ? Layout.Stage : brakingStage;

    /// <summary>The burns of the stage that lands, and of those after it.</summary>
    public IEnumerable<Burn> OwnBurns =>
        Rocket.Propulsion.Stages.Where(stage => stage.Stage <= Layout.Stage).SelectMany(stage => stage.Burns);

    /// <summary>m/s² on the ground, with the tanks as good as empty.</summary>
    public double BestAcceleration => OwnBurns
        .Select(burn => (Body.Atmosphere is null ? burn.ThrustVacuum : burn.ThrustSeaLevel) / burn.EndMass)
        .DefaultIfEmpty()
        .Max();

    /// <summary>m/s² at full throttle, with the fuel that it has and in the air that it is in.</summary>
    public double Acceleration =>
        Schedule.Acceleration(State.Mass, State.StaticPressure / Body.Atmosphere?.Pressure(0) ?? 0);

    /// <summary>Per second: how fast it can take out a drift, given how fast it turns.</summary>
    public double Agility => DriftLaw.AgilityOf(Rocket.Attitude.Authority);

    public Vec3 PlaceBelow => Terrain.Under(State.Position, State.Ut);

    /// <summary>m/s² that the engines give at this instant, in the inertial frame.</summary>
    public Vec3 Thrust => State.Attitude * Rocket.Propulsion.ThrustAxis * (Rocket.Propulsion.Thrust / State.Mass);

    public SiteApproach ApproachFrom(in StateVector motion, double ut) => new(motion, Terrain.Up(Site!.Value, ut));

    /// <summary>Whether it could be steered there, and as it comes in, for a landing at that time.</summary>
    public bool IsInTouch(Vec3 place, double ut)
    {
        if (!Rocket.Contact.IsNeeded) return true;
        var up = Terrain.Up(place, ut);
        var approach = Quat.AxisAngle(State.Orbit.Momentum.Unit, -ApproachAngle) * up;
        var radius = Terrain.Radius(place);
        return Rocket.Contact.Holds(Body, up * radius, ut + LinkMargin)
            && Rocket.Contact.Holds(Body, up * radius, ut)
            && Rocket.Contact.Holds(Body, approach * radius, ut - LinkMargin);
    }

    public bool IsForbiddenSea(Vec3 place) => !Goal.AllowsSplashdown && Terrain.IsSea(place);

    /// <summary>Whether it has only the stages under it to trim with, and on this entry the time to use them.</summary>
    public bool TrimsOnCarrier(Conic entry) => Site is not null
        && !MustKeepFuel
        && TrimDeltaV > 1
        && ThinAir.Duration(Body, entry) > TrimTime + SheddingTime;

    /// <summary>Decides how much of a burn that takes off this speed falls to the carrier.</summary>
    public void ShareBraking(double speed)
    {
        jettisonMass = double.PositiveInfinity;
        if (!HasCarrier) return;
        var carrier = Rocket.Propulsion.Stages.Where(stage => stage.Stage > Layout.Stage);
        var strong = carrier.SkipWhile(stage => stage.Burns.All(IsWeak)).ToList();
        brakingStage = strong.FirstOrDefault()?.Stage;
        var burns = CarrierBurns.Cut(strong.SelectMany(stage => stage.Burns), speed).ToList();
        if (burns.Count > 0) jettisonMass = burns[burns.Count - 1].EndMass;
        withCarrier = new BurnSchedule(burns.Concat(OwnBurns));
    }

    /// <summary>Lets go of the held stage, once those under it have gone and its engines have stopped.</summary>
    public void DropHeldStage()
    {
        if (heldStage is null || State.Stage > Layout.Stage || State.Packed) return;
        if (Rocket.Propulsion is { IsThrusting: true, SolidsBurn: false }) return;
        foreach (var decoupler in heldStage.Decouplers) Rocket.Vessel.Press(decoupler.Id, "Decouple");
        heldStage = null;
    }

    // Before an entry, any engine can take speed off, since it need not hold the vessel up.
    private bool IsWeak(Burn burn) => Body.Atmosphere is null && CarrierBurns.IsWeak(burn, Body.SurfaceGravity);

    public void LowerLegs()
    {
        if (legsAreDown) return;
        legsAreDown = true;
        var anyAreFolded = Layout.Parts.Exists(part => part is { Info.Folds: true, IsDeployed: false });
        if (anyAreFolded) Rocket.Vessel.MoveLegs(down: true);
        // On wheels it would roll away.
        if (Layout.Chassis is not null) Rocket.Vessel.SetGroup(ActionGroup.Brakes, true);
    }
}
