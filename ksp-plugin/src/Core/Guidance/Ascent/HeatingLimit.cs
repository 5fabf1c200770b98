using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Placement;

namespace KspMcp.Core.Guidance.Ascent;

/// <summary>The √ρ·v³, in SI units, that a craft bears on its way up.</summary>
public static class HeatingLimit
{
    /// <summary>Two thirds of what a capsule meets coming back from low orbit.</summary>
    public const double Usual = 3.5e8;

    // At 2 km/s this keeps a skin that meets the whole of the shock under the next figure, in K.
    private const double ForBareWheels = 1.2e8;
    private const double Frail = 1200;

    /// <summary>Other frail parts lie in the lee of the nose. A rover's wheels stand far out from it.</summary>
    public static double Of(List<CraftPart> parts)
    {
        var fairings = parts.FindAll(part => part.Shell.Count > 1);
        bool IsBare(CraftPart wheel) => !fairings.Exists(fairing => FairingShell.Encloses(fairing, wheel));
        var frailWheels = parts.Where(part => CraftAxes.Rolls(part.Info) && part.Info.MaxTemperature <= Frail);
        return frailWheels.Any(IsBare) ? ForBareWheels : Usual;
    }
}
