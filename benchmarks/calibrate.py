"""Fits the weights of search, and writes them to `answers/weights.json`.

python benchmarks/calibrate.py [words|english|multilingual|translating ...]

The verifier learns from `cases/near_misses.txt` alone. The rest is fitted on the dev halves, with
more near misses made by removing pages. The figures printed for a corpus come from weights fitted
without it.
"""

import json
import random
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from corpora import HERE, MODELS, Corpus, Question, corpora, reranker_of, translated
from corpora import with_pages_removed as thinned
from scipy.optimize import minimize
from scipy.special import expit

from sportello.answers import index as searching
from sportello.answers import weights
from sportello.answers.confidence import Evidence
from sportello.answers.index import OFFERS, Index, Thresholds
from sportello.answers.ranking import Signals, faq_share
from sportello.text.files import read_text

MOST_QUESTIONS = {"squad-it": 360, "xquad-zh": 260}
ALSO_MULTILINGUAL = ("covid-faq-en", "banking77", "helpdesk", "clinic", "shop")
"""There are few Italian and Chinese help desks, so their models learn from English ones too."""
MADE_NEAR_MISS = 0.25
"""The weight of a question whose page was removed: a neighbour often does answer it."""
OFF_TOPIC = 0.25
"""The share of the weight that questions on other subjects get, where offers are learnt."""
START = {"words": 4.0, "statement": 3.0, "text": 7.0, "label": 4.0, "relevance": 4.0}
"""Ranks the first round, whose candidates the weights are then fitted on."""


class Case(NamedTuple):
    corpus: str
    question: Question
    is_made: bool
    result: searching.Result

    @property
    def right(self) -> list[bool]:
        return [each.passage.document.id in self.question.relevant for each in self.result.hits]


def logistic(rows, labels, shares, penalty: float, *, positive: bool = True) -> np.ndarray:
    """The bias comes first. With `positive`, more evidence never lowers the chance."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    scaled, shares = np.c_[np.ones(len(rows)), (rows - mean) / spread], shares / shares.sum()

    def loss(found: np.ndarray) -> tuple[float, np.ndarray]:
        odds, slopes = scaled @ found, np.r_[0, found[1:]]
        cost = shares @ np.logaddexp(0, np.where(labels, -odds, odds))
        gradient = scaled.T @ (shares * (expit(odds) - labels))
        return cost + penalty * slopes @ slopes / 2, gradient + penalty * slopes

    bounds = [(None, None)] + [(0 if positive else None, None)] * rows.shape[1]
    bias, *slopes = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    return np.r_[bias - (slopes / spread) @ mean, slopes / spread]


def marked_questions() -> Iterator[tuple[str, str, str]]:
    """The language, the page, and the question with its stars."""
    language = page = ""
    for line in read_text(HERE / "cases" / "near_misses.txt").split("\n"):
        if line.startswith("="):
            language = line.split()[-1]
        elif line.startswith(("+", "-")):
            yield from ((language, page, each) for each in line[2:].split(" | "))
        elif line and not line.startswith("#"):
            page = line.replace(": ", ". ", 1)


def fit_verifier(models: str) -> list[float]:
    reranker, rows, labels = reranker_of(models), [], []
    for language, page, marked in marked_questions():
        if models == "multilingual" or language == "en":
            parts = re.split(r"\*", marked)
            is_missing = [at % 2 for at, part in enumerate(parts) for _ in part]
            _, inner, pieces = reranker.read("".join(parts), page)
            rows += list(inner[pieces.texts == 0])
            labels += [any(is_missing[a:b]) for a, b in pieces.offsets[pieces.texts == 0]]
    rows, labels = np.array(rows, float), np.array(labels)
    return logistic(rows, labels, np.ones(len(rows)), 0.02, positive=False).round(4).tolist()


def desks(models: str) -> Iterator[tuple[Corpus, bool]]:
    """Each with whether its near misses are made ones."""
    if models == "translating":
        yield from ((each, False) for each in translated("dev"))
        return
    for corpus in corpora("dev"):
        is_own = models == "words" or corpus.models == models
        if count := MOST_QUESTIONS.get(corpus.name):
            corpus = corpus._replace(questions=random.Random(0).sample(corpus.questions, count))
        if is_own or (models == "multilingual" and corpus.name in ALSO_MULTILINGUAL):
            yield corpus, False
        if is_own and not count and corpus.name != "banking77":
            yield from ((each, True) for each in thinned(corpus))


def run(indexes: list[tuple[Corpus, bool, Index]], stage: str) -> list[Case]:
    cases = (
        Case(corpus.name, each, is_made, index.search(each.text))
        for corpus, is_made, index in indexes
        for each in corpus.questions
    )
    return [each for each in cases if each.result.stage == stage and each.result.hits[0].score]


def balanced(cases: list[Case]) -> np.ndarray:
    """A corpus counts as the square root of its size."""
    shares = np.array([MADE_NEAR_MISS if each.is_made else 1.0 for each in cases])
    names = np.array([each.corpus for each in cases])
    for name in set(names):
        shares[names == name] /= shares[names == name].sum() ** 0.5
    return shares


def fit_ranking(cases: list[Case], stage: str) -> None:
    """A softmax over each question's candidates. The two sets of weights are kept close."""
    races = []
    for case in cases:
        found = case.result.candidates
        read = [each for each in found if each.reading] or found
        if any(right := case.right[: len(read)]):
            rows, faq = np.array([each.signals for each in read]), faq_share(found)
            races.append((case, np.c_[faq * rows, (1 - faq) * rows], np.array(right)))
    shares = balanced([case for case, _, _ in races])
    size = len(Signals._fields)

    def loss(found: np.ndarray) -> tuple[float, np.ndarray]:
        apart = found[:size] - found[size:]
        cost = 0.0003 * found @ found + 0.0005 * apart @ apart
        gradient = 0.0006 * found + 0.001 * np.r_[apart, -apart]
        for share, (_, rows, right) in zip(shares / shares.sum(), races, strict=True):
            odds = np.exp(rows @ found)
            cost -= share * np.log(odds[right].sum() / odds.sum())
            gradient += share * (odds / odds.sum() - odds * right / odds[right].sum()) @ rows
        return cost, gradient

    found = minimize(loss, np.ones(2 * size), jac=True, bounds=[(0, None)] * 2 * size).x
    keep("faq", stage, Signals._fields, found[:size])
    keep("page", stage, Signals._fields, found[size:])


