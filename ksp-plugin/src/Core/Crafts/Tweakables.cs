using KspMcp.Core.Config;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Crafts;

/// <summary>What a player has set in the menus of a part's gimbal, control surface, parachute and wheel.</summary>
public sealed record Tweakables
{
    public const string GimbalModule = "ModuleGimbal";
    public const string SurfaceModule = "ModuleControlSurface";
    public const string ParachuteModule = "ModuleParachute";

    public static readonly Tweakables Untouched = new();

    /// <summary>Of the gimbal's whole range.</summary>
    public double GimbalPercent { get; init; } = 100;

    public bool IgnoresPitch { get; init; }
    public bool IgnoresYaw { get; init; }
    public bool IgnoresRoll { get; init; }

    /// <summary>Atmospheres at which the parachute half opens; null for its config's figure.</summary>
    public double? MinPressure { get; init; }

    /// <summary>Metres at which it opens fully; null for its config's figure.</summary>
    public double? DeployAltitude { get; init; }

    public WheelSettings Wheel { get; init; } = WheelSettings.Untouched;

    /// <summary>In pitch, yaw and roll: 1 where the control surface answers the stick, else 0.</summary>
    public Vec3 SurfaceAxes => new(IgnoresPitch ? 0 : 1, IgnoresYaw ? 0 : 1, IgnoresRoll ? 0 : 1);

    /// <summary>From a .craft or a save, which have the same keys.</summary>
    /// <param name="saved">The text under a module's name and a key, or null.</param>
    public static Tweakables Read(Func<string, string, string?> saved)
    {
        double? Number(string module, string key) =>
            ConfigText.ToNumber(saved(module, key) ?? "") is >= 0 and var number ? number : null;
        bool IsOn(string key) => bool.TryParse(saved(SurfaceModule, key), out var isOn) && isOn;
        return new Tweakables
        {
            GimbalPercent = Math.Min(100, Number(GimbalModule, "gimbalLimiter") ?? 100),
            IgnoresPitch = IsOn("ignorePitch"),
            IgnoresYaw = IsOn("ignoreYaw"),
            IgnoresRoll = IsOn("ignoreRoll"),
            MinPressure = Number(ParachuteModule, "minAirPressureToOpen"),
            DeployAltitude = Number(ParachuteModule, "deployAltitude"),
            Wheel = WheelSettings.Read(saved),
        };
    }

    /// <summary>What <see cref="Read"/> takes. A setting that was never made is left out.</summary>
    public IEnumerable<(string Module, string Key, string Text)> Saved()
    {
        if (GimbalPercent != Untouched.GimbalPercent)
            yield return (GimbalModule, "gimbalLimiter", ConfigText.Of(GimbalPercent));
        if (IgnoresPitch) yield return (SurfaceModule, "ignorePitch", ConfigText.Of(true));
        if (IgnoresYaw) yield return (SurfaceModule, "ignoreYaw", ConfigText.Of(true));
        if (IgnoresRoll) yield return (SurfaceModule, "ignoreRoll", ConfigText.Of(true));
        if (MinPressure is { } pressure)
            yield return (ParachuteModule, "minAirPressureToOpen", ConfigText.Of(pressure));
        if (DeployAltitude is { } altitude) yield return (ParachuteModule, "deployAltitude", ConfigText.Of(altitude));
        foreach (var setting in Wheel.Saved()) yield return setting;
    }
}
