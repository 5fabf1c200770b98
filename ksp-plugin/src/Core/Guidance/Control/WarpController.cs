using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;

namespace KspMcp.Core.Guidance.Control;

/// <summary>
/// Warps through a coast where that was asked for. Whoever began the warp, it is back at 1× before air or a new sphere
/// of influence, and in time to turn before the coast ends: low down, a vessel on rails turns with the planet.
/// Where rails cannot be used, it takes what physics warp the pilot allows.
/// </summary>
public sealed class WarpController(IHost host, VesselState state, bool automatic)
{
    /// <summary>The highest index of rails warp.</summary>
    public const int FastestRails = 7;

    /// <summary>The highest index of physics warp.</summary>
    public const int FastestPhysics = 3;

    // Real seconds of coast that must be left to keep a rate.
    private const double KeepSeconds = 0.25;

    // Real seconds that must be left to go up one. No step up is more than tenfold, so the new rate can be kept.
    private const double RaiseSeconds = 4;

    // Radians. On rails the vessel cannot turn, so it first points this near to its aim.
    private const double Aligned = 2 * Scalar.Degree;

    // Radians that its aim may move before it leaves warp to turn again.
    private const double Strayed = 45 * Scalar.Degree;

    // Steps between requests, since the game posts a message for each that it refuses.
    private const int RaiseInterval = 15;

    // Game seconds at 1× on each side of a boundary.
    private const double Margin = 2;

    // The share of a coast by which the search for a boundary looks beyond it, since a phase's time may creep.
    private const double Overlook = 0.01;

    private int stepsToRaise;
    private Boundary? boundary;

    // rad/s² at full stick, as it last was off rails. On them the host shows no inertia.
    private double authority;

    public bool Automatic { get; set; } = automatic;

    /// <param name="coastUntil">Null if the vessel is not coasting.</param>
    /// <param name="attitudeError">Radians.</param>
    /// <param name="physicsLimit">The highest index of physics warp that may be used off rails.</param>
    public void Step(double? coastUntil, double attitudeError, int physicsLimit = 0)
    {
        if (!state.Packed)
            authority = RotationState.WeakerOfPitchAndYaw(RotationState.Divide(state.SteadyTorque, state.Inertia));
        var isTurning = attitudeError > (Automatic && !state.Packed ? Aligned : Strayed);
        if (coastUntil is not { } until || isTurning)
        {
            boundary = null;
            HoldPhysics(Automatic && state.Ut + Margin < state.WarpLimit ? physicsLimit : 0);
            return;
        }
        var warp = host.Flight.Warp;
        if (!Automatic && warp.Index == 0) return;

        var turnTime = attitudeError > Aligned ? EigenaxisSlew.Duration(attitudeError, authority) : 0;
        var end = Math.Min(until - turnTime, state.WarpLimit);
        var left = Math.Min(end, FindBoundary(until) - Margin) - state.Ut;
        if (warp.Index > 0 && left < KeepSeconds * warp.Rate) host.Flight.SetWarp(warp.Mode, warp.Index - 1);
        else if (Automatic && left > RaiseSeconds * warp.Rate) Raise(warp);
    }

    public void Stop()
    {
        if (host.Flight.Warp is { Index: > 0 } warp) host.Flight.SetWarp(warp.Mode, 0);
    }

    private void HoldPhysics(int index)
    {
        var warp = host.Flight.Warp;
        if (index == 0 || warp is { Mode: WarpMode.Rails, Index: > 0 }) Stop();
        else if (warp.Index > index) host.Flight.SetWarp(WarpMode.Physics, index);
        else if (warp.Index < index && !state.Packed && IsRaiseDue()) host.Flight.SetWarp(WarpMode.Physics, index);
    }

    private bool IsRaiseDue()
    {
        stepsToRaise--;
        if (stepsToRaise > 0) return false;
        stepsToRaise = RaiseInterval;
        return true;
    }

    private void Raise(Warp warp)
    {
        if (!IsRaiseDue()) return;

        // Too low for rails, as in a long coast down to a small moon, physics warp still helps.
        var isTooLow = !state.IsOnGround && state.Altitude < state.Body.WarpAltitudes.ElementAtOrDefault(1);
        var mode = isTooLow ? WarpMode.Physics : WarpMode.Rails;
        var fastest = isTooLow ? FastestPhysics : FastestRails;
        host.Flight.SetWarp(mode, warp.Mode == mode ? Math.Min(warp.Index + 1, fastest) : 1);
    }

    /// <summary>When the vessel next meets air or changes sphere. The costly answer is kept.</summary>
    private double FindBoundary(double until)
    {
        if (state.IsOnGround) return double.PositiveInfinity;
        if (boundary is { } known && known.Holds(state, until)) return known.Ut;

        var body = state.Body;
        var orbit = state.Orbit;
        var horizon = until + Overlook * (until - state.Ut) + Margin;
        var entersAir = body.Atmosphere is { } air
            ? state.Ut + orbit.TimeToRadius(body.Radius + air.Depth, rising: false)
            : double.PositiveInfinity;
        var change = PatchedConics.NextChange(host.Universe.Bodies, body, orbit, Math.Min(horizon, entersAir));
        var ut = change?.State.Epoch ?? entersAir;
        boundary = new Boundary(body, horizon, ut);
        return ut;
    }

    private readonly record struct Boundary(Body Body, double SearchedUntil, double Ut)
    {
        public bool Holds(VesselState state, double until) =>
            Body == state.Body && until <= SearchedUntil && state.Ut < Ut + Margin;
    }
}
