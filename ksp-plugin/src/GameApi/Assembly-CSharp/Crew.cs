public class ProtoCrewMember
{
    public enum KerbalType { Crew = 0, Applicant = 1, Unowned = 2, Tourist = 3 }

    public enum RosterStatus { Available = 0, Assigned = 1, Missing = 3 }

    public string trait;
    public FlightLog flightLog;
    public float experience;
    public int experienceLevel;
    public extern KerbalType type { get; }
    public extern string name { get; }
    public extern RosterStatus rosterStatus { get; }
    public extern void Die();
}

public class KerbalRoster
{
    public extern IEnumerable<ProtoCrewMember> Crew { get; }
    public extern IEnumerable<ProtoCrewMember> Tourist { get; }
    public extern IEnumerable<ProtoCrewMember> Applicants { get; }
    public extern int GetActiveCrewCount();
    public extern void Update(double UT);
    public extern void HireApplicant(ProtoCrewMember ap);
    public extern ProtoCrewMember this[string name] { get; }
    public extern ProtoCrewMember GetNewKerbal(ProtoCrewMember.KerbalType type = ProtoCrewMember.KerbalType.Crew);
}

public class VesselCrewManifest
{
    public static extern VesselCrewManifest FromConfigNode(ConfigNode craftNode);
    public extern PartCrewManifest GetPartCrewManifest(uint id);
}

public class PartCrewManifest
{
    public extern void AddCrewToSeat(ProtoCrewMember crew, int seatIndex);
}
