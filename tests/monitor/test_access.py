import httpx
import pytest

from sportello.monitor.pages.routes import PAGES
from sportello.monitor.sessions import Sessions
from sportello.monitor.visit import SESSION_COOKIE
from sportello.runtime.accounts import Account
from sportello.store.schema import named_values
from tests.monitor.harness import monitoring, parsed

PASSWORD = "correct horse battery"
GUARDED = [
    (method, path.replace("{id:int}", "1"), roles) for method, path, _, roles in PAGES if roles
]


async def test_nothing_opens_without_signing_in(admin):
    for cookie in (None, "forged"):
        admin.http.cookies = httpx.Cookies({SESSION_COOKIE: cookie} if cookie else {})
        for method, path, _ in [*GUARDED, ("GET", "/unknown", ())]:
            response = await admin.http.request(method, path, follow_redirects=False)
            assert response.headers["location"].startswith("/monitor/sign-in"), path


async def test_every_form_needs_the_token_of_its_own_session(admin):
    others = parsed(await admin.http.get("/settings")).select_one("[name=csrf]")["value"]
    await admin.become("bea", "admin")
    for method, path, _ in [*GUARDED, ("POST", "/sign-in", ())]:
        for form in ({}, {"csrf": others}, {"csrf": "è"}) if method == "POST" else ():
            assert (await admin.http.post(path, data=form)).status_code == 403, path


async def test_an_operator_may_open_nothing_but_the_inbox(admin):
    await admin.become("otto", "operator")
    for method, path, _ in GUARDED:
        if not path.startswith(("/inbox", "/sign-out")):
            response = await (admin.http.get(path) if method == "GET" else admin.post(path))
            assert response.status_code == 403, path


async def test_the_summary_takes_only_an_administrators_bearer_token(admin):
    assert (await admin.http.get("/api/summary")).status_code == 401
    assert (await admin.summary())["total"] == 0
    await admin.become("otto", "operator")
    for token, status in ((admin.token, 403), ("forged", 401)):
        headers = {"Authorization": f"Bearer {token}"}
        assert (await admin.http.get("/api/summary", headers=headers)).status_code == status


async def test_signing_in_and_out(admin):
    await admin.accounts.add("bea", PASSWORD, "admin")
    async with monitoring(admin.store, scheme="https") as client:
        client.http.cookies.clear()
        wrong = await client.post("/sign-in", username="bea", password="guess")
        assert (wrong.status_code, SESSION_COOKIE in client.http.cookies) == (401, False)

        wanted = parsed(await client.http.get("/trend?period=week")).select_one("[name=next]")
        right = await client.post(
            "/sign-in", username="bea", password=PASSWORD, next=wanted["value"]
        )
        assert right.url.raw_path == b"/monitor/trend?period=week"
        cookie = right.history[0].headers["set-cookie"]
        assert all(
            part in cookie for part in ("HttpOnly", "Secure", "SameSite=lax", "Path=/monitor")
        )
        assert "default-src 'none'" in right.headers["content-security-policy"]
        assert right.headers["cache-control"] == "no-store"

        copied = {"Cookie": f"{SESSION_COOKIE}={client.http.cookies[SESSION_COOKIE]}"}
        await client.post("/sign-out")
        assert (await client.http.get("/", headers=copied)).url.path == "/monitor/sign-in"

        for elsewhere in ("//other.example", "/../chat", "https://other.example"):
            entered = await client.post(
                "/sign-in", username="bea", password=PASSWORD, next=elsewhere
            )
            assert entered.history[0].headers["location"] == "/monitor/"


async def test_only_expired_sessions_are_swept_and_a_removed_account_loses_its_own(everywhere):
    sessions = Sessions(everywhere.database, everywhere.accounts)
    await sessions.open(Account("ada", "admin"), minutes=-1)
    cookie = await sessions.open(Account("ada", "admin"), minutes=5)
    names = [row.name for row in await everywhere.database.rows(named_values.select())]
    assert sum("session" in name for name in names) == len(names) - 1 == 2  # and the signing key
    assert await sessions.account(cookie) == Account("ada", "admin")
    await everywhere.accounts.remove("ada")
    assert await sessions.account(cookie) is None


async def test_guessing_is_limited(admin, monkeypatch):
    monkeypatch.setenv("SPORTELLO_SIGN_IN_RATE", "1")
    async with monitoring(admin.store) as client:
        tries = [await client.post("/sign-in", username="x", password="y") for _ in range(2)]
    assert [each.status_code for each in tries] == [401, 429]


@pytest.mark.parametrize(("role", "path"), [("admin", "/monitor/"), ("user", "/monitor/sign-in")])
async def test_a_link_signs_in_once_and_only_staff(admin, role, path):
    await admin.become("bea", role)
    link = {"token": await admin.accounts.issue_link("bea")}
    admin.http.cookies.clear()
    assert (await admin.http.get("/sign-in", params=link)).url.path == path
    assert (await admin.http.get("/sign-in", params=link)).status_code == 401
