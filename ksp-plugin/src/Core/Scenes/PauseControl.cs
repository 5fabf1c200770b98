using System.Diagnostics;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Scenes;

/// <summary>Pauses the flight, and remembers who did.</summary>
public sealed class PauseControl(IHost host)
{
    // Any pause that was not asked for here is the player's.
    private const string Player = "player";

    private string cause = Player;
    private (string Cause, double Seconds, Stopwatch Age)? term;

    /// <summary>Null while the game runs.</summary>
    public string? PausedBy => host.Scenes.IsPaused ? cause : null;

    /// <summary>Only a flight can be paused. Warp is dropped first, or it would come back with the resume.</summary>
    public void Pause(string who)
    {
        if (host.Scenes.IsPaused || !host.Scenes.HasClock()) return;
        DropWarp();
        if (host.Scenes.Current != Scene.Flight) return;
        host.Scenes.SetPaused(true);
        cause = who;
    }

    /// <summary>Holds the clock in any scene where it runs, and takes over a pause that was another's.</summary>
    public void Halt(string who)
    {
        var isTimePassing = host.Scenes.HasClock() || host.Scenes.IsIn(Scene.TrackStation);
        if (!isTimePassing) return;
        DropWarp();
        if (!host.Scenes.IsPaused) host.Scenes.SetPaused(true);
        cause = who;
    }

    public void Resume()
    {
        if (host.Scenes.IsPaused) host.Scenes.SetPaused(false);
        ForgetCause();
    }

    /// <summary>A pause that ends by itself unless it is asked for again, since whoever asks may be killed.</summary>
    public void PauseFor(string who, double seconds)
    {
        Pause(who);
        if (PausedBy == who) term = (who, seconds, Stopwatch.StartNew());
    }

    public void Frame()
    {
        if (term is { } held && PausedBy == held.Cause && held.Age.Elapsed.TotalSeconds > held.Seconds) Resume();
    }

    /// <summary>For when the game runs again, whoever resumed it.</summary>
    public void ForgetCause()
    {
        cause = Player;
        term = null;
    }

    public static void RequireRunning(IScenes scenes)
    {
        if (scenes.IsPaused)
            throw new CommandException(
                ErrorCode.GamePaused, "The game is paused.", "Call ksp_game with action resume.");
    }

    private void DropWarp()
    {
        if (host.Flight.Warp is { Index: > 0 } warp) host.Flight.SetWarp(warp.Mode, 0);
    }
}
