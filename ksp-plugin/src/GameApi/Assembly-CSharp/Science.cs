using UnityEngine;

public class CelestialBodyScienceParams
{
    public float LandedDataValue, SplashedDataValue, FlyingLowDataValue, FlyingHighDataValue;
    public float InSpaceLowDataValue, InSpaceHighDataValue, flyingAltitudeThreshold, spaceAltitudeThreshold;
}

public class CBAttributeMapSO : UnityEngine.Object
{
    public class MapAttribute
    {
        public string name;
    }

    public MapAttribute[] Attributes;
}

public class ScienceUtil
{
    public static extern string GetExperimentBiome(CelestialBody body, double lat, double lon);
    public static extern IScienceDataTransmitter GetBestTransmitter(Vessel v);
}

public class ScienceExperiment
{
    public float baseValue, scienceCap, dataScale;
    public uint situationMask, biomeMask;
    public bool requireAtmosphere;
}

public class ScienceSubject
{
    public string id;
    public float science;
}

public class ScienceData
{
    public float dataAmount, baseTransmitValue, transmitBonus;
    public string subjectID;
}

public interface IScienceDataContainer
{
    ScienceData[] GetData();
    void DumpData(ScienceData data);
}

public interface IScienceDataTransmitter
{
    bool CanTransmit();
    bool IsBusy();
    void TransmitData(List<ScienceData> dataQueue);
}

public class ModuleScienceExperiment : PartModule
{
    public string experimentID;
    public bool Inoperable;
    public extern void DeployExperiment();
    public extern void ResetExperiment();
    public extern void CleanUpExperimentExternal();
}

public class ModuleScienceContainer : PartModule
{
    public extern bool AddData(ScienceData data);
}

public class ModuleScienceConverter : BaseConverter;

public class ModuleScienceLab : PartModule
{
    public List<string> ExperimentData;
    public float dataStored, storedScience;
    public extern ModuleScienceConverter Converter { get; }
    public extern System.Collections.IEnumerator ProcessData(ScienceData item, Callback<ScienceData> onComplete = null);
    public extern void CleanModulesEvent();
    public extern void TransmitScience();
}

public class ScienceLabSearch
{
    public extern ScienceLabSearch(Vessel vessel, ScienceData data);
}

public class ExperimentResultDialogPage
{
    public ScienceData pageData;
    public Callback<ScienceData> OnKeepData;

    public extern ExperimentResultDialogPage(
        Part host,
        ScienceData experimentData,
        float xmitBase,
        float xmitBonus,
        bool showTransmitWarning,
        string transmitWarningMessage,
        bool showResetOption,
        ScienceLabSearch labSearch,
        Callback<ScienceData> onDiscardData,
        Callback<ScienceData> onKeepData,
        Callback<ScienceData> onTransmitData,
        Callback<ScienceData> onSendToLab);
}

namespace KSP.UI.Screens.Flight.Dialogs
{
    public class ExperimentsResultDialog : MonoBehaviour
    {
        public static ExperimentsResultDialog Instance;
        public List<ExperimentResultDialogPage> pages;
        public extern void Dismiss();
    }
}
