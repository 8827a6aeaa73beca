"""`sportello init`."""

import contextlib
import json
import shutil
import sys
from enum import StrEnum
from importlib.metadata import distribution
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from sportello.cli.codes import FILES_IN_THE_WAY
from sportello.cli.rasa_arguments import RasaCommand
from sportello.cli.shell import chat, open_assistant
from sportello.cli.terminal import command_app, inform, progress, reporting
from sportello.core.errors import Place
from sportello.runtime.training import ensure_model
from sportello.version import __version__

app = command_app()

TEMPLATES = Path(__file__).parent.parent / "templates"
_IGNORED = ".sportello/\nmodels/\nresults/\n*.db\n__pycache__/\n"


class Template(StrEnum):
    MINIMAL = "minimal"
    BANK = "bank"
    HELPDESK = "helpdesk"
    HELPDESK_IT = "helpdesk-it"
    KNOWLEDGE = "knowledge"


@app.command(cls=RasaCommand)
def init(
    template: Annotated[Template, typer.Option(help="What to start from.")] = Template.MINIMAL,
    no_prompt: Annotated[bool, typer.Option("--no-prompt", help="Ask nothing.")] = False,
    folder: Annotated[Path, typer.Option("--init-dir", help="Where to put it.")] = Path(),
) -> None:
    """Start a new project in this folder, and train it."""
    copy_template(template, folder)
    add_ci_workflow(folder)
    inform(f"Created the {template} project in {folder.resolve()}.")
    with contextlib.chdir(folder):
        with reporting() as problems:
            ensure_model(Path(), problems, progress=progress)
        inform("Next: `sportello shell` to chat, `sportello test`, or `sportello run` to serve it.")
        if not no_prompt and sys.stdin.isatty() and typer.confirm("Chat now?", True, err=True):
            chat(open_assistant(None, None))


def copy_template(template: Template, folder: Path) -> None:
    source = TEMPLATES / template
    files = sorted(
        path.relative_to(source)
        for path in source.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    )
    if taken := [name for name in files if (folder / name).exists()]:
        fix = "Use an empty folder, or name one with --init-dir."
        raise FILES_IN_THE_WAY.error(
            "This file exists already.", Place(str(folder / taken[0])), fix
        )
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, folder / name)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text(_IGNORED, encoding="utf-8")


def add_ci_workflow(folder: Path) -> None:
    workflow, requirements = folder / ".github/workflows/sportello.yml", folder / "requirements.txt"
    if workflow.exists():
        return
    workflow.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(TEMPLATES / "workflow.yml", workflow)
    line = requirement(distribution("sportello").read_text("direct_url.json"))
    if requirements.exists():
        inform(f'note: CI installs requirements.txt, so it needs the line "{line}".')
        return
    requirements.write_text(f"{line}\n", encoding="utf-8")
    if "@ file:" in line:
        inform("note: For CI, replace the folder in requirements.txt with a URL that it can reach.")


def requirement(origin: str | None) -> str:
    """Installs this Sportello again, given pip's record of where it came from (PEP 610)."""
    if origin is None:
        return f"sportello=={__version__}"
    record = json.loads(origin)
    url = urlsplit(record["url"])
    if url.scheme in ("http", "https"):  # The file is committed, so it must hold no password.
        url = url._replace(netloc=url.netloc.rpartition("@")[2], query="")
    if vcs := record.get("vcs_info"):
        return f"sportello @ {vcs['vcs']}+{url.geturl()}@{vcs['commit_id']}"
    return f"sportello @ {url.geturl()}"
