using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Aviation;

/// <summary>
/// Watches the ground ahead of an aircraft, on its track and on the course that it is turning to. It asks the game for
/// one height on each step.
/// </summary>
public sealed class TerrainLookout(Aircraft aircraft, double clearance)
{
    // Points on each line, which lie further apart with distance; and the seconds and the least metres that it reaches.
    private const int Points = 32;
    private const double LookTime = 150, LeastReach = 12_000;

    // The share of its best climb that is counted on, and the bounds of that gradient.
    private const double ClimbShare = 0.5, LeastGradient = 0.01, MostGradient = 0.08;

    // Seconds of flight by which it is to be above a hill before it gets there, since a climb takes time to begin.
    private const double LeadTime = 20;

    // Sweeps that are remembered. A peak may lie between the points of any one.
    private const int Memory = 5;

    // Times its clearance that it must lack to turn away: it would then meet the ground on its usual climb.
    private const double Hopeless = 2.5;

    // Radians aside of the lines that find the lower ground.
    private const double Aside = 60 * Scalar.Degree;

    private const int OnTrack = 0, OnCourse = 1, Left = 2, Right = 3, Lines = 4;

    // By sweep and line: the altitude from which it would clear all of that line. The last is under way.
    private readonly List<double[]> sweeps = [new double[Lines]];
    private int next;
    private int escapeSide;

    /// <summary>From which it clears the ground ahead, on a climb that it can make.</summary>
    public double SafeAltitude => Math.Max(NeededOn(OnTrack), Math.Max(NeededOn(OnCourse), Below + clearance));

    /// <summary>While it is too low to climb over what lies ahead: the way to turn instead.</summary>
    public Vec3? Escape => escapeSide == 0 ? null : Turned(escapeSide);

    private double Below => aircraft.State.Altitude - aircraft.State.HeightAboveGround;

    /// <param name="reach">Metres along the course past which the ground does not matter.</param>
    public void Step(Vec3 course, double reach = double.PositiveInfinity)
    {
        var line = next % Lines;
        var share = (next / Lines + 1.0) / Points;
        var state = aircraft.State;
        var farthest = Math.Min(Math.Max(LeastReach, LookTime * aircraft.Air.Speed), reach + 2 * aircraft.TurnRadius);
        var distance = farthest * share * Math.Sqrt(share);
        var way = line switch
        {
            OnTrack => aircraft.Air.Track,
            OnCourse => course,
            _ => Turned(line == Right ? 1 : -1),
        };
        var terrain = aircraft.Terrain;
        var place = terrain.Under(terrain.Along(state.Up, way, distance), state.Ut);
        var ground = terrain.Radius(place) - state.Body.Radius;
        var climbed = Math.Max(0, distance - LeadTime * aircraft.Air.Speed) * Gradient();
        var sweep = sweeps[sweeps.Count - 1];
        sweep[line] = Math.Max(sweep[line], ground + clearance - climbed);

        next = (next + 1) % (Lines * Points);
        if (next == 0) EndSweep();
    }

    private double NeededOn(int line)
    {
        var highest = 0.0;
        foreach (var sweep in sweeps) highest = Math.Max(highest, sweep[line]);
        return highest;
    }

    private Vec3 Turned(int side) => Quat.AxisAngle(aircraft.State.Up, -side * Aside) * aircraft.Air.Track;

    private double Gradient()
    {
        var air = aircraft.Air.Air;
        var speed = Math.Max(aircraft.Air.Speed, aircraft.Envelope.LeastSpeed);
        var spare = aircraft.Propulsion.FullThrust - aircraft.Envelope.Level.Drag(air, speed);
        return Scalar.Clamp(ClimbShare * spare / (aircraft.State.Mass * air.Gravity), LeastGradient, MostGradient);
    }

    private void EndSweep()
    {
        if (sweeps.Count > Memory) sweeps.RemoveAt(0);
        sweeps.Add(new double[Lines]);
        var lacking = Math.Max(NeededOn(OnTrack), NeededOn(OnCourse)) - aircraft.State.Altitude;
        if (lacking < clearance) escapeSide = 0;
        else if (lacking > Hopeless * clearance && escapeSide == 0)
            escapeSide = NeededOn(Right) < NeededOn(Left) ? 1 : -1;
    }
}
