using System.IO;
using KspMcp.Core.Errors;
using KspMcp.Core.Files;
using KspMcp.Core.Json;
using KspMcp.Core.Saves;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Scenarios;

namespace KspMcp.Simulator.Persistence;

/// <summary>Gives a new simulator its world: a named one as it was left, or else a fresh one.</summary>
internal static class StartUp
{
    /// <param name="scenario">The path of one, for a fresh world.</param>
    /// <exception cref="CommandException">The world cannot be opened, and nothing was changed.</exception>
    public static void OpenWorld(Simulation simulation, string? name, string? scenario)
    {
        var host = simulation.Host;
        if (name is not null)
        {
            host.SaveName = SpeltAsOnDisk(host.Files, name);
            simulation.Autosave.Claim(host.SaveName);
        }
        var isMadeAlready = name is not null && File.Exists(host.Files.PersistentPath(host.SaveName!));
        if (isMadeAlready) Reopen(host, scenario);
        else if (scenario is not null) LoadScenario(host, scenario);
        do simulation.Frame();
        while (simulation.IsBusy);

        // Nobody is flying it yet.
        var isAdrift = isMadeAlready && host.Pace == Pace.Realtime && !host.CanLeaveFlight;
        if (isAdrift) simulation.Runtime.Execute(PauseGame.Declaration.Name, new JsonObject { ["action"] = "pause" });
    }

    private static string SpeltAsOnDisk(SimSaves saves, string given)
    {
        const string Flag = "--save";
        var name = SaveFiles.RequireName(given, new JsonFields(new JsonObject { [Flag] = given }), Flag);
        var folders = UserFile.Guarded(saves.Root!, saves.Folders);
        if (folders.Contains(name)) return name;
        return folders.Find(folder => folder.Equals(name, StringComparison.OrdinalIgnoreCase)) ?? name;
    }

    private static void LoadScenario(SimHost host, string path)
    {
        Scenario.Load(host, path);
        var json = UserFile.ReadJson(path, ErrorCode.BadScenario, "docs/simulator.md").Source;
        if (json["expansions"] is { } expansions) host.Files.Rules = new JsonObject { ["expansions"] = expansions };
    }

    private static void Reopen(SimHost host, string? scenario)
    {
        var save = host.SaveName!;
        var path = host.Files.PersistentPath(save);
        if (scenario is not null) host.Log($"The world {save} exists already, so the scenario is not used.");
        try
        {
            var json = UserFile.ReadJson(path, ErrorCode.BadSave, "docs/saves.md");
            if (json.Object(SimSaves.RulesKey) is { } rules) new Scenario(host, ".").Apply(rules);
            host.Files.Open(save, path, inFlight: true, resumes: true);
        }
        catch (CommandException error)
        {
            throw new CommandException(
                ErrorCode.BadSave,
                $"The world in {path} cannot be opened. {error.Message}",
                $"It is left as it is. Copy a checkpoint, or a file of {SaveFiles.BackupFolder}, over it, "
                + "or start with another --save.");
        }
        UserFile.Guarded(path, () => SaveFiles.BackUp(path));
    }
}
