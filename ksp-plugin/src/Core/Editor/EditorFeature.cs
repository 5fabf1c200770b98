using KspMcp.Core.Commands;
using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Editor.Editing;
using KspMcp.Core.Events;
using KspMcp.Core.Hosting;

namespace KspMcp.Core.Editor;

/// <summary>The editor: builds craft over frames, reads them back, judges and launches them.</summary>
public sealed class EditorFeature(IHost host, IEventSink events, double buildBudgetMs) : IFeature
{
    private readonly EditorState editor = new(host, events);

    public IEnumerable<Command> Commands
    {
        get
        {
            var build = new BuildCommands(host, editor);
            var analysis = new AnalysisCommands(host, editor);
            var shape = new ShapeCommand(host, editor);
            var launch = new LaunchCommand(host, editor);
            return
            [
                Command.Of(ListParts.Declaration, new PartsListCommand(host).Run),
                Command.Long(NewCraft.Declaration, build.New),
                Command.Long(ApplyCraft.Declaration, build.Apply),
                Command.Of(ReadJob.Declaration, request => editor.JobStatus(request.JobId)),
                Command.Of(ReadCraft.Declaration, build.Read),
                Command.Long(EditCraft.Declaration, new EditCommand(host, editor).Begin),
                Command.Long(LoadCraft.Declaration, new LoadCommand(host, editor).Begin),
                Command.Of(SaveCraft.Declaration, request => editor.Save(request.Name, request.Overwrite)),
                Command.Long(ValidateCraft.Declaration, analysis.Validate),
                Command.Long(AnalyzeCraft.Declaration, analysis.Analyze),
                Command.Long(LaunchCraft.Declaration, launch.Begin),
                Command.Of(KeepLaunchedCraft.Declaration, _ => launch.KeepLaunched()),
                Command.Of(ReadShape.Declaration, _ => shape.Run()),
            ];
        }
    }

    public string SectionName => "editor";
    public bool IsBusy => editor.RunningJob is not null;

    /// <summary>Keeps a copy of an unsaved craft, before the game leaves the editor.</summary>
    public void KeepUnsaved()
    {
        if (host.Scenes.Current == Scene.Editor) editor.KeepUnsaved();
    }

    /// <inheritdoc cref="EditorState.ReadLazily"/>
    public Lazy<Craft> Reading() => editor.ReadLazily();

    /// <summary>With its ids and crew, which the game's own text may lack; null for an empty editor.</summary>
    public string? CraftText()
    {
        var craft = editor.CurrentCraft();
        return craft.Root is null ? null : CraftFileWriter.Modelled(craft.Copy()).ToString();
    }

    public void Frame() => editor.RunningJob?.Frame(buildBudgetMs);

    public void PhysicsStep()
    {
    }

    public IWireRecord? Section()
    {
        if (!host.Scenes.IsIn(Scene.Editor)) return null;
        return new EditorSection
        {
            EditorMode = host.Editor.Mode,
            PartCount = host.Editor.PartCount,
            Job = editor.LatestJob?.Status(),
        };
    }

    public void Recover(Exception fault) => editor.RunningJob?.Fail($"a fault in the plugin ({fault.Message})");
}
