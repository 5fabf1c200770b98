namespace KspMcp.Core.Saves;

/// <summary>Play between one save or load and the next.</summary>
/// <param name="Id">The mark of a run of the game, a dash, and a number.</param>
/// <param name="Past">Where it goes on from; null if that is not known.</param>
/// <param name="Load">The load with which it began, if any.</param>
public sealed record Stretch(string Id, Instant? Past, LoadKind Load);

/// <summary>A time within a stretch, at which a game was saved or left.</summary>
public sealed record Instant(Stretch Stretch, double Ut);
