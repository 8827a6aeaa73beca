"""One model, wired to the project's actions, documents and guards."""

from pathlib import Path

from sportello.actions.registry import ActionRegistry
from sportello.answers.desk import HelpDesk
from sportello.core.action import Action
from sportello.core.errors import Problems
from sportello.core.names import ACTION_CHITCHAT, ACTION_VALIDATE_SLOT_MAPPINGS
from sportello.core.section import Section
from sportello.core.situation import Reader
from sportello.dialogue.builtin.catalogue import built_in_actions
from sportello.dialogue.repertoire import Repertoire
from sportello.dialogue.scene import Readers
from sportello.dialogue.settings import read_repair_settings
from sportello.guards.chain import Guards
from sportello.runtime.codes import UNLISTED_ACTION
from sportello.runtime.handover import Handover
from sportello.runtime.model import Model
from sportello.runtime.readers import language_model


class Engine:
    """Building one loads the whole model, so a turn never waits for a part of it."""

    def __init__(
        self,
        model: Model,
        registry: ActionRegistry,
        folder: Path,
        endpoints: Section,
        problems: Problems,
        reader: Reader | None = None,
    ) -> None:
        config = model.config
        self.model, self.domain, self.language = model, model.domain, config.language
        self.languages, self.identifier = config.languages, model.interpreter.identifier
        self.interpreter, self.ensemble = model.interpreter, model.ensemble
        self.built_ins = built_in_actions(self.domain)
        self.repair = read_repair_settings(config.settings)
        self.repertoire = Repertoire(self.ensemble, self.repair)
        self.repertoire.examples = model.task_examples
        self._llm = None if reader else language_model(config, endpoints, problems)
        self.readers = Readers(reader, None if reader else model.reader, self._llm)
        self.guards = Guards.load(config.settings, self.language, folder, problems)
        self.desk = HelpDesk(model.index, config.settings, endpoints, self.language, problems)
        self.handover = Handover.load(config.settings, endpoints, problems)
        self._registry = registry
        self._own_actions: dict[str, Action] = {
            **self.desk.actions(registry.tools, self.guards.check_output),
            **self.handover.actions,
            ACTION_CHITCHAT: model.intentless,
        }
        self.running_turns = 0
        self._warn_of_unlisted_hooks(problems)

    def find_action(self, name: str) -> tuple[Action, bool]:
        """The code for a name, and whether it is the project's own."""
        if stub := self._registry.stubs.get(name):
            return stub, True
        is_overridable = name in self.domain.actions or name not in self._own_actions
        if is_overridable and (action := self._registry.find(name)):
            return action, True
        if name in self._own_actions:
            return self._own_actions[name], False
        raise self._registry.missing(name)

    async def close(self) -> None:
        await self.interpreter.close()
        await self.desk.close()
        if self._llm:
            await self._llm.close()

    def _warn_of_unlisted_hooks(self, problems: Problems) -> None:
        """These are called by name alone, so nothing else would tell that they never are."""
        hooks = {ACTION_VALIDATE_SLOT_MAPPINGS, *(f"validate_{form}" for form in self.domain.forms)}
        for name in sorted(hooks.intersection(self._registry.names) - self.domain.actions.keys()):
            fix = "Add it under actions in the domain."
            problems.warn(UNLISTED_ACTION, f'"{name}" will not be called.', fix=fix)
