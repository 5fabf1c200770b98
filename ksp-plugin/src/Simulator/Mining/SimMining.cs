using KspMcp.Core.Hosting;
using KspMcp.Core.Orbits;
using KspMcp.Simulator.Devices;
using KspMcp.Simulator.Hosting;
using KspMcp.Simulator.Vessels;

namespace KspMcp.Simulator.Mining;

/// <summary>The save's ore as Core may ask about it, and the work of every vessel's plant and scanners.</summary>
public sealed class SimMining(SimHost host) : IMining
{
    private OreField Field => host.Programme.Ore;

    public double MeanOre(Body body, string biome) => Field.Mean(body, biome);
    public bool IsSurveyed(Body body) => Field.IsSurveyed(body);
    public bool IsAnalysed(Body body, string biome) => Field.IsAnalysed(body, biome);

    public double OreAt(Body body, double latitude, double longitude) =>
        Field.At(body, BiomeAt(body, latitude, longitude), latitude, longitude);

    public void SetRunning(string partId, int recipe, bool on) => host.Sky.Fleet.Active!.Dynamics.Frame.Devices
        .OfType<Converter>()
        .First(converter => converter.Part.Id == partId)
        .Switch(recipe, on);

    public string BiomeUnder(Dynamics vessel)
    {
        var (latitude, longitude) = vessel.Planet.CoordinatesOf(vessel.Body.Position, vessel.Ut);
        return BiomeAt(vessel.Planet, latitude, longitude);
    }

    public double OreUnder(Dynamics vessel)
    {
        var (latitude, longitude) = vessel.Planet.CoordinatesOf(vessel.Body.Position, vessel.Ut);
        return OreAt(vessel.Planet, latitude, longitude);
    }

    /// <summary>After a vessel's step, so that the plant has the charge that nothing else has used.</summary>
    public void Work(SimVessel vessel, double step)
    {
        var frame = vessel.Dynamics.Frame;
        frame.Plant?.Work(vessel, this, step);
        foreach (var scanner in frame.Scanners) scanner.Work(vessel, host, step);
    }

    private string BiomeAt(Body body, double latitude, double longitude) =>
        host.Science.BiomeAt(body, latitude, longitude) ?? body.Name;
}
