using KspMcp.Core.Hosting;

namespace CommNet
{
    public partial class CommNetVessel
    {
        public Signal Signal = Signal.Perfect;

        public bool IsConnectedHome => Signal.IsLinked;
        public double SignalStrength => Signal.Strength;
    }
}

public partial class Vessel
{
    private readonly CommNet.CommNetVessel connection = new();

    /// <summary>With physics it is the simulator's link, and otherwise a perfect one.</summary>
    public CommNet.CommNetVessel Connection => Linked(Mirror?.Source.Signal ?? Signal.Perfect);

    public ControlLevel CurrentControlLevel => IsControllable ? (ControlLevel)(int)Connection.Signal.Control : 0;

    private CommNet.CommNetVessel Linked(Signal signal)
    {
        connection.Signal = signal;
        return connection;
    }
}

public partial class GameParameters
{
    private readonly CommNet.CommNetParams commNet = new()
    {
        enableGroundStations = true,
        rangeModifier = 1,
        DSNModifier = 1,
        occlusionMultiplierVac = 0.9f,
        occlusionMultiplierAtm = 0.75f,
    };

    public T CustomParams<T>() where T : CustomParameterNode => (T)(CustomParameterNode)commNet;
}

public partial class GameVariables
{
    public double GetDSNRange(float level) => At(level, 2e9, 50e9, 250e9);
}
