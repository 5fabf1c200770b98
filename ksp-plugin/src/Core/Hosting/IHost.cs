using KspMcp.Core.Errors;
using KspMcp.Core.Orbits;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Hosting;

/// <summary>All that Core may ask of the game or the simulator. Only the main thread touches it.</summary>
public interface IHost
{
    Backend Backend { get; }
    Pace Pace { get; }
    string GameVersion { get; }
    Catalogue Catalogue { get; }
    IScenes Scenes { get; }
    IUniverse Universe { get; }
    IFleet Fleet { get; }
    ISaves Saves { get; }
    IScience Science { get; }
    ICareer Career { get; }
    IMining Mining { get; }

    /// <summary>Null for a host that draws nothing.</summary>
    IScreen? Screen { get; }

    /// <summary>Of the open save, in any of its scenes that is ready.</summary>
    SaveRules Rules { get; }

    /// <summary>To be used only while that scene is ready, as is <see cref="Flight"/>.</summary>
    IEditor Editor { get; }

    IFlight Flight { get; }

    Fallbacks Fallbacks { get; }

    /// <summary>Any thread may call it.</summary>
    void Log(string message);
}

public interface IUniverse
{
    /// <summary>Game time in seconds, in any scene.</summary>
    double Ut { get; }

    IReadOnlyList<Body> Bodies { get; }

    /// <summary>Where craft are launched.</summary>
    Body Home { get; }

    /// <summary>Metres above the body's radius, negative under the sea. Degrees in. Costly in the game.</summary>
    double TerrainHeight(Body body, double latitude, double longitude);
}

public static class UniverseRules
{
    public static Body Require(this IUniverse universe, string name)
    {
        var body = universe.Bodies.FirstOrDefault(each => each.Name.Equals(name, StringComparison.OrdinalIgnoreCase));
        return body ?? throw new CommandException(
            ErrorCode.UnknownBody,
            $"There is no body {Nearest.Quote(name)}.",
            Nearest.Hint(name, universe.Bodies.Select(each => each.Name)));
    }
}
