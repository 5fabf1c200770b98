using KspMcp.Core.Maths;

namespace KspMcp.Core.Hosting;

/// <summary>What the game shows of a kerbal outside, beside the <see cref="VesselState"/> of any vessel.</summary>
/// <param name="IsReady">False for a moment after coming out, and while planting a flag.</param>
/// <param name="Fuel">The share of the jetpack's propellant that is left.</param>
/// <param name="PackAcceleration">m/s² at full thrust; 0 with no jetpack, or an empty one.</param>
/// <param name="Flags">Those still carried.</param>
public sealed record KerbalState(
    string Name, bool IsReady, Stance Stance, double Fuel, double PackAcceleration, int Flags)
{
    /// <summary>The id of the vessel whose rungs the kerbal holds.</summary>
    public string? LadderVessel { get; init; }

    /// <summary>The game offers "Grab".</summary>
    public bool CanGrab { get; init; }

    /// <summary>The cabin for which the game offers "Board".</summary>
    public (string VesselId, string PartId)? AtHatch { get; init; }

    public bool IsOnFoot => Stance is Stance.Standing or Stance.Swimming;
}

/// <summary>A kerbal's keys, as directions in the body's inertial frame. Each is zero while its keys are up.</summary>
/// <param name="Walk">To walk or swim in. It has no speed.</param>
/// <param name="Thrust">Of the jetpack, no longer than 1. The pack is out for as long as this is not null.</param>
/// <param name="Climb">Along the ladder.</param>
/// <param name="Facing">In flight, the way to turn to.</param>
public readonly record struct KerbalControls(
    Vec3 Walk = default, Vec3? Thrust = null, Vec3 Climb = default, Vec3 Facing = default);

/// <summary>A flag's inscription, who planted it, and when.</summary>
public sealed record Plaque(string Text, string PlantedBy, double Ut);

/// <summary>Kerbals outside. Each is a vessel of one part, which ignores the flight controls.</summary>
public interface IEva
{
    /// <summary>Null unless the active vessel is a kerbal. Cheap enough for every step.</summary>
    KerbalState? Read();

    /// <summary>
    /// Puts one of the active vessel's crew on the rungs at the hatch of their cabin. The kerbal becomes the active
    /// vessel, perhaps some steps later.
    /// </summary>
    /// <returns>The kerbal's vessel id; null, with nothing changed, if the hatch is blocked.</returns>
    string? TryExit(string kerbal);

    /// <summary>Of the active kerbal, as are the next four. They stay until set again; null lets go.</summary>
    void Steer(KerbalControls? controls);

    /// <summary>Does nothing unless <see cref="KerbalState.CanGrab"/>.</summary>
    void Grab();

    void LetGo();

    /// <summary>Through <see cref="KerbalState.AtHatch"/>. If the kerbal gets in, that vessel is active.</summary>
    void Board();

    /// <summary>Of a kerbal who stands still, and has one. It is in the list of vessels some seconds later.</summary>
    void PlantFlag(string name, string text);

    /// <summary>Of a part of a nearby vessel, in the body's inertial frame. Cheap enough for every step.</summary>
    /// <returns>The rotation is from the part's axes, with y and z swapped.</returns>
    (Vec3 Position, Quat Rotation) PoseOf(string vesselId, string partId);

    /// <summary>Where a nearby cabin has its hatch, in its own space; null if the host cannot tell.</summary>
    Vec3? HatchOf(string vesselId, string partId);
}
