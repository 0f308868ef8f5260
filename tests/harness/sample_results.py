"""Small results for the tests of scoring and reports."""

from sycl_litmus.results.model import (
    CaseResult,
    Failure,
    Implementation,
    Incident,
    Note,
    Results,
    RuleRecord,
)

# Markup for each format, control bytes, a byte that is not UTF-8, and a character XML forbids.
HOSTILE = (
    "</pre></details><script>document.title='run'</script><img src=x> ]]> &amp; "
    "[link](https://example.com) | `tick` **bold**\n# heading\x00\x1b[31m\udcff\uffff"
)


def case(id, verdict="pass", **fields):
    defaults = {"rule": id.partition("/")[0], "strength": "must", "expected": verdict}
    return CaseResult(id=id, verdict=verdict, **(defaults | fields))


def rule(id, cases, **fields):
    defaults = {"family": "Buffers", "api": "sycl", "strength": "must"}
    return RuleRecord(id=id, cases=cases, **(defaults | {"statement": "It holds."} | fields))


def results(*cases, name="acme", **fields):
    implementation = Implementation(name=name, version="1.0", device="Acme CPU")
    return Results(format=1, cases=cases, **({"implementation": implementation} | fields))


def every_standing():
    return results(
        case("buffer.waits/1d"),
        case("buffer.waits/2d"),
        case("buffer.copies/1d"),
        case(
            "buffer.copies/2d",
            "fail",
            expected="pass",
            failures=[Failure(expected="every element is 7", observed="element 3 is 0")],
            reproducer="int main() { return 1; }",
        ),
        case("buffer.moves/here"),
        case("buffer.moves/second-device", "unsupported", message="there is no second device"),
        case("queue.empty/plain", "blocked", message="host tasks do not compile"),
        case("queue.drains/plain", "crash", reason="Known fault.", link="https://example.com/1"),
        case("queue.eager/plain", "observed", strength="may", message="it starts at once"),
        rules=[
            rule("buffer.waits", 2, mistakes=["The destructor forgets readers."]),
            rule("buffer.copies", 2, anchors=["sec:buf-sync-rules"], origin="SYCL-Docs#291"),
            rule("buffer.moves", 2),
            rule("queue.empty", 1, family="Queues"),
            rule("queue.drains", 1, family="Queues"),
            rule("queue.eager", 1, family="Queues", strength="may"),
            rule("queue.racy", 0, family="Queues", strength="undefined", untestable="A race."),
        ],
        probes=[Note(id="probe.host-task", verdict="build-error", message="no host_task")],
        unattributed=[Note(id="buffer.waits/2d", verdict="crash", message="SIGSEGV in a batch")],
    )


def hostile():
    texts = dict.fromkeys(("message", "output", "reason", "reproducer"), HOSTILE)
    failure = Failure(expected=HOSTILE, observed=HOSTILE, context=HOSTILE)
    return results(
        case("a.b/c", "fail", expected="pass", failures=[failure], link="javascript:f()", **texts),
        case("a.may/c", "observed", strength="may", message=HOSTILE),
        case("a.blocked/c", "blocked", message=HOSTILE),
        name=HOSTILE,
        incidents=[Incident(id=HOSTILE, symptom=HOSTILE, output=HOSTILE, reason=HOSTILE)],
        unattributed=[Note(id=HOSTILE, verdict="crash", message=HOSTILE)],
    )
