"""Generated rows of the log, and every figure worked out from them in plain Python."""

import random
import statistics
from collections import Counter
from datetime import datetime, timedelta

from sportello.store.schema import interactions

# Europe/Rome went from 02:00 to 03:00 on 30 March 2025.
START = datetime(2025, 3, 20)
DAYS = 20

# Texts with the same first item are equal under the log's collation.
ANSWERS = [
    ("cafe", "Il caffè è pronto"),
    ("cafe", "IL CAFFE E PRONTO  "),
    ("indented", " Il caffè è pronto"),
    ("greek", "Καλημέρα"),
    ("greek", "καλημερα"),
    ("reset", "Reset your password at 100% speed"),
    ("chinese", "请重置密码"),
    (None, None),
]
MEANING = {text: meaning for meaning, text in ANSWERS}
QUESTIONS = ["Where is the VPN?", "snake_case [x] *", "Perché no?", "我忘了密码", 'say "hi"', None]
TOOLS = [None, None, "", " ", "status", "status,status", "map, status", "status_page,map"]


def generate(count=600, seed=1):
    chance = random.Random(seed)
    pick = chance.choice
    moments = [
        START + timedelta(milliseconds=chance.randrange(DAYS * 86_400_000)) for _ in range(count)
    ]
    # Both sides of local midnights and of the change of time, and a tie.
    for edge in ("2025-03-29 23:00", "2025-03-30 01:00", "2025-03-30 22:00", "2025-03-25 00:00"):
        moment = datetime.fromisoformat(edge)
        moments += [moment - timedelta(milliseconds=1), moment, moment]
    return [
        {
            "id": number,
            "ts": ts,
            "duration_ms": pick([None, 0, 7, chance.randrange(9000), chance.randrange(9000)]),
            "instance": pick(["alpha", "Beta", "gamma"]),
            "user_id": pick(["anna", "Bruno", "carla"]),
            "turn_id": f"{number:032x}",
            "outcome": pick(["generated", "generated", "fast_reply", "incomplete"]),
            "question": pick(QUESTIONS),
            "llm_answer": pick(ANSWERS)[1],
            "delivered": pick(ANSWERS)[1],
            "guard_present": pick([True, True, False]),
            "input_verdict": pick([None, None, None, "personal_data", "prompt_injection"]),
            "output_verdict": pick([None, None, None, "output_personal_data"]),
            "other_plugin_reply": pick([None, True, False]),
            "recall_count": pick([None, 0, 3]),
            "recall_top_score": pick([None, 0.5]),
            "tools_used": pick(TOOLS),
            "tool_input": None,
            "tool_output": None,
            "recall_sources": None,
        }
        for number, ts in enumerate(moments, 1000)
        # Two days stay empty.
        if ts.day not in (22, 23)
    ]


def insert(database, rows, table=interactions):
    with database.writing() as connection:
        connection.execute(table.insert(), rows)


def tools_of(row):
    return {name.strip() for name in (row["tools_used"] or "").split(",")} - {""}


PREDICATES = {
    "generated": lambda r: r["outcome"] == "generated",
    "fast_reply": lambda r: r["outcome"] == "fast_reply",
    "incomplete": lambda r: r["outcome"] == "incomplete",
    "input_blocks": lambda r: r["input_verdict"] is not None,
    "output_blocks": lambda r: r["output_verdict"] is not None,
    "no_guardrails": lambda r: not r["guard_present"],
    "zero_recall": lambda r: r["outcome"] == "generated" and r["recall_count"] == 0,
    "tools": tools_of,
    "answers_differ": lambda r: (
        r["outcome"] == "generated"
        and r["output_verdict"] is None
        and MEANING[r["llm_answer"]] != MEANING[r["delivered"]]
    ),
    "tools_incomplete": lambda r: tools_of(r) and r["outcome"] == "incomplete",
    "tools_no_guardrails": lambda r: tools_of(r) and not r["guard_present"],
    "tools_output_blocked": lambda r: tools_of(r) and r["output_verdict"] is not None,
}


def figures(rows):
    """What the summary route should say."""
    durations = sorted(
        row["duration_ms"]
        for row in rows
        if row["outcome"] != "incomplete" and row["duration_ms"] is not None
    )
    covering = (d for rank, d in enumerate(durations, 1) if rank * 100 >= len(durations) * 95)
    return {
        "total": len(rows),
        "completed": len(durations),
        "mean_ms": statistics.mean(durations) if durations else None,
        "median_ms": statistics.median(durations) if durations else None,
        "p95_ms": next(covering, None),
        **{key: sum(bool(holds(row)) for row in rows) for key, holds in PREDICATES.items()},
    }


def ranking(names):
    return sorted(Counter(filter(None, names)).items(), key=lambda each: (-each[1], each[0]))
