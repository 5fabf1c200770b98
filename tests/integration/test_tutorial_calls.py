"""The tutorial's calls still work. Their figures may change as the designer and the autopilot improve."""

from devtools.recording import read_conversation


def test_the_tutorials_calls_still_plant_a_flag_on_the_mun_and_come_home(connect):
    conversation = read_conversation()
    client = connect(*conversation["options"])
    # How often it must ask again depends on the computer, so the recorded repeats give way to our own.
    calls = [turn for turn in conversation["turns"] if "tool" in turn and "job_id" not in turn["arguments"]]

    for call in calls:
        tool, arguments, recorded = call["tool"], call["arguments"], call["result"]
        if tool == "ksp_mission_rehearse":
            answer = client.call(tool, **arguments | {"runs": 1})
            while answer["state"] == "running":
                answer = client.call(tool, job_id=answer["job_id"])
            assert answer["successes"] == 1, answer
            continue
        answer = client.call(tool, **arguments)
        while tool == "ksp_mission_wait" and answer["state"] == "running":
            answer = client.call(tool, **arguments)
        assert answer.get("state") == recorded.get("state"), answer

    steps = {step["do"]: step for step in answer["steps"]}
    assert steps["plant_flag"]["body"] == "Mun"
    assert steps["recover"]["crew"] == [steps["plant_flag"]["kerbal"]]
