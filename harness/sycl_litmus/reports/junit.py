"""junit.xml: red where a verdict is unexpected, and skipped where a rule did not hold."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sycl_litmus.reports import advice, wording
from sycl_litmus.reports.text import shortened
from sycl_litmus.results.model import CaseResult, Incident, Results
from sycl_litmus.results.scoring import by_family, rule_results
from sycl_litmus.results.symptoms import kind_of
from sycl_litmus.results.verdicts import BREAKS, UNTESTED


def junit_xml(results: Results) -> str:
    root = Element("testsuites", name=f"sycl-litmus on {results.implementation.name}")
    for title, rules in by_family(rule_results(results)).items():
        if cases := [case for rule in rules for case in rule.cases]:
            SubElement(root, "testsuite", name=title).extend(_test_case(c, results) for c in cases)
    if results.incidents:
        SubElement(root, "testsuite", name="Incidents").extend(map(_incident, results.incidents))
    if results.excluded:
        SubElement(root, "testsuite", name="Excluded").extend(map(_excluded, results.excluded))
    if results.run.interrupted:
        suite = SubElement(root, "testsuite", name="The run")
        run = SubElement(suite, "testcase", classname="sycl-litmus", name="run", time="0")
        message = "the run was interrupted, so cases are missing"
        SubElement(run, "error", message=message).text = message
    for group in (root, *root):
        _add_totals(group)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _test_case(case: CaseResult, results: Results) -> Element:
    element = Element("testcase", classname=case.rule, name=case.id, time=f"{case.seconds:.3f}")
    if case.unexpected:
        message = f"{case.verdict}, where {wording.expectation(case)} was expected: {case.message}"
        failure = SubElement(element, "failure", type=case.verdict, message=_line(message))
        failure.text = _details(case, message, results)
    elif case.verdict in BREAKS | UNTESTED:
        message = f"{case.verdict}, as expected: {case.reason or case.message}"
        SubElement(element, "skipped", message=_line(message)).text = _details(
            case, message, results
        )
    elif case.message:
        SubElement(element, "system-out").text = case.message
    return element


def _excluded(name: str) -> Element:
    element = Element("testcase", classname=name.partition("/")[0], name=name, time="0")
    message = "not run: it is excluded, or needs a case that is"
    SubElement(element, "skipped", message=message).text = message
    return element


def _incident(incident: Incident) -> Element:
    name = f"{kind_of(incident.symptom)} in {incident.id or 'the process of ' + incident.among[0]}"
    element = Element("testcase", classname="sycl-litmus", name=name, time="0")
    tag = "skipped" if incident.expected else "failure"
    lines = (incident.symptom, wording.whereabouts([incident]), incident.reason, incident.output)
    SubElement(element, tag, message=_line(incident.symptom)).text = "\n".join(filter(None, lines))
    return element


def _line(message: str) -> str:
    return shortened(message.removesuffix(": "), 500)


def _details(case: CaseResult, message: str, results: Results) -> str:
    """GitLab shows this text, and not the attribute that has the message."""
    lines = [message.removesuffix(": "), "" if case.message in message else case.message]
    for failure in case.failures:
        lines += [f"{name}: {text}" for name, text in failure if text]
    lines += [f"expectation: {case.expectation}"] if case.expectation else []
    if case.verdict in BREAKS:
        lines.append(f"reproduce: {advice.command(results, 'repro', case.id)}")
    return "\n".join(filter(None, [*lines, case.output]))


def _add_totals(group: Element) -> None:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for total, tag in tags.items():
        group.set(total, str(len(group.findall(f".//{tag}"))))
    seconds = sum(float(case.attrib["time"]) for case in group.iter("testcase"))
    group.set("time", f"{seconds:.3f}")
