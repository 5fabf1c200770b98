using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Analysis;
using KspMcp.Core.Guidance.Aviation.Phases;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using static System.FormattableString;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>From the runway or level ground to a safe height, by LineUp, TakeOffRoll and InitialClimb.</summary>
public sealed record TakeOffGoal : AircraftGoal
{
    // Times its estimated run that it wants ahead of it.
    private const double RunMargin = 1.3;

    private const double MostPitch = 45 * Scalar.Degree;

    /// <param name="then">What follows its climb.</param>
    public static Phase Depart(Aircraft aircraft, Func<Phase?> then)
    {
        var air = aircraft.Air.Air;
        if (aircraft.State.Nose.Dot(aircraft.State.Up) > Math.Sin(MostPitch))
            throw Refusal("It stands on its tail.", "Launch it from the SPH, or use profile orbit.");
        if (Defects.Of(aircraft.Shape, aircraft.Plant, air).FirstOrDefault() is { } defect)
            throw Refusal($"It cannot take off. {defect.Message}", "Mend it, and check with ksp_editor_analyze.");
        var run = TakeOffRun.Of(aircraft.Shape, aircraft.Plant, air);
        var wanted = RunMargin * run.Length;
        var strip = AlongRunway(aircraft, wanted) ?? new StripSearch(aircraft, wanted).FromHere() ?? throw Refusal(
            Invariant($"It needs {wanted:F0} m of dry, level ground to take off, and has that in no direction."),
            "Move it to a better place, or recover it.");
        return new LineUp(aircraft, strip, () => new TakeOffRoll(aircraft, strip, run, then));
    }

    public override string Outcome(VesselState state) =>
        Invariant($"Flying at {state.Altitude:F0} m and {state.SurfaceVelocity.Length:F0} m/s.");

    public override GoalStatus Report() => new() { Aircraft = Status() };

    protected override Phase? Begin(Aircraft aircraft)
    {
        if (aircraft.State.IsOnGround) return Depart(aircraft, () => null);
        if (aircraft.State.AirDensity <= 0) throw Refusal("The vessel is in space.", "Land with profile approach.");
        // A take-off that was stopped in its climb goes on from there.
        return new InitialClimb(aircraft, aircraft.LineAhead(), () => null);
    }

    /// <summary>The way that it faces, unless there is too little room that way and more the other.</summary>
    private static Strip? AlongRunway(Aircraft aircraft, double wanted)
    {
        var state = aircraft.State;
        if (Strip.Runway(aircraft.Host.Universe, state.Body) is not { } eastward) return null;
        if (!eastward.Holds(eastward.Locate(state))) return null;
        double Room(Strip strip) => strip.Length - strip.Locate(state).Along;
        return new[] { eastward, eastward.Reversed(eastward.Elevation) }
            .OrderByDescending(strip => Math.Min(wanted, Room(strip)))
            .ThenByDescending(strip => strip.Locate(state).Direction.Dot(state.Nose))
            .First();
    }
}
