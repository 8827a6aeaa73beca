"""Scores dates, times and durations against the specifications of Microsoft Recognizers-Text.

    python benchmarks/values.py FOLDER [--half dev] [--show-misses]

FOLDER holds English/, Italian/ and Chinese/, each with a DateTimeModel.json. A hash of each
sentence puts it in the dev half or the held-out half. docs/values.md explains the two figures.
"""

import argparse
import json
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import sha256
from math import isclose
from pathlib import Path
from statistics import median
from time import process_time

from sportello.values.grains import Grain, shift
from sportello.values.parser import find_values

LOCALES = {"English": "en_US", "Italian": "it_IT", "Chinese": "zh_CN"}
VAGUE_TIMEX = re.compile(r"T(MO|MI|AF|EV|NI|DT)|-WE$")
VAGUE_MODS = {"start", "mid", "end"}


def cases(path, half):
    for case in json.loads(path.read_bytes()):
        is_dev = sha256(case["Input"].encode()).digest()[0] % 2 == 0
        if is_dev == (half == "dev"):
            yield case


def moment(side):
    return datetime.fromisoformat(side["value"]).replace(tzinfo=None)


def bounds(info):
    """The start, the end (exclusive) and the grain of one of our times; `None` where it is open."""
    if info["type"] == "value":
        grain = Grain[info["grain"].upper()]
        return moment(info), shift(moment(info), 1, grain), grain
    start, end = (moment(info[side]) if side in info else None for side in ("from", "to"))
    return start, end, Grain[(info.get("from") or info["to"])["grain"].upper()]


def read(text, day):
    """One of their values. A bare time of day is taken on our own `day`."""
    if re.fullmatch(r"\d\d:\d\d:\d\d", text):
        hours, minutes, seconds = map(int, text.split(":"))
        midnight = day.replace(hour=0, minute=0, second=0)
        return midnight + timedelta(hours=hours % 24, minutes=minutes, seconds=seconds)
    return datetime.fromisoformat(text)


def is_same(expected, info):
    """The same moments, whether the end is written as included or as excluded."""
    if "normalized" in info or expected["type"] == "duration":
        seconds = info.get("normalized", {}).get("value")
        return expected["type"] == "duration" and seconds == float(expected["value"])
    start, end, grain = bounds(info)
    if "value" in expected:
        is_point = info["type"] == "value" and grain <= Grain.DAY
        if expected["type"] == "date":
            return is_point and start.date() == read(expected["value"], start).date()
        return is_point and grain < Grain.DAY and start == read(expected["value"], start)
    if ("start" in expected, "end" in expected) != (start is not None, end is not None):
        return False
    if start is None or end is None:
        edge = start or end
        return read(expected.get("start") or expected["end"], edge) in (edge, shift(edge, 1, grain))
    return read(expected["start"], start) == start and any(
        read(expected["end"], last) == last for last in (end, shift(end, -1, grain))
    )


def is_same_by_convention(expected, info, now):
    """Allows for what Duckling and the data set define differently."""
    if "normalized" in info or expected["type"] == "duration":
        # Twelve months are 360 days here and 365 there.
        seconds = info.get("normalized", {}).get("value", 0)
        return expected["type"] == "duration" and isclose(
            seconds, float(expected["value"]), rel_tol=0.015
        )
    start, end, grain = bounds(info)
    if start is None or end is None:
        return False
    if "value" in expected:
        # "Five years ago" is rounded to a month here, and "the end of the day" is a stretch.
        is_rounded = info["type"] == "value" and grain in (Grain.MINUTE, Grain.MONTH)
        is_end_of_day = expected["value"].endswith("23:59:59") and end - start < timedelta(1)
        return (is_rounded or is_end_of_day) and start <= read(expected["value"], start) < end
    if info["type"] != "interval" or "end" not in expected:
        return False
    last = read(expected["end"], start)
    if "start" not in expected:  # "By Friday" starts now here.
        return start == now and end == last
    first = read(expected["start"], start)
    if VAGUE_TIMEX.search(expected["timex"]) or expected.get("Mod") in VAGUE_MODS:
        return start <= first + (last - first) / 2 <= end
    # "The last three weeks": whole units here, counted from now there.
    slack = timedelta(seconds=max(grain, Grain.DAY if expected["type"] == "daterange" else 0))
    touches_now = min(abs(first - now), abs(last - now)) <= timedelta(1)
    return touches_now and abs(first - start) <= slack and abs(last - end) <= slack


