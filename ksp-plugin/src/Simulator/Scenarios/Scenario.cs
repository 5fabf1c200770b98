using System.IO;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Errors;
using KspMcp.Core.Files;
using KspMcp.Core.Json;
using KspMcp.Simulator.Career;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Stock;
using static System.FormattableString;

namespace KspMcp.Simulator.Scenarios;

/// <summary>
/// A save to start from: the time, vessels in orbit or on the ground, and faults to come. docs/simulator.md gives the
/// format.
/// </summary>
public sealed class Scenario(SimHost host, string folder)
{
    private const int FormatVersion = 1;
    private const int MostVessels = 100;
    private const double LatestUt = 1e11;

    // The share of a tank that leaks each second.
    private const double UsualLeak = 0.01;

    private readonly ScenarioVessels vesselReader = new(host, folder);

    /// <exception cref="CommandException">The file is not a sound scenario, and nothing was changed.</exception>
    public static void Load(SimHost host, string path)
    {
        var json = UserFile.ReadJson(path, ErrorCode.BadScenario, "docs/simulator.md");
        new Scenario(host, Path.GetDirectoryName(Path.GetFullPath(path))).Apply(json);
    }

    public void Apply(JsonFields json)
    {
        if (json.Integer("format_version", 1) > FormatVersion)
        {
            throw new CommandException(
                ErrorCode.NewerFormat,
                "This scenario was written for a later release of KSP MCP.",
                "Update the simulator.");
        }
        json.AllowOnly(
            "format_version", "description", "ut", "vessels", "editor", "faults", "career", "expansions", "ore");
        var ut = json.Number("ut", 0, LatestUt) ?? 0;
        var entries = json.Objects("vessels") ?? [];
        if (entries.Count > MostVessels) throw json.Wrong("vessels", Invariant($"at most {MostVessels}"));
        var expansions = ReadExpansions(json);
        var faults = (json.Objects("faults") ?? []).Select(ReadFault).ToList();
        var vessels = entries.Select(entry => vesselReader.Read(entry, ut)).ToList();
        var active = vessels.Where((_, i) => entries[i].Flag("active") == true).ToList();
        if (active.Count > 1)
        {
            throw new CommandException(
                ErrorCode.InvalidArgument, "More than one vessel is active.", "Mark one, or none to start in the VAB.");
        }

        var editorCraft = json.Object("editor") is { } source ? vesselReader.ReadForEditor(source) : null;
        if (editorCraft is not null && active.Count > 0) throw json.Wrong("editor", "left out if a vessel is active");

        host.Programme = Programme.Described(host, json);
        if (expansions.Count > 0) host.Become(Expansions.CatalogueWith(expansions), host.Worlds, host.Scatter);
        if (editorCraft is not null)
        {
            host.Editor.Load(CraftFileWriter.Write(editorCraft), editorCraft.Mode);
            host.History?.Placing(editorCraft);
        }
        host.Restore(ut, vessels, active.FirstOrDefault()?.Id, active.Count > 0 ? Scene.Flight : Scene.Editor);
        host.Faults.AddRange(faults);
    }

    private static List<Expansion> ReadExpansions(JsonFields json)
    {
        var wanted = $"a list of {string.Join(", ", Expansions.All.Select(expansion => WireName.Of(expansion)))}";
        var names = json.Texts("expansions") ?? [];
        return [.. names.Select(name => WireName.Parse<Expansion>(name) ?? throw json.Wrong("expansions", wanted))];
    }

    private static Fault ReadFault(JsonFields json)
    {
        json.AllowOnly("ut", "kind", "part_id", "rate", "lasting");
        var kind = json.Choice<FaultKind>("kind") ?? throw json.Missing("kind");
        var ut = json.Number("ut", 0) ?? throw json.Missing("ut");
        var partId = json.Text("part_id");
        if (partId is null && !Fault.IsPlayers(kind)) throw json.Missing("part_id");
        var rate = json.Number("rate", 0, 1) ?? UsualLeak;
        return new Fault(ut, kind, partId ?? "", rate, json.Flag("lasting") ?? false);
    }
}
