using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance;
using KspMcp.Core.Guidance.Control;
using KspMcp.Core.Hosting;
using KspMcp.Core.Scenes;
using static System.FormattableString;

namespace KspMcp.Core.Flight;

/// <summary>Warps at a rate, or to a time. It reports the rate that the host gave, not the one asked for.</summary>
public sealed class WarpCommand(
    IHost host, ActiveVessel active, Autopilot autopilot, TimedWarp timedWarp, RateWarp rateWarp)
{
    public Command Command => Command.Of(SetWarp.Declaration, Run);

    private bool IsInAir => active.State is { AirDensity: > 0, IsOnGround: false };

    private WarpReply Run(SetWarp request)
    {
        var needsNoVessel = request.ToUt is not null && host.Scenes.IsIn(Scene.SpaceCenter);
        if (!needsNoVessel) active.Require();
        PauseControl.RequireRunning(host.Scenes);
        return (request.RateIndex, request.ToUt) switch
        {
            ({ } index, null) => SetRate(index, request.Mode ?? UsualMode()),
            (null, { } ut) => WarpTo(ut, request),
            (null, null) => throw request.Source.Missing("rate_index"),
            _ => throw new CommandException(
                ErrorCode.InvalidArgument, "Both rate_index and to_ut were given.", "Give one of them."),
        };
    }

    private WarpMode UsualMode() => IsInAir ? WarpMode.Physics : WarpMode.Rails;

    private WarpReply SetRate(int index, WarpMode mode)
    {
        if (index > 0) autopilot.RequireIdle("Warp");
        else if (autopilot.IsRunning) autopilot.Run!.Warp.Automatic = false;
        timedWarp.End("another rate was set");
        rateWarp.Set(mode, mode == WarpMode.Physics ? Math.Min(index, WarpController.FastestPhysics) : index);
        var reached = Present();
        return reached.RateIndex < index ? reached with { LimitedBy = WhyLower(mode) } : reached;
    }

    private WarpReply WarpTo(double ut, SetWarp request)
    {
        autopilot.RequireIdle("Warp");
        var now = host.Universe.Ut;
        if (ut <= now) throw request.Source.Wrong("to_ut", Invariant($"later than now, {now:F1}"));
        if (timedWarp.Obstacle() is { } obstacle)
        {
            throw new CommandException(
                ErrorCode.CannotWarp,
                $"There is no rails warp while {obstacle}.",
                "Wait with ksp_watch, or use mode physics with a rate_index.");
        }
        timedWarp.End("another time was set");
        timedWarp.Start(ut);
        timedWarp.Step();
        return Present() with { ToUt = ut, Next = "Wait for the event flight.warp.finished." };
    }

    private WarpReply Present()
    {
        var warp = host.Flight.Warp;
        return new WarpReply { RateIndex = warp.Index, Rate = warp.Rate, Mode = warp.Mode };
    }

    private string WhyLower(WarpMode mode)
    {
        if (rateWarp.Obstacle is { } obstacle) return $"There is no warp while {obstacle}.";
        if (mode == WarpMode.Physics)
            return Invariant($"Physics warp, the only kind in air, goes up to index {WarpController.FastestPhysics}.");
        if (IsInAir) return "There is no rails warp in the air: use mode physics.";
        if (active.State.Engines.Exists(engine => engine.Thrust > 0))
            return "There is no rails warp under thrust: set the throttle to 0, and wait a moment.";
        if (active.State.IsOnGround) return "The vessel must be at rest.";
        return "Faster warp needs more altitude, and a moment after a burn.";
    }
}
