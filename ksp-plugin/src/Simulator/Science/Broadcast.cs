using KspMcp.Core.Crafts;
using KspMcp.Core.FuelFlow;
using KspMcp.Core.Parts;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Science;

/// <summary>
/// One thing on its way home by radio, a packet at a time. It has left its part, so a save does not hold it, and it is
/// lost if the scene changes.
/// </summary>
/// <param name="arrive">Called once the last packet has gone.</param>
/// <param name="fail">Called if the link or the charge fails first. Nothing is earned for a part of it.</param>
internal sealed class Broadcast(SimVessel vessel, CraftPart antenna, double mits, Action arrive, Action fail)
{
    private readonly TransmitterInfo radio = antenna.Info.Transmitter!;
    private double mitsLeft = mits;
    private double waited;

    public SimVessel Vessel => vessel;

    /// <summary>A step of warp sends one packet, however long it is.</summary>
    /// <returns>Whether it goes on.</returns>
    public bool Step(double step)
    {
        waited += step;
        if (waited < radio.PacketInterval) return true;
        waited = 0;
        var frame = vessel.Dynamics.Frame;
        var hasLink = vessel.Signal.IsLinked && frame.Parts.Contains(antenna) && !antenna.IsBroken;
        if (!hasLink || frame.Charge.Available < radio.PacketCharge - FuelSupply.Dregs)
        {
            fail();
            return false;
        }
        frame.Charge.Draw(radio.PacketCharge);
        mitsLeft -= radio.PacketMits;
        if (mitsLeft <= 0) arrive();
        return mitsLeft > 0;
    }
}
