import pytest

from grader_audit.cases import InputError, find_workspace


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[metrics.a]\n[metric.b]\nrounding = false", "'metric' is unknown; rename it to 'metrics'"),
        ('[Keys]\ntime_zone = "Asia/Tokyo"', "rename it to 'keys'"),
        ("[metrics.a]\nabs = 0.5", "metric 'a': 'abs' stands outside the tolerance"),
    ],
)
def test_a_slip_does_not_leave_the_defaults_in_force(write, text, words):
    with pytest.raises(InputError, match=words):
        find_workspace(write("grader-audit.toml", text)).metrics()


def test_a_team_may_keep_tables_of_its_own(write):
    file = write("grader-audit.toml", "[agent]\n[agents.a]\n[owners]\n[metrics.a]\nrounding = false")
    assert find_workspace(file).metrics()["a"].rounding is False
