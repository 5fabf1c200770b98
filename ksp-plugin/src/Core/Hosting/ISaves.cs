namespace KspMcp.Core.Hosting;

/// <summary>
/// The game's saves: a folder each, whose file "persistent" is the game as it was left. Core copies and checks the
/// files itself.
/// </summary>
public interface ISaves
{
    /// <summary>The full path of the folder that holds them; null for a host that keeps no files.</summary>
    string? Root { get; }

    /// <summary>Of a saved game's file, with its dot.</summary>
    string Extension { get; }

    /// <summary>Writes the open game into its folder before it returns, whatever the vessel is doing.</summary>
    /// <param name="file">With no extension, as in <see cref="TryOpen"/>.</param>
    void Write(string file);

    /// <summary>
    /// From any ready scene, without saving. It goes to flight if asked to and the file has an active vessel, and else
    /// to the space centre. Returns false, with nothing changed, if the file is not a game that the host can read.
    /// </summary>
    bool TryOpen(string save, string file, bool inFlight);

    /// <summary>
    /// From any ready scene, without saving the open game. There is no such folder yet. It ends at the space centre.
    /// </summary>
    void StartGame(string save, PlayMode mode, DifficultyName difficulty);

    /// <summary>To the main menu, without saving.</summary>
    void Exit();
}
