using KspMcp.Core.Config;

namespace KspMcp.Core.Crafts;

/// <summary>What a player has set in the menu of a wheel that rolls.</summary>
public sealed record WheelSettings
{
    public const string MotorModule = "ModuleWheelMotor";
    public const string SkidSteerModule = "ModuleWheelMotorSteering";
    public const string SteeringModule = "ModuleWheelSteering";
    public const string BrakeModule = "ModuleWheelBrakes";

    /// <summary>The end of the brakes' slider.</summary>
    public const double MostBrakePercent = 200;

    public static readonly WheelSettings Untouched = new();

    public bool MotorEnabled { get; init; } = true;
    public bool MotorInverted { get; init; }
    public double DrivePercent { get; init; } = 100;
    public bool SteeringEnabled { get; init; } = true;
    public bool SteeringInverted { get; init; }
    public double BrakePercent { get; init; } = 50;

    /// <summary>Of the throttle, what reaches its motor: −1 to 1.</summary>
    public double DriveShare => MotorEnabled ? (MotorInverted ? -DrivePercent : DrivePercent) / 100 : 0;

    /// <summary>Of the stick, what reaches its steering: −1, 0 or 1.</summary>
    public double SteeringShare => SteeringEnabled ? (SteeringInverted ? -1 : 1) : 0;

    /// <inheritdoc cref="Tweakables.Read"/>
    public static WheelSettings Read(Func<string, string, string?> saved)
    {
        // A wheel that steers by skidding has one module for its motor and its steering.
        string Text(string module, string key) => saved(module, key) ?? saved(SkidSteerModule, key) ?? "";
        bool? Flag(string module, string key) => bool.TryParse(Text(module, key), out var isOn) ? isOn : null;
        double? Number(string module, string key) =>
            ConfigText.ToNumber(Text(module, key)) is >= 0 and var number ? number : null;
        return new WheelSettings
        {
            MotorEnabled = Flag(MotorModule, "motorEnabled") ?? true,
            MotorInverted = Flag(MotorModule, "motorInverted") ?? false,
            DrivePercent = Math.Min(100, Number(MotorModule, "driveLimiter") ?? 100),
            SteeringEnabled = Flag(SteeringModule, "steeringEnabled") ?? true,
            SteeringInverted = Flag(SteeringModule, "steeringInvert") ?? false,
            BrakePercent = Math.Min(MostBrakePercent, Number(BrakeModule, "brakeTweakable") ?? Untouched.BrakePercent),
        };
    }

    /// <inheritdoc cref="Tweakables.Saved"/>
    public IEnumerable<(string Module, string Key, string Text)> Saved()
    {
        foreach (var module in new[] { MotorModule, SkidSteerModule })
        {
            if (!MotorEnabled) yield return (module, "motorEnabled", ConfigText.Of(false));
            if (MotorInverted) yield return (module, "motorInverted", ConfigText.Of(true));
            if (DrivePercent != 100) yield return (module, "driveLimiter", ConfigText.Of(DrivePercent));
        }
        foreach (var module in new[] { SteeringModule, SkidSteerModule })
        {
            if (!SteeringEnabled) yield return (module, "steeringEnabled", ConfigText.Of(false));
            if (SteeringInverted) yield return (module, "steeringInvert", ConfigText.Of(true));
        }
        if (BrakePercent != Untouched.BrakePercent)
            yield return (BrakeModule, "brakeTweakable", ConfigText.Of(BrakePercent));
    }
}