def fit_decision(cases: list[Case], stage: str) -> None:
    rows, shares = np.array([each.result.evidence for each in cases]), balanced(cases)
    if stage.startswith("translating"):  # Its corpora have no FAQ to learn from.
        rows[:, Evidence._fields.index("faq_similarity")] = 0
    right = np.array([each.right[0] for each in cases])
    names = ("bias", *Evidence._fields)
    # Several sections that fit are a reason to offer them, and a near miss is prominent too.
    for_offers, for_answers = (
        rows * (np.array(Evidence._fields) != name) for name in ("section", "prominence")
    )
    keep("right", stage, names, logistic(for_answers, right, shares, 0.01))

    offered = np.array([any(each.right[:OFFERS]) for each in cases])
    is_off_topic = np.array([each.question.kind == "missing_topic" for each in cases])
    # Near misses are left out: an offer does them little harm.
    groups = {OFF_TOPIC: is_off_topic, 1 - OFF_TOPIC: offered}
    by_kind = sum(share * group * shares / shares[group].sum() for share, group in groups.items())
    keep("on_topic", stage, names, logistic(for_offers, offered, by_kind, 0.005))

    corpus_of = np.array([each.corpus for each in cases])
    is_real = np.array([not each.is_made for each in cases])
    is_answerable = np.array([bool(each.question.relevant) for each in cases])
    for name in dict.fromkeys(corpus_of):
        own = corpus_of == name
        bias, *slopes = logistic(for_answers[~own], right[~own], shares[~own], 0.01)
        given = own & is_real & (expit(bias + rows @ slopes) >= Thresholds().answer)
        answered = (given & right).sum() / (own & is_answerable).sum()
        precision = (given & right).sum() / max(given.sum(), 1)
        print(f"{stage}, {name}: {answered:.0%} answered rightly, {precision:.0%} of answers right")


def keep(model: str, stage: str, names: tuple[str, ...], found: np.ndarray) -> None:
    rounded = zip(names, found.round(2).tolist(), strict=True)
    weights.fitted()[model][stage] = {name: value for name, value in rounded if value}


def main() -> None:
    fitted = weights.fitted()
    searching._is_doubtful = lambda _: True  # The reranker's weights must hold for any question.
    for models in sys.argv[1:] or ("words", *MODELS, "translating"):
        if models in MODELS:
            fitted["verifier"][MODELS[models][1]] = fit_verifier(models)
        stack = "multilingual" if models == "translating" else models
        indexes = [(each, is_made, each.index(stack)) for each, is_made in desks(models)]
        for stage in ("words",) if models == "words" else ("vectors", "reranked"):
            for _, _, index in indexes:
                index.reranker = reranker_of(stack) if stage == "reranked" else None
            name = stage if models == "words" else f"{models} {stage}"
            fitted["faq"][name] = fitted["page"][name] = START
            fitted["right"][name] = fitted["on_topic"][name] = {}
            fit_ranking(run([each for each in indexes if not each[1]], name), name)
            fit_decision(run(indexes, name), name)
    lines = (
        f'"{model}": {{\n' + ",\n".join(f'  "{k}": {json.dumps(v)}' for k, v in each.items()) + "}"
        for model, each in sorted(fitted.items())
    )
    weights.FILE.write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
