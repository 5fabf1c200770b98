using KspMcp.Core.Crafts;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Simulator.Hosting;

/// <summary>
/// Like the game's editor it takes craft as text, needs frames to load one, and drops a bad one without a word.
/// </summary>
public sealed class SimEditor(SimHost host) : IEditor
{
    private const int LoadFrames = 3;

    private string? text;
    private int framesLeft;

    public EditorMode Mode { get; private set; }
    public int PartCount { get; private set; }
    public int Revision { get; private set; }
    public bool IsBusy => framesLeft > 0;

    public bool IsUnlocked(PartInfo part) => host.Programme.IsUnlocked(part);
    public string? ReadCraft() => text;
    public void ShowPart(CraftPart part) => PartCount++;
    public IReadOnlyList<string> LaunchObstacles() => [];
    public void Frame() => framesLeft = Math.Max(0, framesLeft - 1);

    public void LookAt(Box bounds)
    {
    }

    public IReadOnlyList<string> VesselsOnSite() =>
        [.. host.VesselsOnSite(Mode).Where(vessel => !vessel.IsDebris).Select(vessel => vessel.Name)];

    public void Clear(EditorMode mode)
    {
        text = null;
        Mode = mode;
        PartCount = 0;
        Revision++;
        framesLeft = LoadFrames;
    }

    public void Load(string craftText, EditorMode mode)
    {
        Clear(mode);
        try
        {
            PartCount = CraftFileReader.Read(craftText, host.Catalogue).Parts().Count;
            text = craftText;
        }
        catch (CommandException)
        {
            // The floor stays empty, and Core finds that out by reading it back.
        }
    }

    public void Launch(Craft craft) => host.Launch(craft.Copy());
}
