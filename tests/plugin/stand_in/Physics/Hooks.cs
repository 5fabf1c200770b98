// The members of the game that have a meaning only with the simulator's physics behind them.

using KspMcp.Core.Maths;
using KspMcp.Simulator.Stock;
using UnityEngine;

public partial class CelestialBody
{
    private static readonly Dictionary<World, CelestialBody> ByWorld = [];

    /// <summary>Null for a smooth ball.</summary>
    public World World;

    public static CelestialBody Of(World world) => ByWorld[world];

    public void Become(World world)
    {
        World = world;
        ByWorld[world] = this;
        ocean = world.Body.HasOcean;
        scienceValues = CelestialBodyScienceParams.Of(bodyName);
        BiomeMap = CBAttributeMapSO.Of(bodyName);
        if (hasSolidSurface) pqsController = new PQS { World = world, radiusMax = Radius + world.Body.HighestTerrain };
        if (!atmosphere) return;
        var air = TypicalAir(0);
        gasConstant = air.Pressure / air.Density / air.Temperature;
        stiffness = air.SpeedOfSound * air.SpeedOfSound * air.Density / air.Pressure;
    }

    private Air TypicalAir(double altitude) => World.Atmosphere.At(altitude, latitude: 0, daylight: 0.5);
}

public partial class PQS
{
    public World World;

    public double GetSurfaceHeight(Vector3d radialVector) =>
        World.Body.Radius + World.TerrainHeight(radialVector.Latitude, radialVector.Longitude);
}

public partial class Part
{
    /// <summary>Null for a part that is not in a simulated flight.</summary>
    public PartMirror Mirror;

    public void RemoveCrewmember(ProtoCrewMember crew) => protoModuleCrew.Remove(crew);

    public bool AddCrewmember(ProtoCrewMember crew)
    {
        if (protoModuleCrew.Count >= CrewCapacity) return false;
        protoModuleCrew.Add(crew);
        Mirror?.Owner.Source.MoveCrew(crew.name, Mirror.Source.Id);
        return true;
    }
}

public partial class Vessel
{
    /// <summary>Null for a vessel that only keeps to its orbit.</summary>
    public VesselMirror Mirror;

    public Vector3d srf_velocity;

    /// <summary>How often the crew's portraits have been drawn again.</summary>
    public int Portraits;

    public static void CrewWasModified(Vessel vessel) => Physics.Refit(vessel.Mirror);
    public void DespawnCrew() { }
    public void SpawnCrew() => Portraits++;
    public Vessel GetVessel() => this;
}

public partial class FlightGlobals
{
    public void SetVesselTarget(ITargetable tgt, bool overrideInputLock)
    {
        if (overrideInputLock || Application.isFocused) VesselTarget = tgt;
    }
}

/// <summary>The simulator knows only the vessel's total, of which each gimbal reports an equal share.</summary>
public partial class ModuleGimbal : ITorqueProvider
{
    /// <summary>kN·m that each reports besides, whether or not its engine burns.</summary>
    public static double Misreport;

    /// <summary>Of the true torque, which is reported.</summary>
    public static double Share = 1;

    public void GetPotentialTorque(out Vector3 pos, out Vector3 neg)
    {
        var total = part.Mirror.Owner.State.GimbalTorque;
        pos = SharedTorque.Of<ModuleGimbal>(part, total) * Share + new Vector3d(1, 1, 1) * Misreport;
        neg = (Vector3d)pos * -1;
    }
}

public partial class ModuleControlSurface : ITorqueProvider
{
    public void GetPotentialTorque(out Vector3 pos, out Vector3 neg)
    {
        pos = SharedTorque.Of<ModuleControlSurface>(part, part.Mirror.Owner.State.SurfaceTorque);
        neg = pos;
    }
}

public partial class ModuleRCS : ITorqueProvider
{
    public List<Propellant> propellants;

    public void GetPotentialTorque(out Vector3 pos, out Vector3 neg) =>
        throw new NotSupportedException("The game's figure is not to be trusted");
}

public static class SharedTorque
{
    /// <summary>In the game's order: pitch, roll, yaw.</summary>
    public static Vector3d Of<T>(Part part, Vec3 total)
    {
        var count = 0;
        foreach (var each in part.vessel.parts)
        {
            foreach (var module in each.Modules) count += module is T ? 1 : 0;
        }
        return new Vector3d(total.X, total.Z, total.Y) * (1.0 / count);
    }
}
