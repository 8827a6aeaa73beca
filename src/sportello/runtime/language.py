"""Which of the assistant's languages a conversation is in. The slot `language` holds it."""

from collections.abc import Sequence

from sportello.core.events import SlotSet
from sportello.core.jsontext import JsonObject
from sportello.core.names import LANGUAGE_SLOT, PREFERRED_LANGUAGE
from sportello.core.slots import Slot
from sportello.dialogue.notes import Note
from sportello.dialogue.repertoire import is_persons_name
from sportello.dialogue.scene import Scene
from sportello.languages import closest
from sportello.text.language_id import Guess, LanguageIdentifier

_CHOSEN = Note("language_chosen")
"""Set once the site, an action or a button has named the language: what the site last named."""

_LIKELY, _SURE = 0.8, 0.9
_SENTENCE, _LONGER_THAN_A_NAME = 3, 5


class TurnLanguage:
    """A choice holds until the next choice. Without one, the language follows the messages."""

    def __init__(self, scene: Scene, identifier: LanguageIdentifier) -> None:
        self._scene, self._identifier = scene, identifier
        self._choice: JsonObject | None = _CHOSEN.read(scene.tracker)
        self._own = scene.language
        """Any other language was chosen by the project during this turn."""
        self._site: str | None = None
        heard = scene.tracker.last_heard
        is_first = heard is None or (heard.text or "/").startswith("/")
        self._is_opening = is_first and self._stored is None

    def take_from_site(self, metadata: JsonObject) -> None:
        """Before the session opens, so that its greeting is in that language."""
        scene = self._scene
        named = closest(metadata.get(LANGUAGE_SLOT), scene.languages)
        if named and named != (self._choice or {}).get("site") and len(scene.languages) > 1:
            self._site = self._own = named
            scene.speak(named)
        elif self._stored is None and self._choice is None:
            self._own = closest(metadata.get(PREFERRED_LANGUAGE), scene.languages) or self._own
            scene.speak(self._own)

    def take_from_message(self, text: str, asked: Sequence[Slot]) -> None:
        if len(self._scene.languages) == 1:
            return
        if self._site:
            self._choice = {"site": self._site}
            self._set(self._site, "the site or channel")
        elif not self._choice and self._scene.language == self._own:
            guess = self._identifier.guess(text)
            if guess and _is_enough(guess, asked, is_opening=self._is_opening):
                self._set(guess.language, f"the message ({guess.confidence:.2f})")

    def keep(self) -> None:
        """At the end of the turn: a rewind, a restart or a reset of all slots does not undo it."""
        scene = self._scene
        if len(scene.languages) == 1:
            return
        scene.turn.language = scene.language
        if scene.language != self._own:
            self._choice = self._choice or {"site": None}
        if scene.language != (self._stored or scene.languages[0]):
            scene.log([SlotSet(LANGUAGE_SLOT, scene.language)])
        if self._choice != _CHOSEN.read(scene.tracker):
            scene.log([_CHOSEN.write(self._choice)])

    @property
    def _stored(self) -> object:
        return self._scene.tracker.state.slots.get(LANGUAGE_SLOT)

    def _set(self, language: str, source: str) -> None:
        self._own = language
        if language != self._stored or language != self._scene.language:
            self._scene.turn.note("slot", LANGUAGE_SLOT, value=language, mapping=source)
            self._scene.log([SlotSet(LANGUAGE_SLOT, language)])


def _is_enough(guess: Guess, asked: Sequence[Slot], *, is_opening: bool) -> bool:
    is_long = guess.words >= _LONGER_THAN_A_NAME
    if asked and is_persons_name(asked[0]):
        return is_long and guess.confidence >= _LIKELY
    if asked and asked[0].type in {"text", "any"}:
        return False  # A dish, an address or a pasted error is an answer, in whatever language.
    if is_long or (is_opening and not asked):
        return guess.confidence >= _LIKELY
    return guess.words >= _SENTENCE and guess.confidence >= _SURE
