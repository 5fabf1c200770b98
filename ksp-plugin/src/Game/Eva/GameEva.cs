using System.Collections;
using KspMcp.Core.Errors;
using KspMcp.Core.Hosting;
using KspMcp.Core.Maths;
using KspMcp.Game.Flight;
using KspMcp.Game.Science;

namespace KspMcp.Game.Eva;

/// <summary>Kerbals outside, through the game's own hatches, ladders and jetpacks.</summary>
internal sealed class GameEva(LoadedVessels loaded, IHost host) : IEva
{
    private KerbalKeys? keys;

    private static Vessel Active => FlightGlobals.ActiveVessel;
    private static GameParameters.FlightParams Allowed => HighLogic.CurrentGame.Parameters.Flight;

    public KerbalState? Read()
    {
        if (loaded.Of(Active) is null || Active.evaController is not { } kerbal || kerbal == null) return null;

        // Until it is ready it has no state machine, and its pack has not been filled.
        var name = Active.GetVesselCrew().FirstOrDefault()?.name ?? Active.vesselName;
        var fuel = !kerbal.Ready ? 1 : kerbal.Fuel / Math.Max(kerbal.FuelCapacity, double.Epsilon);
        var thrust = kerbal.linPower * kerbal.massMultiplier * kerbal.thrustPercentage / 100;
        var hasPack = !kerbal.Ready || (kerbal.HasJetpack && fuel > 0);
        var acceleration = hasPack && Active.totalMass > 0 ? thrust / Active.totalMass : 0;
        var isReady = kerbal.Ready && !Active.packed;
        return new KerbalState(name, isReady, StanceOf(kerbal), fuel, acceleration, kerbal.flagItems)
        {
            LadderVessel = kerbal.OnALadder ? IdsOf(kerbal.LadderPart)?.VesselId : null,
            CanGrab = isReady && CanGrab(kerbal),
            AtHatch = IdsOf(CabinInReach(kerbal)),
        };
    }

    public string? TryExit(string kerbal)
    {
        if (!Allowed.CanEVA) throw Forbidden("going outside");

        var cabin = Active.parts.First(part => part.protoModuleCrew.Exists(each => each.name == kerbal));
        if (cabin.airlock == null) return null;

        var member = cabin.protoModuleCrew.First(each => each.name == kerbal);
        var outside = FlightEVA.fetch.spawnEVA(member, cabin, cabin.airlock, tryAllHatches: true);
        return outside == null ? null : outside.part.vessel.id.ToString();
    }

    public void Steer(KerbalControls? controls)
    {
        if (controls is null || keys?.Kerbal != Active.evaController)
        {
            keys?.Dispose();
            keys = null;
        }

        if (controls is not { } wanted) return;
        keys ??= new KerbalKeys(loaded.Of(Active)!, Active.evaController);
        keys.Hold(wanted);
    }

    public void Grab()
    {
        var kerbal = Active.evaController;
        if (CanGrab(kerbal)) kerbal.fsm.RunEvent(kerbal.On_ladderGrabStart);
    }

    public void LetGo()
    {
        var kerbal = Active.evaController;
        if (kerbal.fsm.CurrentState.IsValid(kerbal.On_ladderLetGo)) kerbal.fsm.RunEvent(kerbal.On_ladderLetGo);
    }

    public void Board()
    {
        var kerbal = Active.evaController;
        var cabin = CabinInReach(kerbal);
        if (!Allowed.CanBoard || cabin == null || cabin.protoModuleCrew.Count >= cabin.CrewCapacity) return;

        var member = Active.GetVesselCrew()[0];
        PartResults.HandOver(kerbal.part, cabin);
        kerbal.BoardPart(cabin);
        if (!cabin.protoModuleCrew.Contains(member)) return;

        // Core must not find the kerbal gone, and nothing active in its place.
        Steer(null);
        if (FlightGlobals.ActiveVessel != cabin.vessel) FlightGlobals.ForceSetActiveVessel(cabin.vessel);
    }

    public void PlantFlag(string name, string text)
    {
        var kerbal = Active.evaController;
        if (kerbal.flagItems <= 0 || StanceOf(kerbal) != Stance.Standing) return;

        Flags.Plant(kerbal, name, new Plaque(text, Active.GetVesselCrew()[0].name, host.Universe.Ut));
    }

    public (Vec3 Position, Quat Rotation) PoseOf(string vesselId, string partId)
    {
        var vessel = (GameVessel)host.Fleet.Nearby(vesselId)!;
        var part = vessel.Parts.Find(partId).transform;
        var frame = vessel.Track.Frame();
        var offset = frame.Vector(part.position.ToVec3() - vessel.Track.CenterAmongParts);
        return (vessel.Track.Now.Orbit.Position + offset, frame.Attitude(part.rotation.ToQuat()));
    }

    public Vec3? HatchOf(string vesselId, string partId)
    {
        var cabin = ((GameVessel)host.Fleet.Nearby(vesselId)!).Parts.Find(partId);
        if (cabin.airlock == null) return null;

        var own = cabin.transform;
        return own.rotation.ToQuat().Inverse * (cabin.airlock.position.ToVec3() - own.position.ToVec3());
    }

    // In low gravity a walker bounds, and is off the ground between two steps.
    private static Stance StanceOf(KerbalEVA kerbal)
    {
        if (!kerbal.Ready || kerbal.OnALadder) return Stance.OnLadder;
        if (kerbal.part.vessel.situation == Vessel.Situations.SPLASHED) return Stance.Swimming;
        if (!kerbal.part.GroundContact && kerbal.fsm.CurrentState != kerbal.st_bound_fl) return Stance.Floating;
        return kerbal.isRagdoll ? Stance.Fallen : Stance.Standing;
    }

    private static bool CanGrab(KerbalEVA kerbal) =>
        KerbalFields.Ladders.GetValue(kerbal) is ICollection { Count: > 0 }
        && kerbal.fsm.CurrentState.IsValid(kerbal.On_ladderGrabStart);

    private static Part? CabinInReach(KerbalEVA kerbal) => KerbalFields.Airlock.GetValue(kerbal) as Part;

    private static CommandException Forbidden(string deed) =>
        new(ErrorCode.EvaLocked, $"This save's settings forbid {deed}.", "Ask the player to allow it.");

    private (string VesselId, string PartId)? IdsOf(Part? part)
    {
        if (part == null || loaded.Of(part.vessel) is not { } vessel) return null;
        return vessel.Parts.Refresh().Find(each => each.Part == part) is { } aboard ? (vessel.Id, aboard.Id) : null;
    }
}
