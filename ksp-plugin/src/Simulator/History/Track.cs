using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Json;
using KspMcp.Core.Maths;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.History;

/// <summary>A vessel as it was when last looked at. It lasts for as long as the vessel keeps its shape.</summary>
internal sealed class Track
{
    private readonly JointBreak? lastBreak;
    private (Body Body, Situation Situation, bool IsStanding, Stance? Stance, bool IsRising) state;
    private Vec3 position, velocity;
    private double ut;
    private int pumpCount;
    private bool isOnGround;

    public Track(SimVessel vessel)
    {
        Vessel = vessel;
        Frame = vessel.Dynamics.Frame;
        lastBreak = vessel.LastBreak;
        pumpCount = vessel.PumpCount;
        Crew =
        [
            .. from part in Frame.Parts
               where part.Info.Seats > 0
               from kerbal in vessel.CrewOf(part.Id)
               select (kerbal.Name, part),
        ];
        Update();
    }

    public SimVessel Vessel { get; }
    public Airframe Frame { get; }
    public List<(string Name, CraftPart Part)> Crew { get; }
    public bool HasBrokenJoint => Vessel.LastBreak != lastBreak;
    public bool HasTouchedDown => !isOnGround && Vessel.Dynamics.IsOnGround;

    /// <summary>Over the ground, before the last step, and so before any contact in it.</summary>
    public Vec3 GroundVelocity => velocity - state.Body.SurfaceVelocityAt(position);

    public bool Describes(SimVessel vessel) => vessel == Vessel && vessel.Dynamics.Frame == Frame;

    /// <returns>
    /// Whether its body, its situation or its standing still has changed, it has pumped, or it has passed the top of
    /// a hop or the bottom of a flyby.
    /// </returns>
    public bool Update()
    {
        var dynamics = Vessel.Dynamics;
        var hasPumped = pumpCount != Vessel.PumpCount;
        pumpCount = Vessel.PumpCount;
        if (dynamics.Ut == ut && state.Body is not null) return hasPumped;
        var before = state;
        var situation = dynamics.Situation;
        var isRising = situation is Situation.SubOrbital or Situation.Escaping
            && dynamics.Body.Position.Dot(dynamics.Body.Velocity) > 0;
        state = (dynamics.Planet, situation, dynamics.IsStanding, Vessel.Walker?.Stance, isRising);
        ut = dynamics.Ut;
        position = dynamics.Body.Position;
        velocity = dynamics.Body.Velocity;
        isOnGround = dynamics.IsOnGround;
        return state != before || hasPumped;
    }

    public JsonObject Touchdown() => new()
    {
        ["event"] = "touchdown",
        ["vessel"] = Vessel.Id,
        ["sink"] = -GroundVelocity.Dot(position.Unit),
        ["drift"] = GroundVelocity.Across(position.Unit).Length,
    };
}
