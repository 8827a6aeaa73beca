from contextlib import closing

import pytest

from sportello.core.errors import SportelloError
from sportello.runtime.accounts import Accounts
from sportello.runtime.rate_limit import RateLimited
from sportello.store.opening import open_database, read_store_settings


@pytest.fixture
async def accounts(tmp_path, monkeypatch):
    monkeypatch.setenv("SPORTELLO_SIGN_IN_RATE", "1")
    with closing(open_database(read_store_settings(tmp_path))) as database:
        accounts = Accounts(database)
        await accounts.add("ada", "right")
        yield accounts


async def guess(accounts, name, address):
    with pytest.raises(SportelloError, match="is wrong"):
        await accounts.sign_in(name, "guess", address)


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "2001:db8:0:2::1"),
        ("::ffff:192.0.2.1", "192.0.2.1", "::ffff:192.0.2.2"),
    ],
)
async def test_a_subscriber_counts_as_one_address(accounts, first, same, other):
    await guess(accounts, "ada", first)
    with pytest.raises(RateLimited):
        await accounts.sign_in("ada", "right", same)
    assert (await accounts.sign_in("ada", "right", other)).username == "ada"


@pytest.mark.parametrize("name", ["ada", "nobody"])
async def test_guesses_from_many_addresses_are_slowed_but_lock_no_owner_out(accounts, name):
    await accounts.sign_in("ada", "right", "198.51.100.7")
    for address in ("192.0.2.1", "192.0.2.2"):
        await guess(accounts, name, address)
    with pytest.raises(RateLimited, match="to one account"):
        await accounts.sign_in(name, "guess", "192.0.2.3")
    assert (await accounts.sign_in("ada", "right", "198.51.100.7")).username == "ada"
