"""Chromium through Playwright's async API, since the sync one clashes with pytest-asyncio.

A folder's conftest.py imports the `browser` and `page` fixtures from here.
"""

import shutil
from pathlib import Path

import pytest

from tests.support.needs import unavailable

CLIENTS = Path(__file__).resolve().parents[1] / "clients"

PHONE = {"viewport": {"width": 375, "height": 700}, "is_mobile": True, "has_touch": True}
"""Arguments of `browser.new_page`."""


def npm_file(path):
    """A file of a package that `npm ci` installs in tests/clients."""
    file = CLIENTS / "node_modules" / path
    if not file.exists():
        unavailable(f"{path} (npm ci, in tests/clients)")
    return file


def find_chromium():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    return chromium or unavailable("Chromium")


@pytest.fixture
async def browser():
    from playwright.async_api import async_playwright, expect

    chromium = find_chromium()
    expect.set_options(timeout=20_000)
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=chromium)
        yield launched
        await launched.close()


@pytest.fixture
async def page(browser):
    """A page in a fresh profile. An uncaught error in its scripts fails the test."""
    errors = []
    opened = await browser.new_page()
    opened.on("pageerror", lambda error: errors.append(error))
    yield opened
    assert not errors


async def serious_violations(page):
    """What axe-core rates serious or critical, as `rule: selector` lines."""
    await page.evaluate(npm_file("axe-core/axe.min.js").read_text(encoding="utf-8") + ";0")
    # Describing the nodes that pass would take half of the time.
    options = "{preload: false, iframes: false, resultTypes: ['violations']}"
    violations = await page.evaluate(f"axe.run({options}).then((found) => found.violations)")
    return [
        f"{violation['id']}: {node['target']}"
        for violation in violations
        if violation["impact"] in {"serious", "critical"}
        for node in violation["nodes"]
    ]
