using KspMcp.Core.Aero.Entry;
using KspMcp.Core.Crafts;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Landing;

/// <summary>Opens each parachute once the game shows it safe, and lowers the legs once the heat is past.</summary>
public sealed class ParachuteControl(Lander lander)
{
    /// <summary>kg/m³ at sea level below which air alone may not slow a vessel for its parachutes.</summary>
    public const double ThinAir = 0.5;

    // Metres that a parachute needs in such air to do its work.
    private const double ThinAirHeight = 2500;

    // Steps between looks, each of which asks the game about every packed parachute.
    private const int Interval = 10;

    // m/s below which a vessel that rises is at the top of a hop, and stays upright rather than turn over twice.
    private const double HopSpeed = 100;

    // Seconds that a parachute is given to half open.
    private const double OpeningTime = 5;

    private readonly List<string> packed = [.. lander.Layout.Parachutes.Select(part => part.Id)];
    private readonly Vec3 trailingAxis = TrailingAxis(lander);
    private int steps;
    private double openedAt;

    /// <summary>Shield first; with none, tail first.</summary>
    public Demand Attitude
    {
        get
        {
            var isHopping = State is { VerticalSpeed: > 0, SurfaceVelocity.Length: < HopSpeed };
            return new Demand(isHopping ? State.Up : -State.SurfaceVelocity, 0) { Axis = trailingAxis };
        }
    }

    /// <summary>Some parachute has been opened.</summary>
    public bool AreOut => packed.Count < lander.Layout.Parachutes.Count;

    /// <summary>All are out, and have been for a while.</summary>
    public bool HaveSettled => packed.Count == 0 && State.Ut > openedAt + OpeningTime;

    private VesselState State => lander.State;
    private IVessel Vessel => lander.Rocket.Vessel;

    /// <summary>Metres to which the opening height of each is raised.</summary>
    public static double LeastOpeningHeight(Body body) => body.Atmosphere!.Density(0) < ThinAir ? ThinAirHeight : 0;

    /// <summary>Call it once a step.</summary>
    /// <param name="shouldWait">Asked once one of them could open.</param>
    public void Update(Func<bool> shouldWait)
    {
        var isDue = steps % Interval == 0;
        steps++;
        if (!isDue || State.VerticalSpeed > 0 || State.AirDensity <= 0 || lander.HasCarrier) return;
        if (State.Mach < Covers.CoolMach) lander.LowerLegs();
        if (packed.Count == 0) return;
        var ready = lander.Rocket.Propulsion.Craft.Parts().FindAll(part => packed.Contains(part.Id) && CanOpen(part));
        if (ready.Count == 0 || shouldWait()) return;
        foreach (var part in ready) Open(part.Id);
    }

    public void CutAll()
    {
        foreach (var parachute in lander.Layout.Parachutes) Vessel.Press(parachute.Id, "CutParachute");
    }

    /// <summary>On the vessel's axes, the end that should point away from the airflow.</summary>
    private static Vec3 TrailingAxis(Lander lander)
    {
        if (EntryShape.LeadingShield(lander.Layout.Parts, lander.Layout.IsCapsule) is not { } shield) return Vec3.UnitZ;
        var toControlAxes = lander.Rocket.Propulsion.Craft.ControlRotation().Inverse;
        return UnityAxes.Swap(toControlAxes * (shield.Rotation * Vec3.UnitY));
    }

    // Over high ground the air may never have the pressure that half opens it, and then it opens by its height alone.
    private bool CanOpen(CraftPart part)
    {
        var hasPressure = State.StaticPressure >= part.Info.Parachute!.MinPressure * Scalar.Atmosphere;
        return (hasPressure || State.HeightAboveGround < ThinAirHeight) && Vessel.IsSafeToOpen(part.Id);
    }

    private void Open(string id)
    {
        if (LeastOpeningHeight(State.Body) > 0) RaiseOpeningHeight(id);
        Vessel.Press(id, "Deploy");
        packed.Remove(id);
        openedAt = State.Ut;
    }

    private void RaiseOpeningHeight(string id)
    {
        var height = Vessel.FieldsOf(id).FirstOrDefault(field => field.Name == "deployAltitude");
        if (height is { Value: double and < ThinAirHeight })
            Vessel.Set(id, height, Math.Min(ThinAirHeight, height.Max ?? ThinAirHeight));
    }
}
