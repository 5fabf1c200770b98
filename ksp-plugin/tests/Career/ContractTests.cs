using KspMcp.Tests.Saves;
using static KspMcp.Tests.Career.CareerRigs;

namespace KspMcp.Tests.Career;

public static class ContractTests
{
    private const string Tours = "'offers': [{'kind': 'tourism'}, {'kind': 'tourism'}, {'kind': 'rescue'}]";

    [Test]
    public static void TheFirstLaunchPaysItsAdvanceAndThenTheRestAndARevertUndoesThat()
    {
        var rig = NewCareer();
        Check.Equal(25_000 + 1120, rig.Career("accept", "contract-1").Number("funds"));
        rig.Launch(Hopper);
        var before = rig.Career().Number("funds");
        rig.Call("flight_stage");
        rig.RunUntil(() => StateOf(rig, "contract-1") == "completed", 5);
        rig.Settle();
        // The milestone, the condition and the contract.
        Check.Equal(before + 1600 + 3200 + 2080, rig.Career().Number("funds"));
        var told = rig.Events("contract.").Select(each => each["type"]);
        Check.Equal(new[] { "contract.condition_met", "contract.completed" }, told);

        rig.Game("revert_to_launch");
        Check.Equal("active", StateOf(rig, "contract-1"));
        Check.Equal(before, rig.Career().Number("funds"));
    }

    [Test]
    public static void MissionControlHasALimitAndRefusesWhatItsWindowDoesNotOffer()
    {
        var rig = NewCareer();
        rig.Career("accept", "contract-1");
        rig.Career("accept", "contract-2");
        Check.Refused("contract_limit", () => rig.Career("accept", "contract-3"), "MissionControl");
        Check.Refused("wrong_contract_state", () => rig.Career("accept", "contract-1"), "active");
        Check.Refused("wrong_contract_state", () => rig.Career("cancel", "contract-1"), "cannot be cancelled");
        Check.Refused("wrong_contract_state", () => rig.Career("decline", "contract-3"), "cannot be declined");
        Check.Refused("unknown_contract", () => rig.Career("accept", "contract-99"));
    }

    [Test]
    public static void DecliningCostsReputationAndCancellingThePenaltyAndItsTouristsLeave()
    {
        var rig = NewCareer($"'difficulty': 'normal', {Tours}");
        Check.Near(-1, rig.Career("decline", "contract-1").Number("reputation"), 0.01);
        var tourist = rig.Career("accept", "contract-2").Text("contract.conditions.0.name");
        bool IsWaiting() => rig.Career("crew").Rows("crew").Exists(each => each.Text("name") == tourist);
        Check.That(IsWaiting(), "the tourist has come");
        Check.That(rig.Career("cancel", "contract-2").Number("reputation") < -10, "it costs reputation");
        Check.That(!IsWaiting(), "the tourist has left");
    }

    [Test]
    public static void AnOfferExpiresAndADeadlineCostsTheAdvance()
    {
        var rig = NewCareer($"'difficulty': 'normal', {Tours}");
        var accepted = rig.Career("accept", "contract-3");
        var stranded = accepted.Text("contract.conditions.0.name");
        Check.Equal(stranded, rig.Call("flight_vessels").Text("vessels.0.crew.0"));
        rig.Call("flight_warp", new JsonObject { ["to_ut"] = accepted.Number("contract.deadline_ut") + 10_000 });
        rig.RunUntil(() => rig.Ut > accepted.Number("contract.deadline_ut") + 9000, 1e9);
        rig.Settle();
        var listed = rig.Career("contracts");
        Check.Equal(new[] { "failed" }, listed.Rows("contracts").Select(each => each["state"]));
        Check.Equal(25_000, listed.Number("funds"));
        Check.Equal(1, rig.Events("contract.failed").Count);
    }

    [Test]
    public static void OffersFollowTheCareersProgressAndTheSeed()
    {
        const string progress = "'reputation': 300, 'milestones': [{'feat': 'first_launch', 'body': 'Kerbin'}, "
            + "{'feat': 'reach_space', 'body': 'Kerbin'}, {'feat': 'orbit', 'body': 'Kerbin'}]";
        List<JsonObject> Offers() =>
            NewCareer($"'difficulty': 'normal', {progress}").Career("contracts").Rows("contracts");
        var kinds = Offers().Select(each => each.Text("kind")).Distinct().OrderBy(each => each);
        // There is neither a solar panel for a satellite nor a landing for a flag.
        Check.Equal(new[] { "exploration", "part_test", "rescue", "science", "survey", "tourism" }, kinds);
        Check.Equal(Offers().Select(each => each.ToString()), Offers().Select(each => each.ToString()));
    }

    [Test]
    public static void APartIsLentAndItsStageIsItsTestOnlyWhereTheContractSays()
    {
        const string test = "{'id': 't', 'kind': 'part_test', 'goal': 'Test', 'state': 'active', 'conditions': ["
            + "{'kind': 'test', 'parts': ['parachuteDrogue']}, {'kind': 'altitude', 'min': 500, 'max': 9000}]}";
        var rig = NewCareer($"'difficulty': 'normal', 'offers': [], 'contracts': [{test}]");
        rig.Launch(Hopper.Replace("parachuteSingle", "parachuteDrogue"));
        Check.Refused("conditions_unmet", () => rig.Call("flight_test_part", "{'part_id': 'chute'}"), "altitude");
        rig.Call("flight_stage");
        rig.Run(10);
        Check.Equal("active", StateOf(rig, "t"));
        rig.Call("flight_stage");
        rig.Run(1);
        Check.Equal("completed", StateOf(rig, "t"));
    }

    private static string? StateOf(Rig rig, string id) => rig.Career("contracts", id).Text("contracts.0.state");
}
