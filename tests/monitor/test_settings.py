from tests.monitor import log_rows
from tests.monitor.harness import EVERYTHING, monitoring, open_store, parsed, words
from tests.support.databases import running_server

SECRET = "s3cret-of-the-log"


async def test_settings_reach_the_pages_the_store_and_other_workers(admin):
    async with monitoring(admin.store) as other_worker:
        await other_worker.page("/")
        form = {"time_zone": "Europe/Rome", "default_period": "week", "retention_days": "30"}
        await admin.post("/settings", **form, log_tool_input="on")
        summary = await other_worker.summary()
    assert (summary["period"], summary["to"][-6:] in ("+01:00", "+02:00")) == ("week", True)
    log = admin.store.log.settings
    assert (log.retention_days, log.log_tool_input, log.log_tool_output) == (30, True, False)


async def test_a_wrong_value_is_marked_and_nothing_is_saved(admin):
    wrong = {"time_zone": "../Mars", "retention_days": "-1", "log_url": f"oracle://a:{SECRET}@b/c"}
    response = await admin.post("/settings", default_period="week", **wrong)
    assert response.status_code == 422
    assert {field["name"] for field in parsed(response).select("[aria-invalid]")} == wrong.keys()
    assert SECRET not in response.text
    assert (await admin.summary())["period"] == "today"


async def test_a_variable_wins_and_is_shown_as_locked(admin, monkeypatch):
    monkeypatch.setenv("SPORTELLO_MONITOR_DEFAULT_PERIOD", "year")
    monkeypatch.setenv("SPORTELLO_RETENTION_DAYS", "7")
    async with open_store(str(admin.database.url)) as store, monitoring(store) as client:
        page = parsed(await client.post("/settings", default_period="week", retention_days="90"))
        assert (await client.summary())["period"] == "year"
        assert store.log.settings.retention_days == 7
    assert {field["name"] for field in page.select("[disabled]")} == {
        "default_period",
        "retention_days",
    }
    assert "Locked by SPORTELLO_RETENTION_DAYS" in words(page)


async def test_another_log_is_tested_saved_and_its_password_kept_secret(admin, tmp_path):
    server = running_server("mariadb")
    url = server.new_database()
    name = url.rpartition("/")[2]
    async with open_store(url) as other:
        log_rows.insert(other.database, log_rows.generate(0))
    server.execute(
        f"GRANT SELECT ON {name}.ril_interactions TO {name}@'%' IDENTIFIED BY '{SECRET}'"
    )
    address = server.url(name, name)

    async def tested(**form):
        return words(
            parsed(await admin.post("/settings", do="test", **form)).select_one("[role=status]")
        )

    assert "Access denied" in await tested(log_url=address, log_password="wrong")
    assert "missing" in await tested(log_url=address, log_password=SECRET, log_table="other")
    assert "works" in await tested(log_url=address, log_password=SECRET)
    assert (await admin.summary(EVERYTHING))["total"] == 0

    saved = await admin.post("/settings", log_url=server.url(name, f"{name}:{SECRET}"))
    shown = parsed(saved).select_one("#log_url")["value"]
    await admin.post("/settings", log_url=shown)
    assert (await admin.summary(EVERYTHING))["total"] == 12
    assert SECRET not in saved.text
    assert not any(SECRET.encode() in file.read_bytes() for file in tmp_path.glob("sportello.db*"))
    assert "using password: NO" in await tested(log_url=server.url("elsewhere", name))

    (tmp_path / ".sportello" / "monitor.key").unlink()
    async with monitoring(admin.store) as restarted:
        assert "S861" in (await restarted.http.get("/")).text
        await restarted.post("/settings", log_url="")
        assert (await restarted.summary(EVERYTHING))["total"] == 0


async def test_a_log_that_cannot_be_opened_is_not_saved(admin, tmp_path):
    await admin.page("/", lang="it")
    for address, fault in (
        (f"sqlite:///{tmp_path}/none.db", "Impossibile aprire il database."),
        ("oracle://a/b", "Scrivi l'indirizzo come"),
    ):
        response = await admin.post("/settings", log_url=address)
        assert response.status_code == 422
        assert fault in words(parsed(response).select_one("#log_url-help"))
    await admin.page("/")


async def test_a_shorter_retention_says_what_it_deletes_and_waits_for_a_yes(admin):
    log_rows.insert(admin.database, log_rows.generate(0))
    page = parsed(await admin.post("/settings", retention_days="30"))
    assert "deletes 12 turns for good" in words(page)
    await admin.post("/settings", retention_days="7", delete_before="30")
    assert admin.store.log.settings.retention_days == 0
    await admin.post("/settings", retention_days="30", delete_before="30")
    assert admin.store.log.settings.retention_days == 30
