using KSP.UI.Screens;
using KspMcp.Core.Hosting;
using KspMcp.Game.Scenes;
using UnityEngine;

namespace KspMcp.Game.Flight;

internal sealed class GameFlight : IFlight
{
    private readonly LoadedVessels loaded;
    private readonly SceneTracker scenes;
    private readonly PlayerInput player;
    private readonly Fallbacks fallbacks;
    private bool hasWarpedInPause;
    private float warpedAt = float.NegativeInfinity;
    private GameVessel? active;
    private Part? lastRoot;

    public GameFlight(
        LoadedVessels loaded, SceneTracker scenes, PlayerInput player, Subscriptions subscriptions, Fallbacks fallbacks)
    {
        this.loaded = loaded;
        this.scenes = scenes;
        this.player = player;
        this.fallbacks = fallbacks;
        subscriptions.Add(GameEvents.onGameSceneLoadRequested, OnLeaving);
    }

    public IVessel? Vessel => FindActive();
    public required IEva Eva { get; init; }

    // In a career the solver comes with the tracking station, and the right to use it with mission control.
    public IManeuverNodes? Nodes
    {
        get
        {
            var solver = FindActive()?.Source.patchedConicSolver;
            return solver != null && GameRules.AllowsNodes ? new GameNodes(solver) : null;
        }
    }

    public Warp Warp
    {
        get
        {
            if (TimeWarp.fetch == null) return new Warp(WarpMode.Rails, Index: 0, Rate: 1);
            var mode = TimeWarp.fetch.Mode == TimeWarp.Modes.LOW ? WarpMode.Physics : WarpMode.Rails;
            return new Warp(mode, TimeWarp.CurrentRateIndex, TimeWarp.CurrentRate);
        }
    }

    public bool CanStage => StageManager.CanSeparate;

    public bool TakePlayerInput() => player.Take();

    public void SetWarp(WarpMode mode, int index)
    {
        var warp = TimeWarp.fetch;
        if (warp == null) return;
        // The player's "warp to" would raise the rate again.
        warp.CancelAutoWarp();
        // The game picks no mode in an unfocused window, and a mode may change only at normal speed.
        var wanted = mode == WarpMode.Physics ? TimeWarp.Modes.LOW : TimeWarp.Modes.HIGH;
        if (index == 0 || warp.Mode != wanted) TimeWarp.SetRate(0, instant: true, postScreenMessage: false);
        if (index > 0)
        {
            warp.Mode = wanted;
            var rates = mode == WarpMode.Physics ? warp.physicsWarpRates : warp.warpRates;
            TimeWarp.SetRate(Math.Min(index, rates.Length - 1), instant: true);
        }
        warpedAt = Time.realtimeSinceStartup;
        // An instant change rewrites the time scale, which would undo the player's pause.
        hasWarpedInPause = scenes.IsPaused;
        if (hasWarpedInPause) Time.timeScale = 0;
    }

    public void Stage()
    {
        var vessel = FlightGlobals.ActiveVessel;
        var before = vessel.currentStage;
        StageManager.ActivateNextStage();
        // As the space bar does.
        if (vessel.currentStage != before || !CanStage) vessel.ActionGroups.ToggleGroup(KSPActionGroup.Stage);
    }

    public void Recover() =>
        scenes.Change(Scene.SpaceCenter, () => GameEvents.OnVesselRecoveryRequested.Fire(FlightGlobals.ActiveVessel));

    /// <summary>Notices a change of active vessel, and lets go of the one that was flown.</summary>
    public void FollowActiveVessel()
    {
        var now = FindActive();
        if (now != active) LetGo();
        active = now;
        lastRoot = now?.Source.rootPart;
    }

    public void PhysicsStep()
    {
        loaded.PhysicsStep();
        KeepPause();
        FollowActiveVessel();
        active?.Controls.PhysicsStep();
    }

    public void LetGo()
    {
        active?.Controls.SetStick(null);
        Eva.Steer(null);
        active = null;
        lastRoot = null;
    }

    private GameVessel? FindActive()
    {
        if (FlightGlobals.fetch == null) return null;
        if (loaded.Of(FlightGlobals.ActiveVessel) is { } flown) return flown;
        // A vessel that has docked into another is gone, and its parts show which that was.
        if (lastRoot == null || loaded.Of(lastRoot.vessel) is not { } survivor) return null;
        fallbacks.Report(
            Assumption.DockingSurvivor,
            "The active vessel went into another that the game had not made active, so its root part is followed.");
        return survivor;
    }

    // A paused game has no physics steps.
    private void KeepPause()
    {
        // Warp is dropped just before a flight is paused, and that change may reach the time scale only afterwards.
        hasWarpedInPause |= Time.realtimeSinceStartup < warpedAt + SceneTracker.WarpLag && scenes.IsIn(Scene.Flight);
        hasWarpedInPause &= scenes.IsPaused;
        if (!hasWarpedInPause) return;
        Time.timeScale = 0;
        fallbacks.Report(
            Assumption.PausedWarp, "A change of warp sets a paused game running later on, so it is stopped again.");
    }

    private void OnLeaving(GameScenes scene) => LetGo();
}
