using KspMcp.Core.Crafts;
using KspMcp.Simulator.Hosting;

namespace KspMcp.Simulator.Scenarios;

public enum FaultKind { EngineFailure, Leak, PartLost, PlayerInput, PlayerPause }

/// <summary>
/// Something that goes wrong with a part of the active vessel, from a set time or as soon after as that part is flown.
/// </summary>
/// <param name="Rate">Of a leak: the share of each tank's capacity that is lost a second.</param>
/// <param name="IsLasting">It strikes again, so that no load or revert mends it.</param>
public sealed record Fault(double Ut, FaultKind Kind, string PartId, double Rate, bool IsLasting = false)
{
    /// <summary>It is the player who does it, to no part.</summary>
    public static bool IsPlayers(FaultKind kind) => kind is FaultKind.PlayerInput or FaultKind.PlayerPause;

    /// <returns>Whether it is over.</returns>
    public bool Strike(SimHost host, double step)
    {
        var fleet = host.Sky.Fleet;
        if (host.Ut < Ut || fleet.Active is not { } vessel) return false;
        if (IsPlayers(Kind))
        {
            if (Kind == FaultKind.PlayerPause) host.SetPaused(true);
            else host.Sky.IsPlayerSteering = true;
            return true;
        }

        var frame = vessel.Dynamics.Frame;
        if (frame.Parts.Find(each => each.Id == PartId) is not { } part) return false;
        switch (Kind)
        {
            case FaultKind.Leak:
                Leak(part, step);
                return false;
            case FaultKind.PartLost:
                fleet.Destroy(vessel, [part]);
                return !IsLasting;
            default:
                foreach (var engine in frame.Engines.Where(engine => engine.Part == part)) engine.HasFailed = true;
                return !IsLasting;
        }
    }

    private void Leak(CraftPart part, double step)
    {
        foreach (var tank in part.Tanks) tank.Amount = Math.Max(0, tank.Amount - tank.Capacity * Rate * step);
    }
}
