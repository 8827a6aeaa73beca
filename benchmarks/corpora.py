"""The corpora and questions that `retrieval.py` reports on and `calibrate.py` fits to."""

import atexit
import json
import shelve
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

import sportello
from sportello.answers.documents import Passage
from sportello.answers.index import Index
from sportello.answers.indexing import index_passages
from sportello.answers.reading.folder import read_folder
from sportello.answers.reading.records import read_json_lines
from sportello.answers.reranker import Reranker
from sportello.core.errors import Problems
from sportello.text import hub
from sportello.text.encoders import Encoders
from sportello.text.files import read_text
from sportello.text.pieces import Pieces
from sportello.text.transformer import Score

HERE = Path(__file__).resolve().parent
DATASETS = HERE.parents[1] / "shared" / "datasets"
CACHE = Path(tempfile.gettempdir()) / "sportello-benchmarks"
PUBLIC = {"covid-faq-en": "en", "squad-it": "it", "xquad-zh": "zh"}
EXAMPLES = {"helpdesk": "en", "helpdesk-it": "it"}
MODELS = {
    "english": (hub.ENGLISH_ENCODER, hub.ENGLISH_RERANKER),
    "multilingual": (hub.MULTILINGUAL_ENCODER, hub.MULTILINGUAL_RERANKER),
}
_ENCODERS = Encoders(cache=CACHE)
_KINDS = {"near": "missing_document", "none": "missing_topic"}


class Question(NamedTuple):
    text: str
    relevant: list[str]
    kind: str
    answers: tuple[str, ...] = ()


class Corpus(NamedTuple):
    name: str
    language: str
    passages: list[Passage]
    questions: list[Question]

    @property
    def models(self) -> str:
        return "english" if self.language == "en" and "/" not in self.name else "multilingual"

    def index(self, models: str) -> Index:
        """`models` is one of `MODELS`, or `words`. It has no reranker yet."""
        encoder = _ENCODERS.get(MODELS[models][0]) if models in MODELS else None
        return index_passages(self.passages, self.language, encoder)


def with_pages_removed(corpus: Corpus, count: int = 4) -> Iterator[Corpus]:
    """Near misses in bulk: each question is asked without its page, whose neighbours stay."""
    pages = list(dict.fromkeys(passage.document.id for passage in corpus.passages))
    for start in range(count):
        gone = set(pages[start::count])
        yield corpus._replace(
            passages=[each for each in corpus.passages if each.document.id not in gone],
            questions=[
                Question(each.text, [], "missing_document")
                for each in corpus.questions
                if each.relevant and gone.issuperset(each.relevant)
            ],
        )


def json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in read_text(path).split("\n") if line]


def corpora(split: str) -> Iterator[Corpus]:
    for name, language in PUBLIC.items():
        folder = DATASETS / "retrieval" / name
        passages = read_json_lines(read_text(folder / "documents.jsonl"), name, name, Problems())
        questions = [
            Question(each["question"], each["relevant"], each["kind"], (*each.get("answers", ()),))
            for each in json_lines(folder / "questions.jsonl")
            if each["split"] == split
        ]
        yield Corpus(name, language, passages, questions)
    yield _bank(split)
    for name, lists in _cases("helpdesk").items():
        folder = Path(sportello.__file__).parent / "templates" / name / "documents"
        yield Corpus(name, EXAMPLES[name], read_folder(folder, Problems()), _half(lists, split))
    for name, desk in _cases("desks").items():
        yield Corpus(name, desk["language"], _read(desk["pages"]), _half(desk["questions"], split))


def translated(split: str) -> Iterator[Corpus]:
    """The example help desk's pages in one language, with the questions of the other."""
    cases = _cases("helpdesk")
    desks = [each for each in corpora(split) if each.name in EXAMPLES]
    for desk, other in (desks, desks[::-1]):
        lists = dict(zip(cases[desk.name], cases[other.name].values(), strict=True))
        yield desk._replace(name=f"{desk.name}/{other.language}", questions=_half(lists, split))


def _bank(split: str) -> Corpus:
    cases, texts = _cases("bank"), defaultdict(list)
    for each in json_lines(DATASETS / "nlu" / "banking77" / "test.jsonl"):
        texts[each["intent"]].append(each["text"])
    lists = {page: texts[page][::4] for page in cases["pages"]}
    lists["near"] = [text for intent in cases["near"] for text in texts[intent][:36:3]]
    return Corpus("banking77", "en", _read(cases["pages"]), _half(lists, split))


def _cases(name: str) -> dict:
    return yaml.safe_load(read_text(HERE / "cases" / f"{name}.yml"))


def _read(pages: dict[str, str]) -> list[Passage]:
    lines = "\n".join(json.dumps({"id": page, "text": text}) for page, text in pages.items())
    return read_json_lines(lines, "pages", "pages", Problems())


def _half(lists: dict[str, list[str]], split: str) -> list[Question]:
    return [
        Question(text, [] if page in _KINDS else [page], _KINDS.get(page, "answerable"))
        for page, texts in lists.items()
        for text in texts[split == "test" :: 2]
    ]


class _Remembering(Reranker):
    """Keeps its readings on disk: on two cores, all the sets take it a quarter of an hour."""

    def read(self, question: str, text: str) -> Score:
        key = repr((self.name, question, text))
        if key not in _readings():
            log_odds, inner, pieces = super().read(question, text)
            asked = pieces.texts == 0
            _readings()[key] = Score(log_odds, inner[asked], Pieces(*(x[asked] for x in pieces)))
        return _readings()[key]

    def read_all(self, question: str, texts: list[str]) -> list[Score]:
        return [self.read(question, text) for text in texts]  # A shelf serves one thread.


@cache
def _readings() -> shelve.Shelf:
    CACHE.mkdir(parents=True, exist_ok=True)
    shelf = shelve.open(str(CACHE / "readings"))  # noqa: SIM115 (It serves the whole run.)
    atexit.register(shelf.close)
    return shelf


def reranker_of(models: str, *, remember: bool = True) -> Reranker:
    return (_Remembering if remember else Reranker)(_ENCODERS.transformer(MODELS[models][1]))
