"""--trace and --timeline."""

import json
import re
from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"

STORY = """const beat = setInterval(() => {}, 10);
const guard = setTimeout(() => {}, 1000);
setTimeout(() => { clearTimeout(guard); clearInterval(beat);
  setImmediate(() => {}); }, 25);
setTimeout(() => {}, 5000).unref();
"""


@pytest.fixture
def record(tickloop, tmp_path):
    """Runs a source, and gives the trace's events and the timeline's lanes."""

    def run(source, *flags, clock="virtual", name="main.cjs"):
        (tmp_path / name).write_text(source)
        tickloop("--clock", clock, "--trace", "trace.json", "--timeline", "timeline.svg", *flags, name, cwd=tmp_path)
        events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
        return events, ElementTree.parse(tmp_path / "timeline.svg").findall(f"{SVG}g")

    return run


def in_phase(events, phase):
    return [event for event in events if event["ph"] == phase]


def texts(lane):
    return [text.text for text in lane.findall(f"{SVG}text")]


def shapes(lane):
    return [path.get("class") for path in lane.findall(f"{SVG}path")]


def arrows(events):
    """The names of the slices that each arrow joins in Perfetto.

    There an end binds to the latest slice that has begun on its track, and a mark counts as a slice.
    """

    def slice_around(end):
        on_track = [each for each in events if each["ph"] in "Xi" and each["tid"] == end["tid"]]
        latest = max((each for each in on_track if each["ts"] <= end["ts"]), key=lambda each: each["ts"])
        assert latest["ts"] < end["ts"] < latest["ts"] + latest.get("dur", 0), latest["name"]
        return latest["name"]

    tails = {event["id"]: event for event in in_phase(events, "s")}
    return [(slice_around(tails[head["id"]]), slice_around(head)) for head in in_phase(events, "f")]


def test_trace_has_each_callback_and_each_fate(record):
    events, _ = record(STORY)
    seen = [(event["name"], round(event["ts"] / 1000)) for event in events if event["ph"] in "Xi"]
    assert [each for each in seen if each[0] != "event"] == [
        ("main script", 0),
        ("interval main.cjs:1", 10),
        ("interval main.cjs:1", 20),
        ("cancelled timeout main.cjs:2", 25),
        ("cancelled interval main.cjs:1", 25),
        ("timeout main.cjs:3", 25),
        ("immediate main.cjs:4", 25),
        ("dropped timeout main.cjs:5", 25),
    ]


def test_arrows_run_from_the_arming_callback(record):
    assert arrows(record(STORY)[0]) == [
        ("main script", "interval main.cjs:1"),
        ("interval main.cjs:1", "interval main.cjs:1"),
        ("main script", "timeout main.cjs:3"),
        ("timeout main.cjs:3", "immediate main.cjs:4"),
    ]


def test_a_slow_callback_has_its_duration_and_makes_the_next_late(record):
    events, lanes = record("""setTimeout(() => {
        setTimeout(() => {}, 1);
        for (const start = performance.now(); performance.now() - start < 100; );
    }, 1);""", clock="real")
    slow, late = [event for event in in_phase(events, "X") if event["cat"] == "timeout"]
    assert slow["dur"] >= 100_000
    assert late["args"]["latenessMs"] >= 98
    assert "running" in shapes(lanes[0])


@pytest.mark.parametrize("ending", ["process.exit()", "throw 1"])
def test_the_callback_that_ends_the_script_is_recorded(record, ending):
    events, lanes = record(f"setTimeout(() => {{ {ending} }}, 5)")
    assert in_phase(events, "X")[-1]["name"] == "timeout main.cjs:1"
    assert texts(lanes[0])[-1] == "1 fired"


def test_timeline_tells_fates_apart(record):
    _, lanes = record(STORY)
    assert [(texts(lane)[0], shapes(lane)) for lane in lanes] == [
        ("main.cjs:1", ["wait", "cancelled", "fired", "fired"]),
        ("main.cjs:2", ["wait", "cancelled"]),
        ("main.cjs:3", ["wait", "fired"]),
        ("main.cjs:5", ["unrefd", "dropped"]),
        ("main.cjs:4", ["fired"]),
    ]


def test_sites_on_one_line_are_told_apart(record):
    _, lanes = record("setTimeout(() => {}); setImmediate(() => {});")
    assert [texts(lane)[0] for lane in lanes] == ["main.cjs:1:1", "main.cjs:1:23"]


def test_names_and_sources_stay_text(record):
    name, source = '<b>&"é.cjs', 'setTimeout(() => "</text>\\\\&", 5); // \x01'
    events, [lane] = record(source, name=name)
    assert texts(lane)[:2] == [f"{name}:1", source.replace("\x01", "\\x01")]
    assert [event["args"]["source"] for event in events if event["name"] == f"timeout {name}:1"] == [source]


def test_sites_past_the_limit_share_a_lane(record):
    _, lanes = record("setTimeout(() => {}, 5);\n" * 250)
    assert (len(lanes), texts(lanes[-1])) == (201, ["all further sites", "50 fired"])


def test_a_long_run_makes_a_small_picture(tickloop, tmp_path):
    picture = tmp_path / "timeline.svg"
    tickloop("--clock", "virtual", "--until", "1d", "--timeline", picture, "-e", "setInterval(() => {}, 1000)")
    assert "86,400 fired" in picture.read_text()
    assert picture.stat().st_size < 20_000


def test_the_picture_in_the_manual_is_current(tickloop, root, tmp_path):
    folder = root / "examples/explain"
    tickloop("--clock", "virtual", "--timeline", tmp_path / "timeline.svg", "uploader.ts", cwd=folder)
    assert (tmp_path / "timeline.svg").read_text() == (root / "docs/timeline.svg").read_text()


def test_handles_and_requests_are_spans_and_name_their_callbacks(record):
    events, _ = record("""require("fs").readFile("main.cjs", () =>
        require("child_process").spawn("true", ['"quoted"'], { stdio: "ignore" }).on("exit", () => {
          const server = require("http").createServer((_, response) => response.end()).listen(0, "127.0.0.1", () =>
            fetch(`http://127.0.0.1:${server.address().port}/path?secret`).then(() => process.exit()));
        }));
        require("fs").watch(".").unref();""")

    def summary(phase, detail):
        found = [event for event in in_phase(events, phase) if detail in event.get("args", {})]
        return [(each["name"], re.sub(r":\d+", "", each["args"]["label"]), each["args"][detail]) for each in found]

    reading = ("request main.cjs:1", "reading main.cjs")
    child = ("child-process main.cjs:2", 'true "quoted"')
    request = ("request main.cjs:4", "GET http://127.0.0.1/path")
    assert {(*reading, "completed"), (*child, "exited"), (*request, "data")} <= set(summary("X", "event"))
    spans = summary("b", "fate")
    assert spans == summary("e", "fate")
    assert [span for span in spans if span[:2] in (reading, child, request)] == [
        (*reading, "ended"), (*child, "ended"), (*request, "ended")]
    assert ("watcher main.cjs:6", ".", "dropped") in spans
    assert ("server main.cjs:3", "pending") in [(name, fate) for name, _, fate in spans]
