"""Problems that have a code, a place and a fix, and the exception that carries them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from sportello.core.spelling import most_alike


@dataclass(frozen=True, slots=True)
class Place:
    """Where something was written: a path relative to the project, and a line from 1."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    place: Place | None = None
    fix: str = ""
    is_error: bool = True

    def __str__(self) -> str:
        parts = (str(self.place or ""), f"[{self.code}]", self.message, self.fix)
        return " ".join(part for part in parts if part)


class SportelloError(Exception):
    """A fault that the user can mend. Commands print its problems and no traceback."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    @property
    def code(self) -> str:
        return self.problems[0].code


@dataclass(frozen=True, slots=True)
class Code:
    """A kind of problem. Each package lists its own in `codes.py`, which feeds the reference."""

    id: str
    summary: str

    def error(self, message: str, place: Place | None = None, fix: str = "") -> SportelloError:
        return SportelloError(Problem(self.id, message, place, fix))

    def warning(self, message: str, place: Place | None = None, fix: str = "") -> Problem:
        return Problem(self.id, message, place, fix, is_error=False)


class Problems:
    """Collects problems, so that one pass reports them all. Repeats are dropped."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def error(self, code: Code, message: str, place: Place | None = None, fix: str = "") -> None:
        self._found[Problem(code.id, message, place, fix)] = None

    def warn(self, code: Code, message: str, place: Place | None = None, fix: str = "") -> None:
        self._found[code.warning(message, place, fix)] = None

    def extend(self, problems: Iterable[Problem], *, as_warnings: bool = False) -> None:
        for problem in problems:
            self._found[replace(problem, is_error=False) if as_warnings else problem] = None

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self if problem.is_error]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self if not problem.is_error]

    def raise_errors(self) -> None:
        if self.errors:
            raise SportelloError(*self.errors)


def did_you_mean(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A fix that names the closest known name, or `otherwise` when none is close."""
    closest = most_alike(name, known, 0.75)
    return f'Did you mean "{closest}"?' if closest else otherwise
