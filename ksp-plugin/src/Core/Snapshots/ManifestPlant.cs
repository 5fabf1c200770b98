using KspMcp.Core.Crafts;
using KspMcp.Core.Mining;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Snapshots;

/// <summary>What a manifest says of a part's power, and of its share in mining.</summary>
internal static class ManifestPlant
{
    public static ManifestPart With(ManifestPart row, CraftPart part, PlantLayout layout)
    {
        var info = part.Info;
        var plant = PlantRows.Of(info, recipe => layout.Efficiency(part, recipe));
        var sends = info.Transmitter is { Kind: not AntennaKind.Internal } && !part.IsBroken;
        return row with
        {
            Plant = plant,
            DrillsShort = info.Converter?.Drill is not null && layout.Shortfall(part) > 0,
            SurveyCharge = sends ? SurveyRules.ChargeToSend(info.Transmitter!) : null,
            SolarCharge = info.Power.Solar,
            TracksSun = info.IsFoldingPanel,
            SteadyCharge = (info.IsLaunchClamp ? 0 : info.Power.Constant) - (info.Command?.ChargeRate ?? 0),
        };
    }
}
