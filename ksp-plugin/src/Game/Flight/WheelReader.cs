using KspMcp.Core.Crafts;
using KspMcp.Game.Parts;
using ModuleWheels;

namespace KspMcp.Game.Flight;

/// <summary>What is set on a loaded part's wheel.</summary>
internal static class WheelReader
{
    public static WheelSettings SettingsOf(Part part)
    {
        var motor = part.ModuleOf<ModuleWheelMotor>();
        var skidSteer = motor as ModuleWheelMotorSteering;
        var steering = part.ModuleOf<ModuleWheelSteering>();
        var usual = WheelSettings.Untouched;
        return new WheelSettings
        {
            MotorEnabled = motor?.motorEnabled ?? usual.MotorEnabled,
            MotorInverted = motor?.motorInverted ?? usual.MotorInverted,
            DrivePercent = motor?.driveLimiter.AsWritten() ?? usual.DrivePercent,
            SteeringEnabled = steering?.steeringEnabled ?? skidSteer?.steeringEnabled ?? usual.SteeringEnabled,
            SteeringInverted = steering?.steeringInvert ?? skidSteer?.steeringInvert ?? usual.SteeringInverted,
            BrakePercent = part.ModuleOf<ModuleWheelBrakes>()?.brakeTweakable.AsWritten() ?? usual.BrakePercent,
        };
    }

    public static bool IsBraking(Part part) => part.ModuleOf<ModuleWheelBrakes>()?.brakeInput > 0;
}
