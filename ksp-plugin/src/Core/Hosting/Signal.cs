namespace KspMcp.Core.Hosting;

/// <summary>What CommNet leaves of a vessel's controls.</summary>
public enum ControlLevel
{
    /// <summary>A probe with no link, in a save that requires one.</summary>
    None,

    /// <summary>A probe with no link: SAS, staging, buttons, and a throttle that is full or off.</summary>
    PartialUnmanned,

    /// <summary>A crew with no pilot and no link. It loses only its manoeuvre nodes.</summary>
    PartialManned,

    Full,
}

/// <summary>A vessel's link to home.</summary>
/// <param name="Strength">0 to 1. The game may show 0 for a moment after a load, though there is a link.</param>
/// <param name="Control">Whether there is anyone to take it, or charge, is not asked here.</param>
public readonly record struct Signal(bool IsLinked, double Strength, ControlLevel Control)
{
    /// <summary>That of every vessel where CommNet is off.</summary>
    public static Signal Perfect => new(IsLinked: true, 1, ControlLevel.Full);

    public bool AllowsSteering => Control >= ControlLevel.PartialManned;
}
