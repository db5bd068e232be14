"""Temporal.Now follows the virtual clock, on an engine that has it."""

import pytest

SCRIPT = """
setTimeout(() => {
  const { Now } = Temporal;
  console.log(`${Now.instant()} ${Now.zonedDateTimeISO("Asia/Tokyo")} ${Now.plainDateTimeISO()}`);
  console.log(`${Now.plainDateISO("-05:00")} ${Now.plainTimeISO()}`);
}, 3_600_000);
"""


def test_every_reading_is_of_the_virtual_clock(tickloop):
    if tickloop("-p", "typeof Temporal").stdout == "undefined\n":
        pytest.skip("this version of the engine has no Temporal")
    run = tickloop("--clock", "virtual", "--epoch", "2030-01-01T00:00:00Z", "-e", SCRIPT, env={"TZ": "UTC"})
    assert run.stdout.split() == [
        "2030-01-01T01:00:00Z",
        "2030-01-01T10:00:00+09:00[Asia/Tokyo]",
        "2030-01-01T01:00:00",
        "2029-12-31",
        "01:00:00",
    ], run.stderr
