using KspMcp.Core.Analysis;
using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Editor;

/// <summary>Launches the editor's craft, if it passes validation, the analysis and the game's own checks.</summary>
internal sealed class LaunchCommand(IHost host, EditorState editor)
{
    // As many as one message can hold and stay readable.
    private const int MostReasons = 5;

    private Craft? launched;

    public BackgroundWork<LaunchReply> Begin(LaunchCraft request)
    {
        editor.RequireIdle();
        var rules = host.Rules;
        var home = SeaLevel.Of(host.Universe.Home);
        var free = request.Crew is null ? [] : host.Fleet.AvailableCrew();
        return editor.WorkOnCraft<LaunchReply>(built =>
        {
            var craft = request.Crew is { } names ? Seating.WithCrew(built, names, free) : built;
            var validation = new Validation(EditorState.RequireParts(craft), rules);
            var analysis = new CraftAnalysis(craft, home, home);
            return () =>
            {
                var reply = Launch(craft, validation.Findings(host.Editor.IsUnlocked), analysis, request.Force == true);
                launched = built;
                return reply;
            };
        });
    }

    public LaunchedCraftReply KeepLaunched()
    {
        host.Scenes.Require(Scene.Flight);
        var standing = host.Flight.Vessel?.Describe();
        var isSame = launched is not null && standing is not null && NamesIn(launched).SequenceEqual(NamesIn(standing));
        return new() { Path = isSame ? editor.Store.Keep(launched!.Name, CraftFileWriter.Write(launched)) : null };
    }

    private static IEnumerable<string> NamesIn(Craft craft) =>
        craft.Parts().Select(part => part.Info.Name).OrderBy(name => name, StringComparer.Ordinal);

    private LaunchReply Launch(Craft craft, List<Finding> validation, CraftAnalysis analysis, bool force)
    {
        RefuseIfAny(
            Errors(validation),
            ErrorCode.InvalidCraft,
            "The craft is not valid.",
            "Mend it, and check with ksp_editor_validate.");
        RefuseIfAny(
            force ? [] : Errors(analysis.Findings),
            ErrorCode.UnflyableCraft,
            "The analysis has errors.",
            "Mend it, or launch it anyway with force: true.");
        RefuseIfAny(
            host.Editor.LaunchObstacles(),
            ErrorCode.LaunchBlocked,
            "The game will not launch it.",
            "Clear the obstacle, and launch again.");

        var recovered = host.Editor.VesselsOnSite();
        host.Editor.Launch(craft);
        return new LaunchReply
        {
            State = "launching",
            Name = craft.Name,
            Next = "Call ksp_wait_for_scene with scene FLIGHT.",
            Recovered = recovered,
            FindingLists = AnalysisReplies.Lists([.. validation, .. analysis.Findings]),
        };
    }

    private static List<string> Errors(IEnumerable<Finding> findings) =>
        [.. findings.Where(finding => finding.IsError).Select(finding => finding.Message)];

    private static void RefuseIfAny(IReadOnlyList<string> reasons, ErrorCode code, string verdict, string hint)
    {
        if (reasons.Count == 0) return;
        throw new CommandException(code, $"{verdict} {string.Join(" ", reasons.Take(MostReasons))}", hint);
    }
}
