import asyncio

from sportello.core.events import BotUttered
from sportello.core.turn import Step
from sportello.store.accounts import AccountTable
from sportello.store.handovers import Handovers
from sportello.store.leases import Lease
from sportello.store.queues import Inbox, Outbox
from sportello.store.values import Values
from tests.support.stored_turns import say


def texts(items):
    return [item.payload["reply"]["text"] for item in items]


async def test_pushed_replies_leave_in_order_for_each_conversation(store):
    outbox, pushed = Outbox(store.database), {"push": True, "channel": "slack"}
    await say(store, "anna", "1", BotUttered("more"), metadata={"thread": "T"}, **pushed)
    await say(store, "bruno", "2", **pushed)
    await say(store, "carla", "not pushed", channel="slack")
    assert await outbox.claim(["telegram"]) == []
    assert await outbox.claim(["slack"], conversations=["carla"]) == []
    assert [await outbox.is_waiting("slack", name) for name in ("anna", "carla")] == [True, False]

    anna, bruno = await outbox.claim(["slack"])
    assert (texts([anna, bruno]), anna.payload["metadata"]) == (
        ["echo 1", "echo 2"],
        {"thread": "T"},
    )
    assert await outbox.claim(["slack"]) == []
    await outbox.done(anna)
    await outbox.retry(bruno, -1)
    items = await outbox.claim(["slack"])
    assert (texts(items), [item.attempts for item in items]) == (["more", "echo 2"], [1, 2])


async def test_an_item_goes_to_one_worker_until_its_claim_ends(open_store):
    boxes = [Outbox(open_store().database) for _ in range(2)]
    await boxes[0].add("hook", "anna", {})
    [abandoned] = await boxes[0].claim(["hook"], seconds=-1)
    claims = await asyncio.gather(*(box.claim(["hook"]) for box in boxes * 3))
    assert sum(map(len, claims)) == 1
    await boxes[0].retry(abandoned, -1)
    assert await boxes[1].claim(["hook"]) == []


async def test_the_inbox_drops_a_redelivery_even_after_it_was_handled(database):
    inbox = Inbox(database)
    added = await asyncio.gather(*(inbox.add("slack", "anna", "E1", {"a": 1}) for _ in range(4)))
    [item] = await inbox.claim(["slack"])
    assert (sum(added), item.payload) == (1, {"a": 1})
    await inbox.done(item)
    assert not await inbox.add("slack", "anna", "E1", {})
    assert await inbox.add("telegram", "anna", "E1", {})


async def test_one_operator_gets_a_handover(store):
    handovers = Handovers(store.database)
    for _ in range(2):
        await say(store, "anna", steps=[Step("repair", "handoff", {"reason": "asked"})])
    [waiting] = await handovers.open()
    assert (waiting.conversation_id, waiting.state, waiting.reason) == ("anna", "waiting", "asked")

    won = await asyncio.gather(*(handovers.claim(waiting.id, name) for name in "abcd"))
    winner = (await handovers.current("anna")).operator
    assert won == [name == winner for name in "abcd"]
    assert not await handovers.release(waiting.id, "stranger")
    assert await handovers.release(waiting.id, winner)

    await say(store, "anna", steps=[Step("repair", "handoff_ended")])
    assert (await handovers.open(), (await handovers.get(waiting.id)).state) == ([], "closed")
    assert not await handovers.claim(waiting.id, "a")


async def test_workers_agree_on_a_generated_value_and_one_takes_it(database):
    values = Values(database)
    assert len(set(await asyncio.gather(*(values.get_or_create("k", n) for n in range(4))))) == 1
    await values.set("k", {"a": "\x00"})
    taken = await asyncio.gather(*(values.pop("k") for _ in range(4)))
    assert [each for each in taken if each] == [{"a": "\x00"}]


async def test_a_lease_has_one_holder_until_released_or_expired(database):
    first, second = Lease(database, "poll", 600), Lease(database, "poll", -1)
    assert [await each.take() for each in (first, second, first)] == [True, False, True]
    await first.release()
    assert [await each.take() for each in (second, first, second)] == [True, True, False]


async def test_accounts(database):
    accounts = AccountTable(database)
    assert [await accounts.add(name, "h", "user") for name in ("a", "a", "A")] == [
        True,
        False,
        True,
    ]
    assert await accounts.set_hash("a", "new") and await accounts.remove("A")
    assert not await accounts.remove("A") and await accounts.get("A") is None
    assert await accounts.all() == [("a", "new", "user")]
