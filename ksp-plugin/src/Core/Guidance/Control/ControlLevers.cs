using KspMcp.Core.Aero;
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
        foreach (var part in parts)
        {
            if (part is { Engine: { } engine, GimbalSwing: > 0 })
                gimbalArms[part.Id] = NozzleArm(part, engine) * Math.Sin(part.GimbalSwing);
        }
    }

    public Craft Craft { get; }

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

    private Vec3 NozzleArm(CraftPart part, EngineInfo engine)
    {
        var levers = part.NozzlesOf(engine).Select(nozzle => OnAxes(part.ToCraft(nozzle.Position) - center)).ToList();
        if (levers.Count == 0) return Vec3.Zero;
        var along = levers.Average(lever => Math.Abs(lever.Z));
        return new Vec3(along, along, levers.Average(lever => lever.Across(Vec3.UnitZ).Length));
    }

    private Vec3 OnAxes(Vec3 inCraft) => UnityAxes.Swap(control.Inverse * inCraft);
}
