using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Hatches;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Devices;

/// <summary>Gives a part a device for each module that is simulated. They work in this order.</summary>
public static class DeviceFactory
{
    public static IEnumerable<Device> Of(CraftPart part, Scatter scatter)
    {
        var info = part.Info;
        if (info.Power.Constant + info.Power.Solar > 0) yield return new PowerSource(part);
        if (info.Command is { } command) yield return new CommandModule(part, command);
        if (info.Module<IntakeInfo>() is { } intake) yield return new Intake(part, intake);
        if (part.Engine is not null) yield return new Engine(part, scatter);
        if (info.Wheel is { } wheel) yield return new ReactionWheel(part, wheel);
        if (info.Rcs is { } rcs) yield return new Thrusters(part, rcs);
        if (part.SteeringSurface is { } surface) yield return new ControlSurface(part, surface);
        if (info.Parachute is { } parachute) yield return new Parachute(part, parachute);
        if (info.Transmitter is { Folds: true } antenna) yield return new FoldingAntenna(part, antenna);
        if (info.Module<LabInfo>() is { } lab) yield return new Laboratory(part, lab);
        if (info.Folds) yield return new Leg(part);
        if (info.Module<RoadWheelInfo>() is { } roadWheel) yield return new RoadWheel(part, roadWheel);
        if (Rungs.IsRetractable(info)) yield return new Ladder(part);
        if (info.IsKerbal) yield return new Eva.Suit(part);
        foreach (var device in MiningDevices(part)) yield return device;
        if (info.Claw is not null) yield return new ClawArm(part);
        if (Release.For(part) is { } release) yield return release;
        if (info.Command is not null || info.IsDockingPort) yield return new ControlPoint(part);
        if (info.HasCrossfeedSwitch && !info.IsDockingPort) yield return new CrossfeedValve(part);
    }

    private static IEnumerable<Device> MiningDevices(CraftPart part)
    {
        var info = part.Info;
        var deployer = info.MustDeploy ? new Deployer(part) : null;
        if (deployer is not null) yield return deployer;
        if (info.Converter is { } converter) yield return new Converter(part, converter, deployer);
        if (info.Module<ScannerInfo>() is { } scanner) yield return new Scanner(part, scanner, deployer);
        if (info.Module<RadiatorInfo>() is { } radiator) yield return new Radiator(part, radiator);
        if (info.Modules.Contains(OreDump.ModuleName)) yield return new OreDump(part);
    }
}
