import asyncio

import pytest

from sportello.store.schema import interactions
from tests.monitor.harness import parsed

STARTED = {
    "turn_id": "a1",
    "ts": "2025-03-01T11:00:00.123+01:00",
    "instance": "cat-1",
    "user_id": "anna",
    "question": "Is the VPN up?",
    "outcome": "incomplete",
}
FINISHED = STARTED | {"outcome": "generated", "duration_ms": 40, "delivered": "Yes."}


async def send(client, *turns, token=None):
    headers = {"Authorization": f"Bearer {token or client.token}"}
    return await client.http.post("/api/ingest", json={"turns": turns}, headers=headers)


async def test_a_turn_is_stored_once_however_often_and_in_whatever_order_it_comes(everywhere):
    for turn, stored in ((STARTED, 1), (FINISHED, 1), (STARTED, 0)):
        replies = await asyncio.gather(*(send(everywhere, turn) for _ in range(3)))
        assert sum(reply.json()["stored"] for reply in replies) == stored
    [row] = await everywhere.database.rows(interactions.select())
    assert (str(row.ts), row.outcome) == ("2025-03-01 10:00:00.123000", "generated")
    assert (row.instance, row.duration_ms, row.delivered) == ("cat-1", 40, "Yes.")


async def test_the_key_opens_only_the_ingest_route_until_it_is_replaced(admin):
    assert (await admin.http.post("/api/ingest", json={"turns": [STARTED]})).status_code == 401
    key = parsed(await admin.post("/settings/ingest-key")).select_one("#ingest-key").text
    assert key not in (await admin.http.get("/settings")).text
    assert (await send(admin, STARTED, token=key)).status_code == 200
    summary = await admin.http.get("/api/summary", headers={"Authorization": f"Bearer {key}"})
    assert summary.status_code == 401
    reloaded = parsed(await admin.post("/settings/ingest-key"))
    assert "still holds" in reloaded.text
    assert not reloaded.select("#ingest-key")
    await admin.post(
        "/settings/ingest-key", replaces=reloaded.select_one("[name=replaces]")["value"]
    )
    assert (await send(admin, STARTED, token=key)).status_code == 401


@pytest.mark.parametrize(
    "fault", [{"outcome": "odd"}, {"ts": "2025-03-01T11:00"}, {"duration_ms": -1}, {"answer": "x"}]
)
async def test_a_wrong_field_is_named_and_nothing_is_stored(admin, fault):
    response = await send(admin, FINISHED, FINISHED | fault)
    assert response.status_code == 422
    assert response.json()["detail"].startswith(f"turns.1.{next(iter(fault))}: ")
    assert not await admin.database.rows(interactions.select())
