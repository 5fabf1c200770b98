namespace KspMcp.Tests.Support;

/// <summary>The aircraft of examples/aircraft.</summary>
public static class Planes
{
    public const string TakeOff = "'profile': 'take_off'", Land = "'profile': 'approach'";

    /// <param name="without">The ids of parts to leave off.</param>
    public static JsonObject Design(string name, params string[] without)
    {
        var craft = Data.Parse(Files.Example($"aircraft/{name}"));
        craft["parts"] = craft.Rows("parts").Where(part => !without.Contains(part.Text("id"))).ToList<object?>();
        return craft;
    }

    public static JsonObject Changed(this JsonObject craft, string id, string field, object value)
    {
        craft.Rows("parts").Single(part => part.Text("id") == id)[field] = value;
        return craft;
    }

    public static Rig OnRunway(string name, long seed = 0) => Rig.OnPad(Design(name).ToString(), seed);

    public static Rig Airborne(string name, long seed = 0)
    {
        var rig = OnRunway(name, seed);
        rig.Achieve(TakeOff);
        return rig;
    }

    public static void Drain(this Rig rig)
    {
        var tanks = rig.Vessel!.Dynamics.Frame.Parts.SelectMany(part => part.Tanks);
        foreach (var tank in tanks.Where(tank => tank.Resource.Name == "LiquidFuel")) tank.Amount = 0;
        rig.Run(0.04);
    }
}
