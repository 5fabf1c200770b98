using KspMcp.Core.Analysis;
using KspMcp.Core.Guidance.Driving.Laws;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Core.Parts;

namespace KspMcp.Core.Guidance.Driving;

/// <summary>A rover's charge, and the levels at which it stops and goes on. All are shares of its capacity.</summary>
public sealed class Battery(IVessel vessel, VesselState state, Drivetrain rover)
{
    // It always keeps the first for finding level ground and stopping. It keeps up to the second for a night.
    private const double LeastReserve = 0.15, MostReserve = 0.5;

    // The share of a solar day that gives no charge, since hills hide a low Sun.
    private const double NightShare = 0.6;

    private const double Flat = 0.002;

    // Seconds between readings.
    private const double Interval = 0.5;

    private double readAt = double.NegativeInfinity;

    public double Level { get; private set; }

    /// <summary>A second, since the reading before.</summary>
    public double Rate { get; private set; }

    /// <summary>At which it looks for a place to stop.</summary>
    public double Reserve { get; } = ReserveOf(rover, Daylight.SolarDay(state.Body));

    public bool IsLow => Level < Reserve;

    /// <summary>It must stop wherever it is.</summary>
    public bool IsNearlyFlat => Level < Math.Min(Reserve, LeastReserve) / 2;

    public bool IsFlat => Level < Flat;

    public void Read()
    {
        if (state.Ut < readAt + Interval) return;
        var charge = vessel.Resources().FirstOrDefault(total => total.Name == ResourceInfo.ElectricCharge);
        // The totals count locked batteries too, which are taken to be full.
        var level = Math.Max(0, 1 - (charge.Capacity - charge.Amount) / rover.Capacity);
        Rate = (level - Level) / (state.Ut - readAt);
        (Level, readAt) = (level, state.Ut);
    }

    private static double ReserveOf(Drivetrain rover, double day)
    {
        if (!rover.Recharges) return LeastReserve / 4;
        var forTheNight = (rover.IdleDrain - rover.Generated) * NightShare * day / rover.Capacity;
        return Scalar.Clamp(LeastReserve + forTheNight, LeastReserve, MostReserve);
    }
}
