using KspMcp.Core.Guidance.Aviation.Phases;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>What the phases of one landing on wheels share: where it is to be, and how it has gone.</summary>
public sealed class Arrival(Aircraft aircraft)
{
    private readonly int partsAtStart = aircraft.State.PartCount;
    private (double Vertical, double Horizontal) lastInAir;
    private (double Vertical, double Horizontal)? contact;

    public Aircraft Aircraft => aircraft;

    /// <summary>Null while a strip is being looked for.</summary>
    public ApproachPlan? Plan { get; set; }

    /// <summary>The place that was asked for.</summary>
    public Vec3? Place { get; init; }

    /// <summary>Only the runway meets its goal.</summary>
    public bool NeedsRunway { get; init; }

    public int GoArounds { get; set; }

    /// <summary>Parts that were meant to leave.</summary>
    public int PartsDropped { get; set; }

    private VesselState State => aircraft.State;
    private int PartsLost => Math.Max(0, partsAtStart - PartsDropped - State.PartCount);

    /// <summary>The phase that makes for its plan's strip, with or without engines.</summary>
    public Phase Inbound() => aircraft.IsPowered ? new Inbound(this) : new Glide(this);

    /// <summary>On each step of the final approach, to keep the speeds with which it first touches.</summary>
    public void WatchForContact()
    {
        if (State.IsOnGround) contact ??= lastInAir;
        else lastInAir = (State.VerticalSpeed, State.SurfaceVelocity.Across(State.Up).Length);
    }

    /// <summary>It has stopped.</summary>
    /// <exception cref="GuidanceFailure">But not where it was to.</exception>
    public Phase? End()
    {
        if (!NeedsRunway) return null;
        var runway = Strip.Runway(aircraft.Host.Universe, State.Body)!;
        var fix = runway.Locate(State);
        if (runway.Holds(fix)) return null;
        var beyond = Math.Max(0, Math.Max(-fix.Along, fix.Along - runway.Length));
        var why = Plan!.Strip.IsRunway ? "" : " It could not glide that far.";
        throw new GuidanceFailure(
            FailureCause.Unreachable,
            Invariant($"It has landed, but stopped {Scalar.Hypot(beyond, fix.Aside):F0} m from the runway.{why}"),
            "It is at rest, and can be recovered from there.");
    }

    public string Outcome()
    {
        var (latitude, longitude) = aircraft.Terrain.Coordinates(aircraft.Place);
        var ground = Plan!.Strip.IsRunway ? "the runway" : State.Body.Name;
        return Invariant($"Landed on {ground} at {-contact?.Vertical:F1} m/s, ")
            + Invariant($"and stopped at {latitude:F4}, {longitude:F4}.");
    }

    public LandingStatus Status()
    {
        var aim = Plan is null ? default((double, double)?) : aircraft.Terrain.Coordinates(Plan.PlaceBefore(0));
        return new LandingStatus
        {
            DeorbitState = State.Orbit.Periapsis < State.Body.Radius + State.Body.LowestOrbit
                ? DeorbitState.Complete
                : DeorbitState.Pending,
            Latitude = aim?.Item1,
            Longitude = aim?.Item2,
            Touchdown = contact is var (vertical, horizontal) ? Touchdown(vertical, horizontal) : null,
            Warning = contact is not null && PartsLost > 0 ? Invariant($"It has lost {PartsLost} of its parts.") : null,
        };
    }

    private TouchdownFigures Touchdown(double vertical, double horizontal) => new()
    {
        VerticalSpeed = vertical,
        HorizontalSpeed = horizontal,
        MissDistance = Place is { } place ? place.AngleTo(aircraft.Place) * State.Position.Length : null,
        Tilt = (State.Attitude * -Vec3.UnitY).AngleTo(State.Up) / Scalar.Degree,
        PartsLost = PartsLost,
    };
}
