using KspMcp.Core.Comms;
using KspMcp.Core.Crafts;
using KspMcp.Core.Mining;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Career;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Devices;

/// <summary>A scanner for ore. As in the game, its button does nothing where the scan is not possible.</summary>
/// <param name="deployer">Null for one that needs no deploying.</param>
public sealed class Scanner(CraftPart part, ScannerInfo info, Deployer? deployer) : Device(part, ModuleOf(info))
{
    private bool isAsked;

    // Of a survey, 0 to 1. It is lost if the charge or the link fails.
    private double sent;

    // Per cent; null where it shows none.
    private double? reading;

    public override IEnumerable<Button> Buttons => info.Kind switch
    {
        ScannerKind.Surface => [Button(ScannerInfo.AnalysisButton, "Run Analysis", Ask)],
        ScannerKind.Survey when IsReady => [Button(ScannerInfo.SurveyButton, "Perform orbital survey", Ask)],
        _ => [],
    };

    public override IEnumerable<Dial> Dials =>
        reading is { } percent ? [Readout("abundanceDisplay", "Ore", Math.Round(percent, 2))] : [];

    private bool IsReady => deployer is not { IsReady: false };

    public void Work(SimVessel vessel, SimHost host, double step)
    {
        var dynamics = vessel.Dynamics;
        if (info.Kind != ScannerKind.Survey) reading = Read(dynamics, host) * 100;
        if (!isAsked) return;
        if (info.Kind == ScannerKind.Surface && dynamics.IsOnGround)
            host.Programme.Ore.Analyse(dynamics.Planet, host.Prospecting.BiomeUnder(dynamics));
        isAsked = info.Kind == ScannerKind.Survey && Send(vessel, step) && !HasArrived(dynamics, host);
        if (!isAsked) sent = 0;
    }

    private static string ModuleOf(ScannerInfo info) => info.Kind switch
    {
        ScannerKind.Survey => "ModuleOrbitalSurveyor",
        ScannerKind.Surface => "ModuleBiomeScanner",
        _ => "ModuleResourceScanner",
    };

    private void Ask() => isAsked = true;

    private double? Read(Dynamics vessel, SimHost host)
    {
        if (!IsReady || vessel.Systems.HeightAboveGround > info.Range) return null;
        if (info.Kind == ScannerKind.Surface) return host.Prospecting.OreUnder(vessel);
        var (latitude, longitude) = vessel.Planet.CoordinatesOf(vessel.Body.Position, vessel.Ut);
        return host.KnownOre(vessel.Planet, latitude, longitude);
    }

    /// <returns>False if the survey has failed.</returns>
    private bool Send(SimVessel vessel, double step)
    {
        var dynamics = vessel.Dynamics;
        if (!IsReady || !vessel.Signal.IsLinked || !SurveyRules.Allows(dynamics.Planet, dynamics.Orbit)) return false;
        if (Antennas.ForScience(dynamics.Frame.Craft) is not { } antenna || !Antennas.IsWorking(antenna)) return false;
        var share = Math.Min(1 - sent, step / SurveyRules.TimeToSend(antenna.Info.Transmitter!));
        var charge = share * SurveyRules.ChargeToSend(antenna.Info.Transmitter!);
        var isPowered = dynamics.Systems.Charge.Available >= charge;
        dynamics.Systems.Charge.Draw(charge);
        sent = share < 1 - sent ? sent + share : 1;
        return isPowered;
    }

    private bool HasArrived(Dynamics vessel, SimHost host)
    {
        if (sent < 1) return false;
        var programme = host.Programme;
        if (!programme.Ore.IsSurveyed(vessel.Planet))
            programme.Ledger.Credit(new Reward(Science: info.Science * programme.Difficulty.GainMultiplier));
        programme.Ore.Survey(vessel.Planet);
        return true;
    }
}
