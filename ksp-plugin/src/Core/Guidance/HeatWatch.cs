using KspMcp.Core.Hosting;

namespace KspMcp.Core.Guidance;

/// <summary>A part that heat destroyed: when, how high, and at what speed through the air.</summary>
public sealed record Burnout(string PartId, double Ut, double Altitude, double Speed, bool WasClimbing);

/// <summary>Tells a part that has burnt from one that has left in any other way, which no host does.</summary>
public sealed class HeatWatch(ActiveVessel active)
{
    // The share of its limit from which a part that goes is taken to have burnt. The reading may be a second old.
    private const double Scorching = 0.9;

    private (int FlightNumber, int Stage, int PartCount, (string PartId, double Fraction)? Hottest) last;

    /// <summary>The first since the vessel last met the air.</summary>
    public Burnout? First { get; private set; }

    /// <summary>One of this very step.</summary>
    public Burnout? Latest { get; private set; }

    public void Observe()
    {
        var state = active.State;
        var before = last;
        Latest = null;
        last = (active.FlightNumber, state.Stage, active.Vessel is null ? 0 : state.PartCount, state.Hottest);
        if (last.FlightNumber != before.FlightNumber) First = null;
        else if (state is { AirDensity: <= 0, IsOnGround: false }) First = null;
        else if (last.PartCount < before.PartCount && last.Stage == before.Stage) Latest = Burnt(before.Hottest);
        First ??= Latest;
    }

    private Burnout? Burnt((string PartId, double Fraction)? hottest)
    {
        if (hottest is not (var partId, >= Scorching)) return null;
        var isGone = active.Vessel?.Describe().Parts().TrueForAll(part => part.Id != partId) ?? active.IsLost;
        var state = active.State;
        var climbs = state is { VerticalSpeed: > 0, Throttle: > 0 };
        return isGone ? new Burnout(partId, state.Ut, state.Altitude, state.SurfaceVelocity.Length, climbs) : null;
    }
}
