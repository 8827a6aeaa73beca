"""Against what a real Duckling answered through Rasa."""

import json
from datetime import datetime

from sportello.nlu.settings import ValueSettings
from sportello.nlu.value_extractor import ValueExtractor
from tests.support.needs import SHARED, needs_shared

DUCKLINGS_MISTAKES = {
    "alle otto e mezza",  # It drops the half hour.
    "1.500",  # Also the year 1500.
    "duemila",  # Nothing.
    "un tavolo per quattro domani sera",  # The number 1, and 4 in the morning.
    "下周五",  # This week's Friday.
    "过去三周",  # A bare duration.
    "三天后",  # All of the next three days.
    "20美元",  # A bare number.
}


def mended(value):
    """The recording holds UTF-8 that was read as Latin-1."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode("latin-1", "replace").decode())


@needs_shared
async def test_entities_equal_ducklings_except_for_its_mistakes():
    recording = json.loads((SHARED / "rasa-traces/wire/duckling.json").read_bytes())
    now = datetime.fromisoformat(recording["reference_time"])
    different = set()
    for case in recording["cases"]:
        settings = ValueSettings(
            dimensions=recording["dimensions"],
            locale=case["locale"],
            timezone=recording["timezone"],
        )
        if await ValueExtractor(settings, "en").extract(case["text"], now) != mended(
            case["entities"]
        ):
            different.add(case["text"])
    assert different == DUCKLINGS_MISTAKES
