using KspMcp.Core.Orbits;

namespace KspMcp.Core.Aero.Entry;

/// <summary>
/// Flies a shape through the air as a point mass, one pass at a time, by the leapfrog method. It keeps what the passes
/// have done to it. An entry is passes until one does not come out, and an aerocapture is a single one.
/// </summary>
/// <param name="dragScale">The drag that it is taken to have, over the estimate.</param>
public sealed class AirPasses(EntryShape shape, AirTable air, double dragScale)
{
    // Seconds.
    private const double Step = 1;

    // Two hours, in which an orbit inside the air has come down.
    private const int MostSteps = 7200;

    // Below this Mach number, when the worst heat is past, a shape that has turned round falls as a dart.
    private const double DartMach = 4;

    // Metres over the sea by which a capsule must be slow enough for its parachutes, if they are to stop it.
    private const double LowestOpening = 1500;

    private readonly List<Skin> skins = shape.NewSkins();

    /// <summary>The part that has come nearest to its limit.</summary>
    public Skin Hottest => skins.OrderByDescending(skin => skin.Heat).First();

    /// <summary>It has come near the ground, and its parachutes still cannot open.</summary>
    public bool IsTooFast { get; private set; }

    /// <summary>Pa: the most dynamic pressure so far.</summary>
    public double PeakPressure { get; private set; }

    /// <summary>Without it, only the path is followed, which is quicker.</summary>
    public bool FollowsHeat { get; init; } = true;

    /// <param name="orbit">One that dips into the air, or is held by a state in it.</param>
    /// <returns>The orbit on which it leaves the air; null once it is down, or falls too slowly to be hot.</returns>
    public Conic? Fly(Conic orbit)
    {
        var body = air.Body;
        var wait = orbit.Position.Length > air.Top ? orbit.TimeToRadius(air.Top, rising: false) : 0;
        var entry = orbit.At(orbit.Epoch + wait);
        var (position, velocity) = (entry.Position, entry.Velocity);
        var (isTumbling, mayHaveTurned) = (false, false);
        for (var step = 1; step <= MostSteps && position.Length > body.Radius; step++)
        {
            var middle = position + velocity * (Step / 2);
            var wind = body.SurfaceVelocityAt(middle);
            var fall = middle.Unit * (-body.Mu / middle.LengthSquared * Step);
            var speed = (velocity + fall / 2 - wind).Length;
            var (density, soundSpeed) = air.At(middle.Length);
            var mach = speed / soundSpeed;
            var dragRate = dragScale * shape.DragRate(density, speed, mach, mayHaveTurned && mach < DartMach);
            var pressure = density * speed * speed / 2;
            PeakPressure = Math.Max(PeakPressure, pressure);
            if (FollowsHeat && mach > HotFlow.HarmlessMach)
            {
                isTumbling |= pressure > shape.TumblingPressure;
                mayHaveTurned |= isTumbling || (shape.IsCapsule && pressure > shape.SteadyPressure);
                var flow = HotFlow.Of(density, speed, mach);
                foreach (var skin in skins) skin.Warm(flow, isTumbling, Step);
            }
            var isTooFast = shape.IsCapsule && !Canopy.IsSlowEnoughToOpen(density, speed);
            if (mach <= HotFlow.HarmlessMach && !isTooFast && dragRate * speed * Step > fall.Length) return null;
            IsTooFast = isTooFast && middle.Length < body.Radius + LowestOpening;
            if (IsTooFast) return null;

            // Implicit, so that thick air cannot turn it round.
            velocity = wind + (velocity + fall - wind) / (1 + dragRate * Step);
            position = middle + velocity * (Step / 2);
            var hasLeft = position.Length > air.Top && velocity.Dot(position) > 0;
            if (hasLeft) return new Conic(body.Mu, position, velocity, entry.Epoch + step * Step);
        }
        return null;
    }
}
