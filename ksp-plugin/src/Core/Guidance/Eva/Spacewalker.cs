using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance.Eva.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Guidance.Eva;

/// <summary>A kerbal outside and the vessels round about, as the phases of an EVA share them.</summary>
public sealed class Spacewalker
{
    // Below this height in metres, and this speed in m/s, the kerbal's weight must be carried.
    private const double NearGround = 500, Unhurried = 15;

    // The nearest vessels, which are steered round. Each is read on every step.
    private const int MostNeighbors = 6;

    public Spacewalker(IHost host, VesselState state)
    {
        Host = host;
        State = state;
        Kerbal = host.Flight.Eva.Read()!;
        IsOnSurface = state.HeightAboveGround < NearGround && state.SurfaceVelocity.Length < Unhurried;
        Neighbors = [.. Around().Take(MostNeighbors).Select(vessel => new Neighbor(host, vessel))];
    }

    public IHost Host { get; }
    public VesselState State { get; }
    public KerbalState Kerbal { get; private set; }
    public JetpackLaw Pack { get; } = new();

    /// <summary>On the ground or just over it, and not in free fall.</summary>
    public bool IsOnSurface { get; }

    /// <summary>The nearest first.</summary>
    public List<Neighbor> Neighbors { get; }

    /// <summary>m/s² that the pack must carry; 0 in free fall.</summary>
    public double Gravity => IsOnSurface ? State.Body.Mu / State.Position.LengthSquared : 0;

    public bool CanFly => KerbalFigures.PackLifts(Kerbal.PackAcceleration, Gravity);

    /// <summary>The vessel whose rungs the kerbal holds.</summary>
    public Neighbor? Held => Neighbors.Find(each => each.Id == Kerbal.LadderVessel);

    /// <summary>The rungs that the kerbal holds, if they lead to a hatch.</summary>
    public Rungs? HeldRungs => Held is { } vessel
        ? vessel.Hatches.Select(vessel.RungsOf).OrderBy(rungs => rungs.DistanceTo(Within(vessel))).FirstOrDefault()
        : null;

    public void Sense()
    {
        Kerbal = Host.Flight.Eva.Read() ?? Kerbal;
        foreach (var neighbor in Neighbors) neighbor.Follow();
    }

    /// <summary>Where the kerbal is, in a vessel's space.</summary>
    public Vec3 Within(Neighbor vessel) => vessel.ToCraft(State.Position);

    /// <summary>Level on the surface, and as it is in space.</summary>
    public Vec3 Flat(Vec3 vector) => IsOnSurface ? vector.Across(State.Up) : vector;

    /// <exception cref="CommandException">It is too far away.</exception>
    public Neighbor Require(VesselSummary wanted)
    {
        if (Neighbors.Find(each => each.Id == wanted.Id) is { } known) return known;

        var vessel = Host.Fleet.Nearby(wanted.Id) ?? throw new CommandException(
            ErrorCode.Unreachable,
            $"{wanted.Name} is too far from {Kerbal.Name}.",
            "Fly it to within 2 km first: switch to it, and rendezvous with the kerbal or land close by.");
        Neighbors.Add(new Neighbor(Host, vessel));
        return Neighbors[Neighbors.Count - 1];
    }

    private IEnumerable<IVessel> Around() => Host.Fleet.List()
        .Where(each => each.Body == State.Body && each.Kind is not (VesselKind.Kerbal or VesselKind.Flag))
        .OrderBy(each => (each.Orbit.Position - State.Position).LengthSquared)
        .Select(each => Host.Fleet.Nearby(each.Id))
        .OfType<IVessel>();
}
