using System.IO;
using KspMcp.Core.Errors;
using KspMcp.Core.Files;
using KspMcp.Core.Json;

namespace KspMcp.Core.Missions;

/// <summary>A save's parked missions on disk, since a probe's cruise outlasts many runs of the game.</summary>
public sealed class AgendaFile(string saveFolder)
{
    public const string Name = "KspMcp-missions.json";

    private const int FormatVersion = 1;

    private readonly string path = Path.Combine(saveFolder, Name);

    /// <summary>A file that cannot be read is logged, and holds none.</summary>
    public IReadOnlyList<ParkedMission> Read(Action<string> log)
    {
        if (!File.Exists(path)) return [];
        try
        {
            var json = UserFile.ReadJson(path, ErrorCode.BadSave, "docs/missions.md");
            if (json.Integer("format_version") == FormatVersion)
                return [.. (json.Objects("parked") ?? []).Select(ParkedMission.Read)];
            log($"{path} is of a later release, so its missions are not taken up.");
        }
        catch (CommandException fault)
        {
            log($"The parked missions are not taken up: {fault.Message}");
        }
        return [];
    }

    /// <summary>If it fails, the missions last only for this run of the game.</summary>
    public void Write(IReadOnlyList<ParkedMission> parked, Action<string> log)
    {
        var json = new JsonObject
        {
            ["format_version"] = FormatVersion,
            ["parked"] = parked.Select(each => each.ToJson()).ToList(),
        };
        try
        {
            if (parked.Count == 0) File.Delete(path);
            else UserFile.WriteWhole(path, json.ToString());
        }
        catch (Exception fault) when (fault is IOException or UnauthorizedAccessException)
        {
            log($"The parked missions could not be saved: {fault.Message}");
        }
    }
}
