using KspMcp.Core.Crafts;
using KspMcp.Core.Json;
using KspMcp.Core.Saves;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.History;

/// <summary>
/// Watches the simulator, and writes down every vessel's true state whenever something happens. It changes nothing,
/// and Core cannot see it.
/// </summary>
public sealed class HistoryRecorder(SimHost host, HistoryFile file) : IDisposable
{
    // Physics steps between lines while nothing happens.
    private const int QuietSteps = 500;

    private readonly List<JsonObject> events = [];
    private readonly TrueCareer career = new(host);
    private List<Track> tracks = [];
    private (SimVessel? Vessel, bool IsBurning, bool? IsLinked) active;
    private int loadCount;
    private bool hasSteppedThisFrame;

    // Since the last line. The Δv is the active vessel's, in m/s.
    private int steps;
    private double deltaV;

    private Fleet Fleet => host.Sky.Fleet;

    public void Stepped(double step)
    {
        steps++;
        hasSteppedThisFrame = true;
        var thrust = 0.0;
        if (Fleet.Active?.Dynamics is { } flown)
        {
            thrust = TrueState.EngineThrust(flown);
            deltaV += thrust / flown.Body.Masses.Mass * step;
        }
        var before = active;
        active = (Fleet.Active, thrust > 0, Fleet.Active?.Signal.IsLinked);
        if (Look(cause: null) || active != before || steps >= QuietSteps) Write();
    }

    public void FaultsStruck()
    {
        if (Look(LossCause.Fault)) Write();
    }

    /// <summary>Notes what commands have done, and how things stand when the clock stops.</summary>
    public void FrameEnded()
    {
        var hasStopped = !hasSteppedThisFrame && steps > 0;
        var hasSwitched = Fleet.Active != active.Vessel;
        // A scene that loads brings far vessels up to date, and may find them lost.
        LossCause? cause = host.LoadCount == loadCount ? LossCause.Terminated : null;
        hasSteppedThisFrame = false;
        loadCount = host.LoadCount;
        active.Vessel = Fleet.Active;
        if (Look(cause) || hasStopped || hasSwitched || career.HasChanged) Write();
    }

    /// <summary>It takes no look, which during a recovery would find that vessel again.</summary>
    public void ContractEnded(string id, ContractState state)
    {
        events.Add(new JsonObject { ["event"] = $"contract_{state.ToWire()}", ["contract"] = id });
        Write();
    }

    public void Saved(string path) => NoteSave("saved", SaveFiles.Hash(path));

    public void Autosaving(string text)
    {
        // It comes in the middle of a frame, whose commands may have taken a vessel away.
        FrameEnded();
        NoteSave("autosaved", SaveFiles.HashOfText(text));
    }

    public void Recovering(SimVessel vessel)
    {
        Look(cause: null);
        var crew = vessel.Crew.Select(kerbal => kerbal.Name).ToList();
        events.Add(new JsonObject { ["event"] = "recovered", ["vessel"] = vessel.Id, ["crew"] = crew });
        tracks.RemoveAll(track => track.Vessel == vessel);
        Write();
    }

    public void Exited(SimVessel kerbal, SimVessel vessel) => NoteDeed("exited", kerbal, vessel);

    public void Planted(SimVessel kerbal, SimVessel flag) => NoteDeed("planted", kerbal, flag);

    public void NoteResult(string kind, SimVessel vessel, string subject)
    {
        Look(cause: null);
        events.Add(new JsonObject { ["event"] = kind, ["vessel"] = vessel.Id, ["subject"] = subject });
        Write();
    }

    /// <summary>The kerbal's own vessel is about to end, and that is no loss.</summary>
    public void Boarding(SimVessel kerbal, SimVessel vessel)
    {
        if (Look(cause: null)) Write();
        NoteDeed("boarded", kerbal, vessel);
        tracks.RemoveAll(track => track.Vessel == kerbal);
    }

    /// <summary>This and the next three say where the fleet of the next <see cref="Restored"/> comes from.</summary>
    public void Launching(string id, Craft craft) => events.Add(new JsonObject
    {
        ["event"] = "launched",
        ["vessel"] = id,
        ["cost"] = craft.Parts().Sum(part => part.Cost),
        ["mass"] = craft.Parts().Sum(part => part.Mass),
        ["inventory"] = TrueState.Inventory(craft.Parts()),
    });

    public void Placing(Craft inEditor) =>
        events.Add(new JsonObject { ["event"] = "placed", ["inventory"] = TrueState.Inventory(inEditor.Parts()) });

    public void Opening(string path) =>
        events.Add(new JsonObject { ["event"] = "loaded", ["save"] = SaveFiles.Hash(path) });

    public void Reverting(bool toLaunch) =>
        events.Add(new JsonObject { ["event"] = toLaunch ? "reverted_to_launch" : "reverted_to_editor" });

    /// <summary>The whole fleet has been replaced. With no word of where it came from, it has no past.</summary>
    public void Restored()
    {
        if (events.Count == 0) events.Add(new JsonObject { ["event"] = "placed" });
        deltaV = 0;
        career.Restart();
        tracks = TrackAll();
        Write();
    }

    public void Dispose()
    {
        if (Look(cause: null) || steps > 0) Write();
        file.Dispose();
    }

    // The fleet changes with it, so the next look writes it.
    private void NoteDeed(string kind, SimVessel kerbal, SimVessel other) => events.Add(new JsonObject
    {
        ["event"] = kind,
        ["vessel"] = kerbal.Id,
        ["other"] = other.Id,
        ["crew"] = kerbal.Crew.Select(each => each.Name).ToList(),
    });

    private void NoteSave(string kind, string hash)
    {
        Look(cause: null);
        events.Add(new JsonObject { ["event"] = kind, ["save"] = hash });
        Write();
    }

    /// <returns>Whether anything has changed.</returns>
    private bool Look(LossCause? cause)
    {
        var isReshaped = IsReshaped();
        if (isReshaped) events.AddRange(Reshaping.Events(tracks, Fleet, cause));
        var hasChanged = isReshaped;
        foreach (var track in tracks)
        {
            if (track.HasTouchedDown) events.Add(track.Touchdown());
            hasChanged |= track.Update();
        }
        if (isReshaped) tracks = TrackAll();
        return hasChanged;
    }

    private bool IsReshaped()
    {
        var vessels = Fleet.Vessels;
        if (vessels.Count != tracks.Count) return true;
        for (var i = 0; i < tracks.Count; i++)
        {
            if (!tracks[i].Describes(vessels[i])) return true;
        }
        return false;
    }

    private List<Track> TrackAll() => [.. Fleet.Vessels.Select(vessel => new Track(vessel))];

    private JsonObject StateOf(Track track)
    {
        var state = TrueState.Of(track, host.Ut, isActive: track.Vessel == Fleet.Active);
        if (track.Vessel == Fleet.Active) TrueScience.AddTo(state, host, track.Vessel);
        return state;
    }

    private void Write()
    {
        file.Write(new JsonObject
        {
            ["ut"] = host.Ut,
            ["active"] = Fleet.Active?.Id,
            ["delta_v"] = deltaV,
            ["steps"] = steps,
            ["career"] = career.Tell(events),
            ["surveyed"] = host.Programme.Ore.Surveyed.ToList(),
            ["is_analysed"] = Fleet.Active?.Dynamics is { IsOnGround: true } landed
                && host.Mining.IsAnalysed(landed.Planet, host.Prospecting.BiomeUnder(landed)),
            ["events"] = events,
            ["vessels"] = tracks.ConvertAll(StateOf),
        });
        events.Clear();
        steps = 0;
        deltaV = 0;
    }
}
