"""The list of turns, its export, one turn in detail, and its conversation."""

import asyncio
import re
from collections.abc import AsyncIterator
from functools import partial
from typing import Literal, NamedTuple

import regex
from rapidfuzz.distance import Indel
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from sportello.monitor.export import BYTE_ORDER_MARK, csv_header, csv_lines, csv_row
from sportello.monitor.labels import translatable as _
from sportello.monitor.log.entries import LoggedTurn
from sportello.monitor.log.filters import FILTERS, Filters, offered_filters, read_filters
from sportello.monitor.log.listing import PAGE_SIZES, Paging, read_paging
from sportello.monitor.log.reader import Reader
from sportello.monitor.teaching.lessons import TESTS_FILE
from sportello.monitor.transcript import questions
from sportello.monitor.visit import PERIOD_PARAMETERS, Visit

EXPORTED_AT_ONCE = 500
MAX_ID = 2**63 - 1

_PIECE = regex.compile(r"\p{Han}|[^\W\p{Han}]+|\s+|.")


async def show_list(visit: Visit) -> Response:
    if "search" in visit.query:
        return _to_list(visit, dict(visit.query))
    span = visit.period.span
    filters, paging = await _asked(visit)

    def read(reader: Reader) -> dict[str, object]:
        page = reader.page(span, filters, paging)
        known = {name: reader.verdicts(name) for name in ("input_verdict", "output_verdict")}
        return {"page": page, "rows": reader.previews(page.ids), "known": known}

    return await visit.render(
        "interactions.html",
        **await visit.log.read(read, searches="search" in filters),
        filters=filters,
        paging=paging,
        offered=offered_filters(await visit.log.rows()),
        page_sizes=PAGE_SIZES,
    )


async def apply_filters(visit: Visit) -> Response:
    names = (*PERIOD_PARAMETERS, *FILTERS, "orderby", "order", "per_page")
    return _to_list(visit, {name: visit.field(name) for name in names if visit.field(name).strip()})


async def export(visit: Visit) -> Response:
    log, span = visit.log, visit.period.span
    filters, paging = await _asked(visit)
    if visit.notices:
        # A file cannot say that a filter was dropped; the list can.
        return visit.redirect("/interactions", visit.query_without())
    ids = await log.read(
        lambda reader: reader.all_ids(span, filters, paging), searches="search" in filters
    )
    header = csv_header(await log.rows())

    def as_csv(some: list[int], reader: Reader) -> str:
        entries = reader.entries(some, without=["record"])
        return csv_lines(csv_row(entry, header, visit.format.zone) for entry in entries)

    async def lines() -> AsyncIterator[str]:
        yield BYTE_ORDER_MARK + csv_lines([header])
        for start in range(0, len(ids), EXPORTED_AT_ONCE):
            yield await log.look_up(partial(as_csv, ids[start : start + EXPORTED_AT_ONCE]))

    name = f"interactions-{visit.period.start:%Y%m%d}-{visit.period.end:%Y%m%d}.csv"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(lines(), media_type="text/csv", headers=headers)


async def detail(visit: Visit) -> Response:
    row = await find_entry(visit, visit.request.path_params["id"])
    is_changed = row.llm_answer is not None and row.llm_answer != row.delivered
    changes = word_changes(row.llm_answer, row.delivered or "") if is_changed else None
    explained = row.turn if row.turn and row.turn.steps else None
    return await visit.render("detail.html", row=row, turn=explained, changes=changes)


async def conversation(visit: Visit) -> Response:
    chosen = await find_entry(visit, visit.request.path_params["id"])
    excerpt = await visit.log.look_up(lambda reader: reader.conversation(chosen))
    asked = await asyncio.to_thread(questions, excerpt.rows)
    if done := re.fullmatch(r"story-(\d+)-(\d+)", visit.query.get("done", "")):
        _report_test(visit, *done.groups())
    return await visit.render("conversation.html", chosen=chosen, excerpt=excerpt, questions=asked)


async def find_entry(visit: Visit, row_id: int) -> LoggedTurn:
    found = await visit.log.look_up(lambda reader: reader.entries([min(row_id, MAX_ID)]))
    if not found:
        raise HTTPException(404)
    return found[0]


def _report_test(visit: Visit, saved: str, asked: str) -> None:
    if saved != "0":
        notice = _("The test was saved in %(file)s, with personal data replaced.")
        visit.notify(visit.gettext(notice, file=TESTS_FILE))
    if saved != asked:
        notice = visit.gettext(
            "Messages saved: %(saved)s of %(asked)s. The others went wrong, or the assistant "
            "would now reply otherwise.",
            saved=saved,
            asked=asked,
        )
        visit.notify(notice, "warn")


def _to_list(visit: Visit, query: dict[str, str]) -> Response:
    """The text searched for may be personal, so it goes into the address only encrypted."""
    if search := query.pop("search", "").strip():
        query["q"] = visit.site.cipher.encrypt(search[: FILTERS["search"].max_length + 1])
    return visit.redirect("/interactions", query)


async def _asked(visit: Visit) -> tuple[Filters, Paging]:
    query, unreadable = dict(visit.query), []
    if token := query.get("q"):
        query["search"] = visit.site.cipher.decrypt(token) or ""
        unreadable = [] if query["search"] else ["search"]
    filters, bad_filters = read_filters(query, await visit.log.rows())
    paging, bad_paging = read_paging(query)
    if dropped := ", ".join(unreadable + bad_filters + bad_paging):
        visit.notify(visit.gettext("Not valid, and left out: %(names)s.", names=dropped), "warn")
    return filters, paging


class Change(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def word_changes(before: str, after: str) -> list[Change]:
    old, new = _PIECE.findall(before), _PIECE.findall(after)
    changes: list[Change] = []
    removed = added = ""
    edits = Indel.opcodes(old, new)
    for position, edit in enumerate(edits):
        gone = "".join(old[edit.src_start : edit.src_end])
        # Two rewritten phrases read better whole than interleaved around the spaces they share.
        is_shared_gap = gone.isspace() and 0 < position < len(edits) - 1
        if edit.tag == "equal" and not is_shared_gap:
            changes += Change("removed", removed), Change("added", added), Change("same", gone)
            removed = added = ""
        else:
            removed += gone
            added += "".join(new[edit.dest_start : edit.dest_end])
    changes += Change("removed", removed), Change("added", added)
    return [change for change in changes if change.text]
