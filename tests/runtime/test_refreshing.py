import os

import pytest

from sportello.core.errors import SportelloError
from sportello.runtime.model import Model
from sportello.runtime.model_file import models_in, newest_model
from sportello.runtime.refreshing import refresh
from sportello.runtime.rollout import Rollout
from sportello.runtime.training import train
from sportello.server.models import starting_model
from sportello.store.opening import open_database
from sportello.store.settings import StoreSettings
from sportello.text.encoder import Encoder
from tests.support.folders import write_files

PAGES = {
    "documents/parking.md": "# Parking\nIt costs 10 euro a day.",
    "documents/hours.md": "# Hours\nWe open at eight.",
}
NEW_PRICE = {"documents/parking.md": "# Parking\nIt costs 20 euro a day."}


def trained(folder, name, files=PAGES, config="encoder: none"):
    write_files(folder, files | {"config.yml": config})
    path = train(folder).save(folder / "models" / f"{name}.sportello")
    os.utime(path, (date := 1000 * len(models_in(path.parent)), date))
    return path


def texts(path):
    return [passage.text for passage in Model.load(path).index.passages]


@pytest.fixture
def database(tmp_path):
    opened = open_database(StoreSettings(database=f"sqlite:///{tmp_path}/a.db"))
    yield opened
    opened.close()


def test_only_what_changed_is_encoded_even_without_the_cache(tmp_path, monkeypatch):
    path = trained(tmp_path, "one", config="answers: {threshold: 0.42, reranker: none}")
    write_files(tmp_path, NEW_PRICE)
    expected = train(tmp_path).index.vectors
    encoded, encode = [], Encoder.encode

    def counting(self, texts, **options):
        encoded.extend(texts)
        return encode(self, texts, **options)

    monkeypatch.setattr(Encoder, "encode", counting)
    refreshed = refresh(write_files(tmp_path, {"config.yml": "language: it"}), path)
    index = Model.load(refreshed.path).index
    assert (refreshed.added, refreshed.changed, refreshed.removed) == ([], ["parking.md"], [])
    assert any("20 euro" in each for each in encoded) and not any(
        "eight" in each for each in encoded
    )
    assert (index.vectors.texts == expected.texts).all()
    assert (index.language, index.thresholds.answer) == ("en", 0.42)


def test_nothing_is_written_when_nothing_changed_or_nothing_is_left(tmp_path):
    path = trained(tmp_path, "one")
    assert refresh(tmp_path, path).path == path
    with pytest.raises(SportelloError, match="no document here"):
        refresh(write_files(tmp_path, dict.fromkeys(PAGES, "")), path)
    assert models_in(path.parent) == [path]


def test_an_older_model_takes_the_documents_that_are_served_not_the_folders(tmp_path):
    old, new = trained(tmp_path, "old"), trained(tmp_path, "new", NEW_PRICE)
    write_files(tmp_path, {"documents/draft.md": "Not checked yet."})
    assert texts(refresh(tmp_path, old, new).path) == texts(new) != texts(old)


def test_a_model_without_documents_says_so(tmp_path):
    path = trained(tmp_path, "old", {"domain.yml": "intents: [greet]"})
    with pytest.raises(SportelloError, match="no documents to change"):
        refresh(write_files(tmp_path, PAGES), path)


async def test_a_refresh_lasts_replaces_the_last_one_and_hides_no_newer_model(tmp_path, database):
    rollout, path = Rollout(tmp_path, database), trained(tmp_path, "one")
    served = path
    for price in (20, 30):
        write_files(tmp_path, {"documents/parking.md": f"It costs {price} euro."})
        await rollout.publish_refresh(served := refresh(tmp_path, served).path)
    assert models_in(path.parent) == [path, served]
    assert await starting_model(tmp_path, database, path, is_named=True) == served
    later = trained(tmp_path, "later")
    await rollout.publish_refresh(refresh(write_files(tmp_path, NEW_PRICE), served).path)
    assert await starting_model(tmp_path, database, newest_model(path.parent), False) == later


async def test_a_rollback_holds_until_another_model_is_trained(tmp_path, database):
    good, bad = trained(tmp_path, "good"), trained(tmp_path, "bad", NEW_PRICE)
    await Rollout(tmp_path, database).publish(good, for_good=True, keeps_documents=False)
    assert await starting_model(tmp_path, database, bad, is_named=False) == good
    assert await starting_model(tmp_path, database, bad, is_named=True) == bad
    good.unlink()
    with pytest.raises(SportelloError, match="not on this machine"):
        await starting_model(tmp_path, database, bad, is_named=False)
    mended = trained(tmp_path, "bad")
    assert await starting_model(tmp_path, database, mended, is_named=False) == mended


async def test_a_slow_refresh_does_not_undo_a_change_of_model(tmp_path, database):
    rollout = Rollout(tmp_path, database)
    before = await rollout.published()
    await rollout.publish(
        tmp_path / "models/other.sportello", for_good=False, keeps_documents=False
    )
    with pytest.raises(SportelloError, match="was changed while"):
        await rollout.require_no_change(since=before)
