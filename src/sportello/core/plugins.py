"""Finds a component by its registered name or its class path, and checks for extras."""

import re
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from sportello.core.codes import BAD_CLASS_PATH, MISSING_EXTRA
from sportello.core.errors import Place, did_you_mean


def find_component(
    name: str, group: str, built_in: Mapping[str, str], place: Place | None = None
) -> Any:
    """The class that `name` stands for: a built-in one, an entry point, or a class path.

    `built_in` maps names to class paths, so ours are imported the way a user's own are.
    Entry points are looked up in the group `sportello.<group>`.
    """
    path = built_in.get(name) or (name if "." in name else _entry_point(name, group))
    if path is None:
        fix = did_you_mean(name, built_in, "Give its class path, such as my_module.MyClass.")
        raise BAD_CLASS_PATH.error(f'"{name}" is not among the {group}.', place, fix)
    try:
        # Without the colon, a fault inside the module would show as a missing attribute.
        return resolve_name(path if ":" in path else ":".join(path.rsplit(".", 1)))
    except Exception as error:  # Importing runs the owner's code, which can raise anything.
        message = f'"{path}" cannot be imported: {type(error).__name__}: {error}.'
        if isinstance(error, ModuleNotFoundError) and error.name == "rasa":
            message = f'"{path}" cannot be imported: it is built on Rasa\'s own classes.'
        raise BAD_CLASS_PATH.error(message, place) from error


def make_importable(folder: Path) -> None:
    """Class paths in a project's config start at its folder."""
    if (entry := str(folder.resolve())) not in sys.path:
        sys.path.append(entry)


def require_extra(extra: str, module: str, purpose: str, place: Place | None = None) -> None:
    if find_spec(module) is None:
        message = f"{purpose} needs the extra sportello[{extra}]."
        raise MISSING_EXTRA.error(message, place, _install_command(extra))


def _install_command(extra: str) -> str:
    """Names the extra's own packages: it needs no checkout, and asks no index for "sportello"."""
    from importlib.metadata import requires

    lines = (each.partition(";") for each in requires("sportello") or ())
    wanted = [
        f'"{name.strip()}"' for name, _, marker in lines if re.search(rf"\b{extra}\b", marker)
    ]
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"Run: {python} -m pip install {' '.join(wanted)}"


def _entry_point(name: str, group: str) -> str | None:
    from importlib.metadata import entry_points  # Slow to import, and rarely needed.

    return next((each.value for each in entry_points(group=f"sportello.{group}", name=name)), None)
