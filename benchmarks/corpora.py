"""The corpora and questions that `retrieval.py` reports on and `calibrate.py` fits to."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

import sportello
from sportello.answers.documents import Passage
from sportello.answers.index import Index
from sportello.answers.indexing import index_passages
from sportello.answers.reading.folder import read_folder
from sportello.answers.reading.records import read_json_lines
from sportello.answers.settings import AnswerSettings
from sportello.core.errors import Problems
from sportello.text.encoders import ENGLISH_ENCODER, Encoders
from sportello.text.files import read_text

HERE = Path(__file__).resolve().parent
DATASETS = HERE.parents[1] / "shared" / "datasets"
PUBLIC = {"covid-faq-en": "en", "squad-it": "it", "xquad-zh": "zh"}
EXAMPLES = {"helpdesk": "en", "helpdesk-it": "it"}

_ENCODERS = Encoders(cache=Path(tempfile.gettempdir()) / "sportello-benchmarks")


class Question(NamedTuple):
    text: str
    relevant: list[str]
    kind: str


class Corpus(NamedTuple):
    name: str
    language: str
    passages: list[Passage]
    questions: list[Question]

    def index(self, *, vectors: bool) -> Index:
        encoder = _ENCODERS.get(ENGLISH_ENCODER) if vectors else None
        return index_passages(self.passages, self.language, encoder, AnswerSettings().threshold)


def slices(corpus: Corpus, count: int = 5) -> Iterator[Corpus]:
    """Tiny help desks of a few pages each, asked the questions of the whole."""
    pages = list(dict.fromkeys(passage.document.id for passage in corpus.passages))
    for start in range(count):
        kept = pages[start::count]
        yield corpus._replace(
            passages=[each for each in corpus.passages if each.document.id in kept],
            questions=[
                each if set(each.relevant) & set(kept) else Question(each.text, [], "missing_topic")
                for each in corpus.questions
            ],
        )


def json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in read_text(path).split("\n") if line]


def corpora(split: str) -> Iterator[Corpus]:
    for name, language in PUBLIC.items():
        folder = DATASETS / "retrieval" / name
        passages = read_json_lines(read_text(folder / "documents.jsonl"), name, name, Problems())
        questions = [
            Question(each["question"], each["relevant"], each["kind"])
            for each in json_lines(folder / "questions.jsonl")
            if each["split"] == split
        ]
        yield Corpus(name, language, passages, questions)
    cases = yaml.safe_load(read_text(HERE / "cases" / "helpdesk.yml"))
    for name, language in EXAMPLES.items():
        folder = Path(sportello.__file__).parent / "templates" / name / "documents"
        questions = [
            Question(text, [], "missing_document")
            if page == "none"
            else Question(text, [page], "answerable")
            for page, texts in cases[name].items()
            for text in texts[split == "test" :: 2]
        ]
        yield Corpus(name, language, read_folder(folder, Problems()), questions)
