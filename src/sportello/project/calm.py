"""What a CALM project takes for granted, and what stands in for the components that it names."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sportello.core import conditions
from sportello.core.domain import Domain
from sportello.core.errors import Problems, SportelloError
from sportello.core.jsontext import JsonObject
from sportello.core.names import LANGUAGE_SLOT, ROUTE_SLOT
from sportello.core.slots import FromLlm, Slot
from sportello.project.codes import MISSING_PATH
from sportello.project.domain_files import DomainEntries
from sportello.project.layout import shown
from sportello.project.model import Component, Config, Project
from sportello.project.translations import language_slot
from sportello.project.yaml_file import read_yaml

_SEARCH = "EnterpriseSearchPolicy"
_FIRST_GENERATOR = "LLMCommandGenerator"

# By the end of the name, which a project's subclass nearly always keeps.
_PIPELINE = {
    "CommandGenerator": "the learned reader, and the llm when unsure (prompts have no effect)",
    "NLUCommandAdapter": "nothing, since nlu_trigger and slot mappings always apply",
    "BasedRouter": "one dialogue stack for flows, rules and forms (the entries have no effect)",
}
_POLICIES = {
    "FlowPolicy": "the dialogue stack",
    "IntentlessPolicy": "the response that is most like the message (llm has no effect)",
    _SEARCH: "answers from documents (llm, embeddings and prompts have no effect)",
}
_GENERATOR_OPTIONS = ("flow_retrieval", "user_input", "minimize_num_calls")

UNUSED_ENDPOINTS = {
    "nlg": "responses are said as they are written",
    "model_groups": "only the command generator's model is ever called",
    "vector_store": "documents are indexed from a folder, into the model",
    "mcp_servers": "a step that calls a tool fails",
    **dict.fromkeys(("tracing", "metrics"), "see the monitor and /metrics"),
    **dict.fromkeys(("secrets_manager", "interaction_handling", "privacy"), ""),
}

_BUILT_IN_SLOTS = {
    slot.name: slot
    for slot in (
        Slot(name="confirm_correction", type="bool", from_llm=FromLlm()),
        Slot(name="continue_conversation", type="bool", from_llm=FromLlm()),
        Slot(name="continue_interrupted_flow_confirmation", type="bool", from_llm=FromLlm()),
        Slot(name="interrupted_flow_to_continue", type="text", from_llm=FromLlm()),
        Slot(
            name="csat_score",
            type="categorical",
            values=("satisfied", "unsatisfied"),
            from_llm=FromLlm(),
        ),
        Slot(name="max_clarification_options", type="float", initial_value=3.0),
        Slot(name="silence_timeout", type="float", initial_value=7.0),
        Slot(name="consecutive_silence_timeouts", type="float", initial_value=0.0),
        Slot(name=ROUTE_SLOT, type="bool"),
    )
}


def stand_in(component: Component) -> str | None:
    """What does the work of one of CALM's components; `None` for any other."""
    for ending, ours in (_PIPELINE | _POLICIES).items():
        if component.name.endswith(ending):
            return ours
    is_generator = "CommandGenerator" in component.name or any(
        key in component.options for key in _GENERATOR_OPTIONS
    )
    return _PIPELINE["CommandGenerator"] if is_generator else None


def search_source(folder: Path, config: Config, problems: Problems) -> Path | None:
    """The folder that `EnterpriseSearchPolicy` indexes, unless it asks an outside store."""
    policy = next((each for each in config.policies or () if each.name.endswith(_SEARCH)), None)
    if policy is None:
        return None
    store = policy.options.child("vector_store")
    if store.get("type", "faiss") != "faiss":
        return None
    source = folder / str(store.get("source", "docs"))
    if not source.is_dir() and "source" in store:
        message = f'There is no folder "{store.get("source")}" to answer from.'
        problems.warn(MISSING_PATH, message, store.place("source"), "Create it, or mend the path.")
    return source if source.is_dir() else None


def sub_agents(folder: Path) -> Iterator[str]:
    for path in folder.glob("sub_agents/*/config.y*ml"):
        yield path.parent.name
        with suppress(SportelloError):  # Nothing else in the file is used.
            yield read_yaml(path, Problems()).mapping("agent").name("name")


def with_calm_defaults(project: Project, entries: DomainEntries) -> Project:
    domain, config = project.domain, project.config
    if domain.flows:
        slots = _with_default_mappings(domain, entries, config)
        added = {name: slot for name, slot in _built_in_slots(domain, config) if name not in slots}
        domain = domain.model_copy(update={"slots": slots | added})
    pipeline = tuple(each for each in config.pipeline or () if not stand_in(each))
    update = {"pipeline": pipeline or None, "notes": (*config.notes, *_notes(project))}
    config = config.model_copy(update=update | {"named_llm": _named_llm(config)})
    return replace(project, domain=domain, config=config)


def _named_llm(config: Config) -> JsonObject | None:
    generators = (e for e in config.pipeline or () if stand_in(e) == _PIPELINE["CommandGenerator"])
    named = next((each.options.child("llm").data for each in generators), {})
    kept = ("model_group", "provider", "type", "model", "model_name", "api_base")
    return {key: named[key] for key in kept if key in named} or None


def _with_default_mappings(
    domain: Domain, entries: DomainEntries, config: Config
) -> dict[str, Slot]:
    unmapped = {name for name, slot in domain.slots.items() if not slot.mappings}
    if any(each.short_name == _FIRST_GENERATOR for each in config.pipeline or ()):
        # Before `from_llm` existed, a slot that a flow collects was given an empty `custom`.
        collected = {step.slot for flow in domain.flows.values() for step in flow.collects}
        unmapped |= collected & {
            each.name
            for each in entries.slots
            if each.details.get("mappings") == [{"type": "custom"}]
        }
    return {
        name: slot.model_copy(update={"from_llm": slot.from_llm or FromLlm()})
        if name in unmapped
        else slot
        for name, slot in domain.slots.items()
    }


def _built_in_slots(domain: Domain, config: Config) -> Iterator[tuple[str, Slot]]:
    """Those of Rasa's own slots that the project uses without declaring them."""
    used = {name for flow in domain.flows.values() for name in flow.filled_slots()}
    used |= {
        name.split(".")[1]
        for condition, _ in domain.conditions()
        for name in conditions.parse(condition).names
        if name.startswith("slots.") and name != "slots."
    }
    used |= {ROUTE_SLOT for each in config.pipeline or () if each.name.endswith("BasedRouter")}
    yield from ((name, slot) for name, slot in _BUILT_IN_SLOTS.items() if name in used)
    if LANGUAGE_SLOT in used:
        yield LANGUAGE_SLOT, language_slot(config)


def _notes(project: Project) -> Iterator[str]:
    replaced: dict[str, list[str]] = {}
    for each in (*(project.config.pipeline or ()), *(project.config.policies or ())):
        if ours := stand_in(each):
            replaced.setdefault(ours, []).append(each.short_name)
    for ours, theirs in replaced.items():
        note = f"In place of {', '.join(dict.fromkeys(theirs))}: {ours}"
        if ours == _POLICIES[_SEARCH]:
            source = project.documents and shown(project.folder, project.documents)
            note += f", from {source}/" if source else "; there are none, so put them in documents/"
        yield note
    for key, instead in UNUSED_ENDPOINTS.items():
        if key in project.endpoints:
            yield f"{key}: in endpoints.yml has no effect" + (f": {instead}" if instead else "")
