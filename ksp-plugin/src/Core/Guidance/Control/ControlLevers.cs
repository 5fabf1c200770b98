using KspMcp.Core.Aero;
using KspMcp.Core.Aero.Winged;
using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Guidance.Control;

/// <summary>The torque of a craft's gimbals and fins in pitch, yaw and roll, from their forces and levers.</summary>
public sealed class ControlLevers
{
    // By part id: kN·m for each kN of thrust, at full swing.
    private readonly Dictionary<string, Vec3> gimbalArms = [];

    // The same for the stray torque of a shuttle.
    private readonly Dictionary<string, Vec3> strayArms = [];
    private readonly FinLevers fins;
    private readonly Vec3 center;
    private readonly Quat control;

    public ControlLevers(Craft craft)
    {
        Craft = craft;
        var parts = craft.Parts();
        center = Craft.CenterOfMass(parts);
        control = craft.ControlRotation();
        fins = new FinLevers(parts, center, control);
        IsShuttle = AircraftShape.IsAircraft(craft);
        foreach (var part in parts)
        {
            if (part is not { Engine: { } engine, GimbalSwing: > 0 }) continue;
            gimbalArms[part.Id] = NozzleArm(part, engine) * Math.Sin(part.GimbalSwing);
            strayArms[part.Id] = StrayArm(part, engine) * Math.Sin(part.GimbalSwing);
        }
    }

    public Craft Craft { get; }
    public bool IsShuttle { get; }

    /// <summary>kN·m at full stick.</summary>
    public Vec3 Gimbals(List<EngineState> engines)
    {
        var sum = Vec3.Zero;
        foreach (var engine in engines)
        {
            if (gimbalArms.TryGetValue(engine.PartId, out var arm)) sum += arm * engine.Thrust;
        }
        return sum;
    }

    /// <summary>kN·m at full stick, flying nose first.</summary>
    public Vec3 Surfaces(double speed, double density, double mach) => fins.Torque(speed, density, mach);

    /// <inheritdoc cref="FinLevers.StrayTorque"/>
    public Vec3 StrayTorque(VesselState state, double gimbalFactor)
    {
        var sum = fins.StrayTorque(state.SurfaceVelocity.Length, state.AirDensity, state.Mach);
        foreach (var engine in state.Engines)
        {
            if (strayArms.TryGetValue(engine.PartId, out var arm)) sum += arm * (engine.Thrust * gimbalFactor);
        }
        return sum;
    }

    private Vec3 StrayArm(CraftPart part, EngineInfo engine)
    {
        var levers = part.NozzlesOf(engine).Select(nozzle => OnAxes(part.ToCraft(nozzle.Position) - center)).ToList();
        if (levers.Count == 0) return Vec3.Zero;
        static Vec3 Turn(Vec3 lever, Vec3 axis) => lever.Cross(axis.Cross(lever).Across(Vec3.UnitZ).Unit);
        return new Vec3(
            0, levers.Average(lever => Turn(lever, Vec3.UnitY).Z), levers.Average(lever => Turn(lever, Vec3.UnitZ).Y));
    }

    private Vec3 NozzleArm(CraftPart part, EngineInfo engine)
    {
        var levers = part.NozzlesOf(engine).Select(nozzle => OnAxes(part.ToCraft(nozzle.Position) - center)).ToList();
        if (levers.Count == 0) return Vec3.Zero;
        var along = levers.Average(lever => Math.Abs(lever.Z));
        return new Vec3(along, along, levers.Average(lever => lever.Across(Vec3.UnitZ).Length));
    }

    private Vec3 OnAxes(Vec3 inCraft) => UnityAxes.Swap(control.Inverse * inCraft);
}
