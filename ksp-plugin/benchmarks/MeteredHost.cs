using KspMcp.Core.Crafts;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;

namespace KspMcp.Benchmarks;

/// <summary>
/// Counts the cost of loading a craft into the editor or onto the pad, which is the game's. The host's other calls
/// count as Core's.
/// </summary>
public sealed class MeteredHost(IHost host) : IHost, IEditor
{
    public Cost Loading { get; private set; }

    public Backend Backend => host.Backend;
    public Pace Pace => host.Pace;
    public string GameVersion => host.GameVersion;
    public Catalogue Catalogue => host.Catalogue;
    public IScenes Scenes => host.Scenes;
    public IUniverse Universe => host.Universe;
    public IFleet Fleet => host.Fleet;
    public ISaves Saves => host.Saves;
    public IScience Science => host.Science;
    public ICareer Career => host.Career;
    public IMining Mining => host.Mining;
    public IScreen? Screen => host.Screen;
    public SaveRules Rules => host.Rules;
    public Fallbacks Fallbacks => host.Fallbacks;
    public IEditor Editor => this;
    public IFlight Flight => host.Flight;
    public EditorMode Mode => host.Editor.Mode;
    public int PartCount => host.Editor.PartCount;
    public int Revision => host.Editor.Revision;
    public bool IsBusy => host.Editor.IsBusy;

    public void Log(string message) => host.Log(message);
    public bool IsUnlocked(PartInfo part) => host.Editor.IsUnlocked(part);
    public string? ReadCraft() => host.Editor.ReadCraft();
    public void Clear(EditorMode mode) => host.Editor.Clear(mode);
    public void ShowPart(CraftPart part) => host.Editor.ShowPart(part);
    public void LookAt(Box bounds) => host.Editor.LookAt(bounds);
    public IReadOnlyList<string> LaunchObstacles() => host.Editor.LaunchObstacles();
    public IReadOnlyList<string> VesselsOnSite() => host.Editor.VesselsOnSite();
    public void Launch(Craft craft) => Meter(() => host.Editor.Launch(craft));
    public void Load(string craftText, EditorMode mode) => Meter(() => host.Editor.Load(craftText, mode));

    private void Meter(Action load)
    {
        var before = Cost.Now;
        load();
        Loading += Cost.Now - before;
    }
}
