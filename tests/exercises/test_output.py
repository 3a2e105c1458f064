"""Following what a learner's code prints while it runs."""

from nncourse.exercises import output


def test_a_listener_hears_each_print_of_live_output_only(monkeypatch):
    heard = []
    monkeypatch.setattr(output, "listener", heard.append)
    with output.captured(live=True):
        print("one")
        with output.captured():
            print("hidden")
        print("two", end="")
        assert heard[-1] == "one\ntwo"


def test_a_flood_of_prints_is_reported_now_and_then(monkeypatch):
    heard, now = [], 0.0
    monkeypatch.setattr(output.time, "monotonic", lambda: now)
    flood = output.Output(heard.append)
    for _ in range(3 * output.PROMPT_WRITES):
        flood.write("again\n")
    assert len(heard) == output.PROMPT_WRITES
    now = 1.0
    flood.write("last")
    assert heard[-1].endswith("again\nlast")
    assert len(heard[-1]) < 3 * output.KEPT
