using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Aerodynamics;
using KspMcp.Simulator.Devices;
using KspMcp.Simulator.Mining;
using KspMcp.Simulator.Physics;

namespace KspMcp.Simulator.Vessels;

/// <summary>All that follows from one shape of a vessel. Staging or a crash makes a new one.</summary>
public sealed class Airframe
{
    private List<Rungs>? rungs;

    /// <param name="devices">Those of these parts, and perhaps of others that have left.</param>
    public Airframe(Craft craft, IEnumerable<Device> devices, int stage, ResourceInfo charge)
    {
        Craft = craft;
        Parts = craft.Parts();
        var aboard = new HashSet<CraftPart>(Parts);
        // Power and air first, so that a probe core and a jet can live on what comes in during the step.
        Devices =
        [
            .. devices
                .Where(device => aboard.Contains(device.Part))
                .OrderBy(device => device is PowerSource or Intake ? 0 : 1),
        ];
        Engines = [.. Devices.OfType<Engine>()];
        var network = new FuelNetwork(craft, stage);
        Masses = new MassModel(Parts);
        Hull = new Hull(Parts);
        Air = new AirLoads(craft);
        Charge = network.SupplyFor(craft.Root!, charge, charge.Flow);
        Plant = Plant.Of(Devices, Parts, network);
        Scanners = [.. Devices.OfType<Scanner>()];
        Heating = new Heating(Parts);
        FreePorts = Parts.FindAll(part => part.IsFreePort);
        FreeClaws = Parts.FindAll(part => part.IsFreeClaw);
        IsClamped = Parts.Exists(part => part.Info.IsLaunchClamp);
        HasIntake = Parts.Exists(part => part.Info.Modules.Contains("ModuleResourceIntake"));
        var tanks = Parts.SelectMany(part => part.Tanks);
        TanksByResource = [.. tanks.GroupBy(tank => tank.Resource.Name, (_, alike) => alike.ToArray())];
        foreach (var device in Devices) device.Fit(network, Air);
    }

    public Craft Craft { get; }
    public List<CraftPart> Parts { get; }
    public Device[] Devices { get; }
    public Engine[] Engines { get; }
    public Scanner[] Scanners { get; }
    public Plant? Plant { get; }
    public MassModel Masses { get; }
    public Hull Hull { get; }
    public AirLoads Air { get; }
    public Heating Heating { get; }
    public List<CraftPart> FreePorts { get; }
    public List<CraftPart> FreeClaws { get; }
    public FuelSupply Charge { get; }
    public bool IsClamped { get; }
    public bool HasIntake { get; }
    public Tank[][] TanksByResource { get; }

    /// <summary>Of each hatch that opens. Worked out when a kerbal first needs them.</summary>
    public List<Rungs> Rungs => rungs ??= Eva.LadderHold.RungsOf(Parts);
}
