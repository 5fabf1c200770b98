using KspMcp.Core.Commands;
using KspMcp.Core.Errors;
using KspMcp.Core.Guidance;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;

namespace KspMcp.Core.Flight;

/// <summary>Sets the controls by hand. What a call leaves out stays as it is, and the lease starts again.</summary>
public sealed class ControlCommand(ActiveVessel active, ManualControl manual, Autopilot autopilot)
{
    // Abort is not among them: it has its own tool, which asks for confirmation.
    private static readonly string[] GroupNumbers = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

    public Command Command => Command.Of(SetControls.Declaration, Run);

    public static ControlsInForce InForce(IVessel vessel, double throttle, ManualControl manual) => new()
    {
        Throttle = throttle,
        Pitch = manual.Stick.Rotation.X,
        Yaw = manual.Stick.Rotation.Y,
        Roll = manual.Stick.Rotation.Z,
        TranslateForward = manual.Stick.Translation.Z,
        TranslateRight = manual.Stick.Translation.X,
        TranslateUp = -manual.Stick.Translation.Y,
        WheelThrottle = manual.Stick.WheelThrottle,
        WheelSteering = manual.Stick.WheelSteering,
        Sas = vessel.GetGroup(ActionGroup.Sas),
        Rcs = vessel.GetGroup(ActionGroup.Rcs),
        Gear = vessel.GetGroup(ActionGroup.Gear),
        Brakes = vessel.GetGroup(ActionGroup.Brakes),
        Lights = vessel.GetGroup(ActionGroup.Lights),
        SasMode = vessel.SasMode,
        ActionGroupsOn = [.. GroupNumbers.Where(number => vessel.GetGroup(GroupOf(number)))],
        LeaseRemainingS = manual.LeaseRemaining,
    };

    private ControlsReply Run(SetControls request)
    {
        var vessel = active.RequireCommandable();
        autopilot.RequireIdle("Manual control");
        var throttle = request.Throttle ?? manual.Throttle;
        var stick = Moved(manual.Stick, request);
        var switches = Switches(request);
        var isSteered = !ManualControl.IsCentred(stick);
        if (isSteered) active.RequireControl(ControlLevel.PartialManned, "be steered");
        if (throttle is > 0 and < 1) active.RequireControl(ControlLevel.PartialManned, "hold part throttle");
        if (throttle > 0 || isSteered) active.RequireOffRails("be flown");

        // The one change that the vessel can refuse goes first, so that a refusal leaves all as it was.
        SetSasMode(vessel, request);
        foreach (var (group, isOn) in switches)
        {
            if (isOn is { } on) vessel.SetGroup(group, on);
        }
        if (throttle is not null || isSteered || manual.IsHeld) manual.Hold(vessel, throttle, stick, request.LeaseS);
        var inForce = InForce(vessel, manual.Throttle ?? active.State.Throttle, manual);
        return new ControlsReply { ControlsInForce = inForce };
    }

    private static void SetSasMode(IVessel vessel, SetControls request)
    {
        if (request.SasMode is not { } mode) return;
        if (request.Sas == false)
        {
            throw new CommandException(
                ErrorCode.InvalidArgument, "sas_mode switches SAS on, and sas is false.", "Leave out one of them.");
        }
        if (vessel.TrySetSasMode(mode)) return;
        throw new CommandException(
            ErrorCode.SasModeUnavailable,
            $"This vessel cannot hold SAS mode {mode.ToWire()} now.",
            "It needs a pilot or a probe core of a high enough level; a target or a node for those modes; "
            + "and some speed for prograde.");
    }

    // The vessel's y axis points to its belly, and so against translate_up.
    private static Stick Moved(Stick held, SetControls request) => held with
    {
        Rotation = new Vec3(
            request.Pitch ?? held.Rotation.X,
            request.Yaw ?? held.Rotation.Y,
            request.Roll ?? held.Rotation.Z),
        Translation = new Vec3(
            request.TranslateRight ?? held.Translation.X,
            -request.TranslateUp ?? held.Translation.Y,
            request.TranslateForward ?? held.Translation.Z),
        WheelThrottle = request.WheelThrottle ?? held.WheelThrottle,
        WheelSteering = request.WheelSteering ?? held.WheelSteering,
    };

    /// <summary>Every group, with null for one that the call leaves out.</summary>
    private static List<(ActionGroup Group, bool? IsOn)> Switches(SetControls request)
    {
        request.ActionGroups?.AllowOnly(GroupNumbers);
        return
        [
            (ActionGroup.Sas, request.Sas),
            (ActionGroup.Rcs, request.Rcs),
            (ActionGroup.Gear, request.Gear),
            (ActionGroup.Brakes, request.Brakes),
            (ActionGroup.Lights, request.Lights),
            .. GroupNumbers.Select(number => (GroupOf(number), request.ActionGroups?.Flag(number))),
        ];
    }

    private static ActionGroup GroupOf(string number) => ActionGroup.Custom1 + Array.IndexOf(GroupNumbers, number);
}
