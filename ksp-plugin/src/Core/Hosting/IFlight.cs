using KspMcp.Core.Crafts;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Hosting;

public readonly record struct Warp(WarpMode Mode, int Index, double Rate);

public enum ActionGroup
{
    Sas, Rcs, Gear, Brakes, Lights, Abort,
    Custom1, Custom2, Custom3, Custom4, Custom5, Custom6, Custom7, Custom8, Custom9, Custom10,
}

/// <summary>The stick, each axis from −1 to 1, on the vessel's axes (see <see cref="VesselState"/>).</summary>
/// <param name="Rotation">Pitch up, yaw right, roll right: each a positive torque about x, y and z.</param>
/// <param name="Translation">Towards the right, the belly and the nose.</param>
/// <param name="WheelThrottle">Forward.</param>
/// <param name="WheelSteering">To the right.</param>
public readonly record struct Stick(
    Vec3 Rotation, Vec3 Translation, double WheelThrottle = 0, double WheelSteering = 0);

/// <summary>A button in a part's menu. <paramref name="Name"/> is the game's untranslated one.</summary>
public sealed record PartActionInfo(string Module, string Name, string Label);

/// <param name="Value">A bool, double or string.</param>
public sealed record PartFieldInfo(
    string Module,
    string Name,
    string Label,
    object Value,
    bool Settable,
    double? Min = null,
    double? Max = null);

public interface IFlight
{
    /// <summary>The active vessel, one object for as long as it stays so; null once it is destroyed.</summary>
    IVessel? Vessel { get; }

    /// <summary>Null where the save has not unlocked them.</summary>
    IManeuverNodes? Nodes { get; }

    IEva Eva { get; }

    Warp Warp { get; }

    /// <summary>
    /// Whether the player has moved the stick or the throttle, or pressed the key that takes control back, since this
    /// was last asked. It is asked on every step. Losing the window's focus does not count.
    /// </summary>
    bool TakePlayerInput();

    /// <summary>
    /// Takes effect at once, and works at the space centre too. The host may lower the request without a word, so read
    /// <see cref="Warp"/> back.
    /// </summary>
    void SetWarp(WarpMode mode, int index);

    /// <summary>False for a moment after each staging.</summary>
    bool CanStage { get; }

    /// <summary>Fires the next stage, or does nothing without a word: the stage number may move late.</summary>
    void Stage();

    /// <summary>Begins to recover the active vessel, which ends at the space centre.</summary>
    void Recover();
}

public interface IVessel
{
    string Id { get; }
    string Name { get; }
    IReadOnlyList<Kerbal> Crew { get; }
    bool IsRecoverable { get; }
    SasMode SasMode { get; }

    /// <summary>Called every physics step, so it fills the record in place.</summary>
    void Read(VesselState state);

    /// <summary>The vessel's totals, without walking its parts.</summary>
    IReadOnlyList<ResourceTotal> Resources();

    /// <summary>
    /// A fresh copy of the part tree as it is now, with its tanks, stages, lit engines, fairing shells and what is
    /// deployed. It walks every part.
    /// </summary>
    Craft Describe();

    /// <summary>0 to 1. It stays until it is set again.</summary>
    void SetThrottle(double throttle);

    /// <summary>It stays until it is set again; null lets go, and leaves the stick to the player and SAS.</summary>
    void SetStick(Stick? stick);

    bool GetGroup(ActionGroup group);
    void SetGroup(ActionGroup group, bool on);

    /// <summary>Switches SAS on in that mode; false if this vessel cannot hold it.</summary>
    bool TrySetSasMode(SasMode mode);

    /// <summary>The buttons that a part's menu shows now.</summary>
    IReadOnlyList<PartActionInfo> ActionsOf(string partId);

    /// <summary>The part's modules that have buttons in the game, and none on this host.</summary>
    IReadOnlyList<string> ModulesWithoutMenu(string partId);

    void Run(string partId, PartActionInfo action);
    IReadOnlyList<PartFieldInfo> FieldsOf(string partId);

    /// <summary>The value has the type of the field's own, and lies in its range.</summary>
    void Set(string partId, PartFieldInfo field, object value);

    /// <summary>
    /// The middle of a docking port's face, or a claw's tip, and the way that it faces, in the body's inertial frame.
    /// Cheap enough for every step.
    /// </summary>
    (Vec3 Position, Vec3 Direction) PortPose(string partId);

    /// <summary>Parts a port or a claw from what it holds, whether they met in flight or in the editor.</summary>
    void Undock(string partId);

    /// <summary>Whether the game shows that a parachute would survive opening now.</summary>
    bool IsSafeToOpen(string partId);

    /// <summary>Adds units to one of a part's tanks, or takes them out. The amount fits.</summary>
    void Pump(string partId, string resource, double units);

    IReadOnlyList<Kerbal> CrewOf(string partId);

    /// <summary>The kerbal of that name is aboard, and the part has a free seat.</summary>
    void MoveCrew(string kerbal, string toPartId);
}
