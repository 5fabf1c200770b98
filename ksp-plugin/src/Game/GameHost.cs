using System.Threading;
using KspMcp.Core;
using KspMcp.Core.Hosting;
using KspMcp.Core.Parts;
using KspMcp.Game.Career;
using KspMcp.Game.Editor;
using KspMcp.Game.Eva;
using KspMcp.Game.Fleet;
using KspMcp.Game.Flight;
using KspMcp.Game.Mining;
using KspMcp.Game.Parts;
using KspMcp.Game.Scenes;
using KspMcp.Game.Science;
using KspMcp.Game.Universe;
using UnityEngine;

namespace KspMcp.Game;

/// <summary>The running game, as Core's host.</summary>
internal sealed class GameHost : IHost, IDisposable
{
    private readonly GameLog log;
    private readonly Subscriptions subscriptions;
    private readonly GameUniverse universe = new();
    private readonly PlayerInput player = new();
    private readonly SceneTracker scenes;
    private readonly GameEditor editor;
    private readonly GameFlight flight;
    private readonly GameScience science;

    // The game has no parts until its loading screen is over. A reading that throws is tried again.
    private readonly Lazy<Catalogue> catalogue;

    public GameHost(MonoBehaviour addon, GameLog log, LoopGuard guard)
    {
        this.log = log;
        Fallbacks = new Fallbacks(Log);
        subscriptions = new Subscriptions(guard);
        catalogue = new(() => CatalogueReader.Read(Log, Fallbacks), LazyThreadSafetyMode.PublicationOnly);
        var launched = new LaunchedIds(Fallbacks);
        scenes = new SceneTracker(subscriptions);
        editor = new GameEditor(scenes, launched, subscriptions, Log, Fallbacks);
        var loaded = new LoadedVessels(this, universe, scenes, launched, player, subscriptions);
        flight = new GameFlight(loaded, scenes, player, subscriptions, Fallbacks) { Eva = new GameEva(loaded, this) };
        Fleet = new GameFleet(this, universe, scenes, loaded, launched);
        science = new GameScience(loaded, Fallbacks);
        Saves = new GameSaves(scenes, Log, Fallbacks);
        Career = new GameCareer(universe);
        Mining = new GameMining(flight);
        Screen = new GameScreen(addon, Log);
    }

    public static string Version =>
        FormattableString.Invariant($"{Versioning.version_major}.{Versioning.version_minor}.{Versioning.Revision}");

    public Backend Backend => Backend.Game;
    public Pace Pace => Pace.Realtime;
    public string GameVersion => Version;
    public Catalogue Catalogue => catalogue.Value;
    public IScenes Scenes => scenes;
    public IUniverse Universe => universe;
    public IFleet Fleet { get; }
    public ISaves Saves { get; }
    public ICareer Career { get; }
    public IMining Mining { get; }
    public Fallbacks Fallbacks { get; }
    public IScreen Screen { get; }
    public SaveRules Rules => GameRules.Read(Fallbacks);
    public IScience Science => science;
    public IEditor Editor => editor;
    public IFlight Flight => flight;

    public void Log(string message) => log.Write(message);

    public void Frame()
    {
        // The player is in the chat window, not the game's. Applying the game's settings switches this off again.
        if (!Application.runInBackground) Application.runInBackground = true;
        scenes.Frame();
        editor.Frame();
        science.Dialog.Frame();
        if (scenes.IsIn(Scene.Flight)) flight.FollowActiveVessel();
        player.EndStep();
        player.Frame(scenes.IsIn(Scene.Flight) && !scenes.IsPaused);
    }

    public void PhysicsStep()
    {
        scenes.PhysicsStep();
        if (scenes.IsIn(Scene.Flight)) flight.PhysicsStep();
    }

    public void Dispose()
    {
        subscriptions.Dispose();
        flight.LetGo();
    }
}