def is_expressible(expected):
    """Not a recurrence ("every Monday"), and not left without a value by the data set itself."""
    values = [expected[key] for key in ("value", "start", "end") if key in expected]
    return expected["type"] != "set" and values and "not resolved" not in values


def judge(result, entities, find, now):
    """Whether the phrase can be scored, is right as it stands, and is right once reconciled."""
    values = list(filter(is_expressible, (result.get("Resolution") or {}).get("values", [])))
    start, end = result["Start"], result["End"] + 1
    found = [entity for entity in entities if entity["start"] < end and entity["end"] > start]
    is_exact = any(is_same(v, entity["additional_info"]) for v in values for entity in found)
    # Duckling joins neighbours that the data set keeps apart, as in "next year at 6".
    if any(entity["start"] < start or entity["end"] > end for entity in found):
        found += find(result["Text"])
    pairs = [(value, entity["additional_info"]) for value in values for entity in found]
    is_right = any(is_same(*pair) or is_same_by_convention(*pair, now) for pair in pairs)
    return bool(values), is_exact, is_right


def score(path, locale, half, show_misses):
    counts = Counter()
    for case in cases(path, half):
        stamp = case.get("Context", {}).get("ReferenceDateTime", "2016-11-07T00:00:00")
        now = datetime.fromisoformat(stamp[:19])
        find = partial(
            find_values, locale=locale, now=now.replace(tzinfo=UTC), dimensions=["time", "duration"]
        )
        entities = find(case["Input"])
        if not case["Results"]:
            counts.update(empty=1, quiet=not entities)
        for result in case["Results"]:
            is_scored, is_exact, is_right = judge(result, entities, find, now)
            counts.update(all=1, scored=is_scored, exact=is_exact, right=is_right)
            if show_misses and is_scored and not is_right:
                wanted = result["Resolution"]["values"][-1]
                wanted = [wanted[key] for key in ("value", "start", "end") if key in wanted]
                ours = [(entity["text"], entity["value"]) for entity in entities]
                print(f"{now} | {result['Text']} | {wanted} | {ours}")
    return counts


def speed(path, locale):
    """Processor time with all dimensions: a sentence, and how a long message scales."""
    sentences = [case["Input"] for case in json.loads(path.read_bytes())]

    def seconds(text):
        started = process_time()
        find_values(text, locale=locale, now=datetime(2026, 3, 18, tzinfo=UTC))
        return process_time() - started

    typical = median(map(seconds, sentences))
    text = (" ".join(sentences) * 20)[:20_000]
    tenths = sum(seconds(text[start : start + 2000]) for start in range(0, 20_000, 2000))
    return (
        f"median sentence {typical * 1000:.2f} ms; "
        f"20,000 characters take {seconds(text) / tenths:.2f} times as long as in ten pieces"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=["dev", "held-out"], default="held-out")
    parser.add_argument("--show-misses", action="store_true")
    options = parser.parse_args()
    for language, locale in LOCALES.items():
        path = options.folder / language / "DateTimeModel.json"
        n = score(path, locale, options.half, options.show_misses)
        print(
            f"{language}: reconciled {n['right']}/{n['scored']} = {n['right'] / n['scored']:.1%}, "
            f"unfiltered {n['exact']}/{n['all']} = {n['exact'] / n['all']:.1%}, "
            f"nothing found in {n['quiet']}/{n['empty']} sentences without a time"
        )
        print(f"  {speed(path, locale)}")


if __name__ == "__main__":
    main()
