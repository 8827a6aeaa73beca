"""A page gives way to other threads, on a clock of the test's own."""

import pytest

from sportello.monitor import courtesy


class Clock:
    """Other threads use the processor during the first `busy` seconds."""

    def __init__(self, busy):
        self.busy, self.now, self.worked = busy, 0.0, 0.0

    def work(self, seconds):
        self.now, self.worked = self.now + seconds, self.worked + seconds

    def sleep(self, seconds):
        self.now += seconds

    def perf_counter(self):
        return self.now

    def thread_time(self):
        return self.worked

    def process_time(self):
        return self.worked + min(self.now, self.busy)


@pytest.mark.parametrize(
    ("busy", "waited"),
    [(0, 0), (0.05, 0.05), (60, courtesy.PATIENCE_SECONDS)],
    ids=["an idle server", "one turn", "a server that is never idle"],
)
def test_a_page_waits_while_others_work_but_not_for_ever(monkeypatch, busy, waited):
    monkeypatch.setattr(courtesy, "time", clock := Clock(busy))
    for _ in courtesy.giving_way(range(100)):
        clock.work(0.001)
    assert clock.now - clock.worked == pytest.approx(waited, abs=0.01)
