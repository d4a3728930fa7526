from grader_audit.workflows.measuring import Options, gather
from scripts import accuracy_report as script


def test_each_chosen_setting_was_a_candidate():
    for scope, peers in script.CANDIDATES.items():
        assert script.CHOSEN[scope].keys() == peers.keys()
        assert all(script.CHOSEN[scope][peer] in candidates for peer, candidates in peers.items())


def test_peers_get_only_text_answers_to_single_values():
    options = Options(rounds=1)
    inputs = options.load(script.TUNING / "hotels")
    for scope, is_number in ((script.NUMBER, True), (script.TEXT, False)):
        cases, answers, _ = gather(script.within(inputs, scope), options)
        assert set(answers["source"]) == {"generated", "authored"}
        assert set(answers["answer_type"]) == {"value"}
        assert not answers["structured"].any()
        assert {case.units[case.columns[0]].is_numeric for case in cases.cases} == {is_number}


def test_numeric_diff_is_handed_the_number_asked_for():
    answer = "In 2025 it was 1,204.5, up 3%."
    assert script.numeric_diff(answer, "1204.5", "nearest") == 1
    assert script.numeric_diff(answer, "1204.5", "last") < 0.1
    assert script.numeric_diff("No idea.", "1204.5", "first") == 0
