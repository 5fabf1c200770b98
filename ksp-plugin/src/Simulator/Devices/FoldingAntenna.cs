using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Aerodynamics;

namespace KspMcp.Simulator.Devices;

/// <summary>An antenna that must be extended. It will not open inside a fairing, and the air can tear it off.</summary>
public sealed class FoldingAntenna(CraftPart part, TransmitterInfo info) : Device(part, "ModuleDeployableAntenna")
{
    private const double PascalsPerKilopascal = 1000;

    private bool isShielded;

    public override IEnumerable<Button> Buttons
    {
        get
        {
            if (Part.IsDeployed) yield return Button("Retract", "Retract Antenna", () => Move(extend: false));
            else if (CanExtend) yield return Button("Extend", "Extend Antenna", () => Move(extend: true));
        }
    }

    public override IEnumerable<Dial> Dials =>
        [Readout("status", "Status", Part.IsBroken ? "Broken!" : Part.IsDeployed ? "Extended" : "Retracted")];

    private bool CanExtend => !Part.IsBroken && !isShielded;

    public override void Fit(FuelNetwork network, AirLoads air) =>
        isShielded = Part.Info.DragCubes.Count > 0 && air.BodyOf(Part) is null;

    public override void Trigger(string action, bool on)
    {
        if (action is "extend" or "retract") Move(extend: action == "extend");
        else if (action == "toggle_extended") Move(extend: !Part.IsDeployed);
    }

    public override void Step(VesselSystems vessel)
    {
        var dynamicPressure = vessel.Around.Air.Density * vessel.Airspeed.LengthSquared / 2;
        if (!Part.IsDeployed || dynamicPressure <= info.WindResistance * PascalsPerKilopascal) return;
        Part.IsBroken = true;
        Part.IsDeployed = false;
    }

    private void Move(bool extend) => Part.IsDeployed = extend && (Part.IsDeployed || CanExtend);
}
