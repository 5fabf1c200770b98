using KspMcp.Core.Hosting;
using KspMcp.Game.Scenes;

namespace KspMcp.Game.Flight;

/// <summary>A loaded vessel's link, as the game's CommNet has it.</summary>
internal static class SignalReader
{
    public static Signal Read(Vessel vessel)
    {
        var connection = vessel.Connection;
        if (!HighLogic.CurrentGame.Parameters.Difficulty.EnableCommNet || connection == null) return Signal.Perfect;
        var isLinked = connection.IsConnectedHome;
        return new Signal(isLinked, isLinked ? connection.SignalStrength : 0, vessel.CurrentControlLevel switch
        {
            Vessel.ControlLevel.PARTIAL_UNMANNED => ControlLevel.PartialUnmanned,
            Vessel.ControlLevel.PARTIAL_MANNED => ControlLevel.PartialManned,
            // The game says the same of a probe with no charge, which is no matter of its signal.
            Vessel.ControlLevel.NONE when !isLinked && GameRules.CommNet.requireSignalForControl => ControlLevel.None,
            _ => ControlLevel.Full,
        });
    }
}
