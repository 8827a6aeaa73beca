"""A guard around an ONNX text classifier, as Hugging Face's Optimum exports one."""

import asyncio

import numpy as np
from tokenizers import Tokenizer

from sportello.core.errors import did_you_mean
from sportello.core.jsontext import loads
from sportello.guards.codes import BAD_GUARD
from sportello.guards.guard import Finding, Guard, Setup, Subject
from sportello.guards.settings import ClassifierOptions
from sportello.text.files import read_text
from sportello.text.transformer import load_session

_WINDOW, _OVERLAP = 256, 32


class Classifier(Guard):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        options = setup.options.read(ClassifierOptions, setup.problems)
        self.verdict, self.stage = options.verdict, options.stage
        self._threshold = options.threshold
        folder = setup.folder / options.model
        config = loads(read_text(folder / "config.json"))
        numbers = {label: int(number) for number, label in config["id2label"].items()}
        for label in set(options.labels) - numbers.keys():
            fix = did_you_mean(label, numbers, f"Its labels are {', '.join(numbers)}.")
            place = setup.options.place("labels")
            raise BAD_GUARD.error(f'The classifier has no label "{label}".', place, fix)
        self._labels = {label: numbers[label] for label in options.labels}
        self._is_multi_label = config.get("problem_type") == "multi_label_classification"
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_WINDOW, stride=_OVERLAP)
        self._session = load_session(folder / "model.onnx")

    async def check(self, subject: Subject) -> Finding | None:
        chance, label = await asyncio.to_thread(self._most_likely, subject.text)
        return Finding(f"{label}: {chance:.2f}") if chance >= self._threshold else None

    def _most_likely(self, text: str) -> tuple[float, str]:
        """Reads the text in overlapping windows, so that nothing hides beyond the first."""
        first = self._tokenizer.encode(text.encode(errors="replace").decode())
        windows = [self._chances(each.ids) for each in (first, *first.overflowing) if each.ids]
        found = ((float(row[at]), label) for row in windows for label, at in self._labels.items())
        return max(found, default=(0.0, ""))

    def _chances(self, pieces: list[int]) -> np.ndarray:
        ids = np.array([pieces], dtype=np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
        inputs = {each.name: known[each.name] for each in self._session.get_inputs()}
        logits = self._session.run(None, inputs)[0][0]
        is_sigmoid = self._is_multi_label or len(logits) == 1
        total = np.logaddexp(0, logits) if is_sigmoid else np.logaddexp.reduce(logits)
        return np.asarray(np.exp(logits - total))
