"""Imports a project's Python files, and says where in them something went wrong."""

import builtins
import importlib
import pkgutil
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, ClassVar

from sportello.actions.codes import IMPORT_FAILED
from sportello.core.errors import Place, Problem, SportelloError
from sportello.core.plugins import require_extra


class ProjectModules:
    """The modules in one project's folder.

    They keep their plain names, which their own imports, loggers and pickles rely on. Since
    every project has an `actions`, only one project at a time has its own in `sys.modules`.
    Once a second is open, each import of such a name first puts the importer's project there.
    """

    _active: ClassVar["ProjectModules | None"] = None
    _open: ClassVar[tuple["ProjectModules", ...]] = ()
    _switching: ClassVar[threading.RLock] = threading.RLock()

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.failures: list[Problem] = []
        self._top_names = {
            path.stem for path in self.folder.iterdir() if path.is_dir() or path.suffix == ".py"
        }
        self._parked: dict[str, ModuleType] = {}
        with self._switching:
            self._top_names -= {name for name in self._top_names if self._is_foreign(name)}
            if ProjectModules._open:
                _route_imports()
            ProjectModules._open += (self,)

    def owns(self, module_name: str) -> bool:
        return module_name.partition(".")[0] in self._top_names

    @contextmanager
    def active(self) -> Iterator[None]:
        """Inside, `sys.modules` has this project's. Afterwards too, until another needs it."""
        with self._switching:
            if ProjectModules._active is not self:
                if ProjectModules._active:
                    ProjectModules._active._park()
                sys.modules.update(self._parked)
                sys.path.insert(0, str(self.folder))
                importlib.invalidate_caches()
                ProjectModules._active = self
            yield

    def close(self) -> None:
        with self._switching:
            ProjectModules._open = tuple(each for each in self._open if each is not self)
            if ProjectModules._active is self:
                self._park()

    @classmethod
    def import_for_caller(cls, name: str, do_import: Callable[[], ModuleType]) -> ModuleType:
        if not any(each.owns(name) for each in cls._open):
            return do_import()
        with cls._switching:
            frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
            owners = (each for frame in frames for each in cls._open if each._runs_in(frame))
            with owner.active() if (owner := next(owners, None)) else nullcontext():
                return do_import()

    def claim(self, package: str) -> None:
        """Without `__init__.py`, a folder would lose to any module of its name on `sys.path`."""
        name = package.partition(".")[0]
        folder = self.folder / name
        is_regular = (folder / "__init__.py").exists() or folder.with_suffix(".py").exists()
        if name not in sys.modules and not is_regular and any(folder.rglob("*.py")):
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [str(folder)]
            sys.modules[name] = module_from_spec(spec)

    def sources(self, package: str) -> list[Path]:
        """The files of the top-level package of `package`, found without running any of them."""
        spec = find_spec(package.partition(".")[0])
        if spec and spec.submodule_search_locations:
            folders = map(Path, spec.submodule_search_locations)
            return [file for folder in folders for file in folder.rglob("*.py")]
        return [Path(spec.origin)] if spec and spec.origin and spec.has_location else []

    def import_package(self, name: str) -> Iterator[ModuleType]:
        """The module and all below it, as rasa-sdk finds them. Failures go to `failures`."""
        try:
            module = importlib.import_module(name)
        except BaseException as error:
            self._note_failure(name, error)
            return
        yield module
        for child in pkgutil.iter_modules(getattr(module, "__path__", ()), f"{name}."):
            yield from self.import_package(child.name)

    def import_file(self, path: Path) -> ModuleType | None:
        """Imports one file, without the `__init__.py` of the folders above it."""
        name = ".".join(path.relative_to(self.folder).with_suffix("").parts)
        spec = spec_from_file_location(name, path)
        if name not in sys.modules and spec and spec.loader:
            sys.modules[name] = module_from_spec(spec)
            try:
                spec.loader.exec_module(sys.modules[name])
            except BaseException as error:
                del sys.modules[name]
                self._note_failure(name, error)
        return sys.modules.get(name)

    def place_of(self, error: BaseException) -> Place | None:
        """The innermost line of the project's own code that `error` passed through."""
        lines = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            lines.append((error.filename, error.lineno))
        return next(filter(None, (self.place(*line) for line in reversed(lines))), None)

    def place(self, file: str, line: int | None) -> Place | None:
        path = Path(file)
        if not path.is_relative_to(self.folder) or "site-packages" in path.parts:
            return None
        return Place(path.relative_to(self.folder).as_posix(), line)

    def _park(self) -> None:
        self._top_names -= {name for name in self._top_names if self._is_library(name)}
        own = filter(self.owns, list(sys.modules))
        self._parked = {name: sys.modules.pop(name) for name in own}
        if str(self.folder) in sys.path:
            sys.path.remove(str(self.folder))
        ProjectModules._active = None

    def _runs_in(self, frame: FrameType) -> bool:
        name = frame.f_globals.get("__name__") or ""
        modules = sys.modules if ProjectModules._active is self else self._parked
        return self.owns(name) and getattr(modules.get(name), "__dict__", None) is frame.f_globals

    def _note_failure(self, name: str, error: BaseException) -> None:
        place = self.place_of(error)
        missing = (error.name or "") if isinstance(error, ModuleNotFoundError) else ""
        if missing in ("rasa_sdk", "rasa_core_sdk"):
            try:
                require_extra("rasa", "rasa_sdk", f'Running the actions of "{name}"', place)
            except SportelloError as no_extra:
                self.failures.extend(no_extra.problems)
                return
        message = f'"{name}" cannot be imported, so its actions are missing: {describe(error)}.'
        self.failures.append(IMPORT_FAILED.warning(message, place, _import_fix(name, missing)))

    def _is_foreign(self, name: str) -> bool:
        """Whether a module of this name is loaded already, and is not another project's."""
        active = ProjectModules._active
        return name in sys.modules and not (active and active.owns(name))

    def _is_library(self, name: str) -> bool:
        """Whether a folder such as `redis/` merely shares its name with an installed package."""
        file = getattr(sys.modules.get(name), "__file__", None)
        return bool(file and self.place(file, None) is None)


@cache
def _route_imports() -> None:
    """Wraps the `import` statement and `import_module`, since no finder sees a cached module."""
    machinery: Any = importlib._bootstrap
    statement, function = builtins.__import__, machinery._gcd_import

    def by_statement(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        within = (globals or {}).get("__package__") or "" if level else name
        do_import = partial(statement, name, globals, locals, fromlist, level)
        return ProjectModules.import_for_caller(within, do_import)

    def by_function(name: str, package: str | None = None, level: int = 0) -> ModuleType:
        do_import = partial(function, name, package, level)
        return ProjectModules.import_for_caller(package or "" if level else name, do_import)

    builtins.__import__, machinery._gcd_import = by_statement, by_function


def describe(error: BaseException) -> str:
    if isinstance(error, SportelloError):
        return " ".join(problem.message for problem in error.problems).rstrip(".")
    reason = error.msg if isinstance(error, SyntaxError) else str(error).strip().partition("\n")[0]
    described = f"{type(error).__name__}: {reason}".rstrip(": .")
    return described.encode(errors="backslashreplace").decode()


def _import_fix(name: str, missing: str) -> str:
    if not missing:
        return ""
    if f"{name}.".startswith(f"{missing}."):
        return "Check actions_module in endpoints.yml, or the --actions option."
    if missing.partition(".")[0] in ("rasa", "rasa_core", "rasa_nlu"):
        return "Import from rasa_sdk instead: Rasa itself is not installed."
    return f'Install the package that provides "{missing}" in Sportello\'s environment.'
