using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Aerodynamics;

namespace KspMcp.Simulator.Devices;

/// <summary>Takes in the air that the vessel's jets burn in the same step. None is stored.</summary>
public sealed class Intake(CraftPart part, IntakeInfo info) : Device(part, "ModuleResourceIntake")
{
    private bool isOpen = true;
    private bool isShielded;

    // Tonnes a second.
    private double flow;

    public override IEnumerable<Button> Buttons => isOpen
        ? [Button("Deactivate", "Close Intake", () => isOpen = false)]
        : [Button("Activate", "Open Intake", () => isOpen = true)];

    public override IEnumerable<Dial> Dials => [Readout("airFlow", "Flow", flow / AirDensity)];

    // Tonnes a unit.
    private double AirDensity => StockData.Catalogue.Resources.First(IsAir).Density;

    public override void Fit(FuelNetwork network, AirLoads air) =>
        isShielded = air.BodyOf(Part) is null && Part.Info.DragCubes.Count > 0;

    public override void Step(VesselSystems vessel)
    {
        var air = vessel.Around.Air;
        var inflow = vessel.Airspeed.Dot(Part.Rotation * Vec3.UnitY);
        flow = isOpen && !isShielded && air.HasOxygen ? info.Flow(air.Pressure, air.Density, vessel.Mach, inflow) : 0;
        vessel.IntakeAir += flow;
    }

    private static bool IsAir(ResourceInfo resource) => resource.Name == ResourceInfo.IntakeAir;
}
