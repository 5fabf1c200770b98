using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Devices;

/// <summary>The switches and sliders of a wheel, each under the game's module that has it.</summary>
internal static class WheelMenu
{
    public static IEnumerable<Dial> Of(CraftPart part, RoadWheelInfo info)
    {
        var now = part.Tweakables.Wheel;
        void Set(WheelSettings settings) => part.Tweakables = part.Tweakables with { Wheel = settings };

        Dial Switch(string module, string name, string label, bool value, Func<bool, WheelSettings> changed) =>
            new(new PartFieldInfo(module, name, label, value, Settable: true), given => Set(changed((bool)given)));

        Dial Slider(
            string module, string name, string label, double value, double most, Func<double, WheelSettings> changed) =>
            new(new PartFieldInfo(module, name, label, value, true, 0, most), given => Set(changed((double)given)));

        var skids = info.Motor?.SteeringTorque > 0;
        if (info.Motor is not null)
        {
            var motor = skids ? WheelSettings.SkidSteerModule : WheelSettings.MotorModule;
            yield return Switch(motor, "motorEnabled", "Motor", now.MotorEnabled, on => now with { MotorEnabled = on });
            yield return Switch(
                motor, "motorInverted", "Motor Direction", now.MotorInverted, on => now with { MotorInverted = on });
            yield return Slider(
                motor, "driveLimiter", "Drive Limiter", now.DrivePercent, 100, to => now with { DrivePercent = to });
        }
        if (info.Steering is not null || skids)
        {
            var gear = skids ? WheelSettings.SkidSteerModule : WheelSettings.SteeringModule;
            yield return Switch(
                gear, "steeringEnabled", "Steering", now.SteeringEnabled, on => now with { SteeringEnabled = on });
            yield return Switch(
                gear,
                "steeringInvert",
                "Steering Direction",
                now.SteeringInverted,
                on => now with { SteeringInverted = on });
        }
        if (info.Brake is null) yield break;
        yield return Slider(
            WheelSettings.BrakeModule,
            "brakeTweakable",
            "Brakes",
            now.BrakePercent,
            WheelSettings.MostBrakePercent,
            to => now with { BrakePercent = to });
    }
}
