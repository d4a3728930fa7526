from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from grader_audit import Answer, audit
from grader_audit.cases import build_case
from grader_audit.reporting.html import report_html
from grader_audit.reporting.markdown import comparison_markdown
from grader_audit.reporting.terminal import audit_text
from grader_audit.reporting.words import percent
from grader_audit.workflows.auditing import run_comparison

ODD = "<script>x</script> ``` | <img src=x> \x1b[2J\n```\n# [a](b)"
CASE = build_case({"id": ODD, "question": ODD, "answer_type": "value", "expected": [{"n": 7}], "tags": [ODD]})
ANSWERS = [Answer(id=ODD, case_id=ODD, answer=ODD, label="fail", kind=ODD, written_by=ODD)]


def tags_of(html):
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(html)
    return tags


def test_in_html_and_the_terminal(project):
    result = audit(lambda c, a: {"passed": True, "reason": ODD}, [CASE], answers=ANSWERS, rounds=1)
    html, text = report_html([result]), audit_text([result])
    assert "&lt;script&gt;" in html
    assert tags_of(html) & {"script", "img", "svg"} == {"svg"}
    assert "<script>" in text
    assert "\x1b" not in text


def test_in_markdown(project):
    graders = lambda c, a: False, lambda c, a: True
    html = (
        MarkdownIt()
        .enable("table")
        .render(comparison_markdown(*run_comparison(*graders, [CASE], answers=ANSWERS, rounds=1)))
    )
    assert "&lt;script&gt;" in html
    assert tags_of(html) & {"script", "img", "a", "h1", "table"} == {"table"}


@pytest.mark.parametrize(
    ("fraction", "shown"), [(0, "0.0%"), (1e-5, "<0.1%"), (0.99999, ">99.9%"), (1, "100.0%")]
)
def test_rounding_never_hides_a_mistake(fraction, shown):
    assert percent(fraction) == shown
