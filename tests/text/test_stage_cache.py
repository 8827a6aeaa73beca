from itertools import count

import pytest

from sportello.text.stage_cache import StageCache


@pytest.fixture
def compute():
    runs = count(1)
    return lambda: {"run": b"%d" % next(runs)}


def test_a_stage_is_redone_only_when_its_input_or_its_own_check_says_so(tmp_path, compute):
    cache = StageCache(tmp_path / "cache")
    assert [cache.run("s", each, compute)["run"] for each in "aab"] == [b"1", b"1", b"2"]
    assert cache.run("s", "b", compute, lambda kept: kept["run"] != b"2") == {"run": b"3"}


def test_a_damaged_or_unwritable_cache_only_costs_time(tmp_path, compute):
    cache, kept = StageCache(tmp_path), tmp_path / "s.zip"
    cache.run("s", "a", compute)
    kept.write_bytes(kept.read_bytes().replace(b"run1", b"run9"))
    assert cache.run("s", "a", compute) == {"run": b"2"}
    assert StageCache(kept / "below a file").run("s", "a", compute) == {"run": b"3"}
