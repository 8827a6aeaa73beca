"""The entries of a domain's `slots:`."""

from typing import Any, cast, get_args

import regex

from sportello.core import conditions
from sportello.core.errors import Place, Problems, did_you_mean
from sportello.core.slots import (
    FromLlm,
    MappingCondition,
    MappingType,
    Rejection,
    Slot,
    SlotCheck,
    SlotMapping,
    SlotType,
    SlotValidation,
)
from sportello.project.codes import (
    BAD_CONDITION,
    BAD_MAPPING,
    BAD_REGEX,
    UNKNOWN_SLOT_TYPE,
    WRONG_SHAPE,
)
from sportello.project.nodes import YamlMap, plain, skipping
from sportello.project.translations import read_translation

_TYPES: dict[str, SlotType] = {
    **{name: name for name in get_args(SlotType)},
    "boolean": "bool",
    "unfeaturized": "any",
    "data": "any",
}
_FROM_LLM, _CONTROLLED, _FROM_IDENTITY = "from_llm", "controlled", "from_identity"
_SLOT_KEYS = {*Slot.model_fields, "auto_fill", "value_reset_delay", "filled_by"} - {
    "name",
    "place",
    "from_llm",
    "claim",
    "labels",
}
_MAPPING_KEYS = {*SlotMapping.model_fields, "run_action_every_turn", "coexistence_system"} - {
    "place"
}


def read_slot(name: str, entry: YamlMap, place: Place, problems: Problems) -> Slot:
    entry.warn_of_unknown_keys(_SLOT_KEYS, problems)
    kind = _slot_type(name, entry, place, problems)
    low, high = entry.number("min_value", 0), entry.number("max_value", 1)
    if kind == "float" and low >= high:
        message = f'The slot "{name}" has a min_value that is not below its max_value.'
        raise WRONG_SHAPE.error(message, entry.place("min_value"), "The default range is 0 to 1.")
    check = _check(entry.mapping("check"), problems) if entry.get("check") else None
    choices = (*_categories(entry), *(check.choices if check else ()))
    return Slot(
        name=name,
        type=kind,
        initial_value=entry.value("initial_value"),
        influence_conversation=entry.flag("influence_conversation", True) and kind != "any",
        values=_categories(entry),
        min_value=low,
        max_value=high,
        mappings=read_mappings(entry.mappings("mappings"), problems),
        from_llm=_from_llm(entry.mappings("mappings"), problems),
        claim=_claim(name, entry.mappings("mappings")),
        validation=_validation(entry.mapping("validation"), problems),
        shared_for_coexistence=entry.flag("shared_for_coexistence", False),
        description=entry.text("description"),
        currency=_currency(entry),
        title=entry.text("title"),
        translation=read_translation(entry, "title", problems, choices),
        check=check,
        ask_if=plain(entry.mapping("ask_if")),
        optional=entry.flag("optional", False),
        place=place,
    )


def read_mappings(entries: list[YamlMap], problems: Problems) -> tuple[SlotMapping, ...]:
    mappings = []
    for entry in entries:
        with skipping(problems):
            if entry.get("type") != _FROM_LLM:
                mappings.append(_mapping(entry, problems))
    return tuple(mappings)


def check_pattern(pattern: str, place: Place) -> str:
    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        fix = "Put a backslash before a bracket or sign that is meant as itself."
        raise BAD_REGEX.error(f"The pattern is not valid: {error}.", place, fix) from None
    return pattern


def read_condition(entry: YamlMap, key: str, problems: Problems) -> str:
    """A faulty condition is reported and never holds, so that what it guards is still checked."""
    written = (entry.text(key) or "").strip()
    try:
        is_ambiguous = conditions.parse(written).is_ambiguous
    except conditions.ConditionError as error:
        fix = 'A condition reads like: slots.amount > 100 and slots.payee != "me".'
        message = f"The condition `{written}` cannot be read: {error}."
        problems.error(BAD_CONDITION, message, entry.place(key), fix)
        return "false"
    if is_ambiguous:
        message = 'As in Rasa, "a and b or c" is read as "a and (b or c)".'
        problems.warn(
            BAD_CONDITION, message, entry.place(key), "Add brackets to say what is meant."
        )
    return written


def read_rejections(entry: YamlMap, problems: Problems) -> tuple[Rejection, ...]:
    rejections = []
    for each in entry.mappings("rejections"):
        each.warn_of_unknown_keys(("if", "utter"), problems)
        condition = read_condition(each, "if", problems)
        rejections.append(
            Rejection(condition=condition, utter=each.name("utter"), place=each.place())
        )
    return tuple(rejections)


def _validation(entry: YamlMap, problems: Problems) -> SlotValidation | None:
    entry.warn_of_unknown_keys(SlotValidation.model_fields, problems)
    if not (rejections := read_rejections(entry, problems)):
        return None
    return SlotValidation(rejections=rejections, refill_utter=entry.text("refill_utter"))


def _currency(entry: YamlMap) -> str | None:
    code = entry.text("currency")
    if code is not None and not regex.fullmatch("[A-Za-z]{3}", code):
        raise entry.wrong("currency", "a code of three letters, such as EUR or USD")
    return code and code.upper()


def _slot_type(name: str, entry: YamlMap, place: Place, problems: Problems) -> SlotType:
    if not (written := entry.text("type")):
        if "values" in entry or entry.flag("influence_conversation", False):
            message = f'The slot "{name}" has no type, so it cannot influence the conversation.'
            problems.warn(UNKNOWN_SLOT_TYPE, message, place, 'Add one, such as "type: text".')
        return "any"
    short = written.lower()
    if written.startswith(("rasa.", "rasa_core.")):
        short = short.rpartition(".")[2].removesuffix("slot")
    if short in _TYPES:
        return _TYPES[short]
    if "." in written:
        message = f'The slot "{name}" has the custom type "{written}", and is read as "any".'
        fix = "Give it a built-in type if it should influence the conversation."
        problems.warn(UNKNOWN_SLOT_TYPE, message, entry.place("type"), fix)
    else:
        fix = did_you_mean(short, _TYPES, f"Use one of {', '.join(get_args(SlotType))}.")
        problems.error(
            UNKNOWN_SLOT_TYPE, f'Unknown slot type "{written}".', entry.place("type"), fix
        )
    return "any"


def _categories(entry: YamlMap) -> tuple[str, ...]:
    values = entry.sequence("values")
    return tuple(
        str(values[index]) if type(values[index]) in (int, float) else values.text(index) or ""
        for index in values.positions()
    )


def _mapping(entry: YamlMap, problems: Problems) -> SlotMapping:
    kind, known = (
        entry.name("type"),
        (*get_args(MappingType), _FROM_LLM, _CONTROLLED, _FROM_IDENTITY),
    )
    if kind not in known:
        fix = did_you_mean(kind, known, f"Use one of {', '.join(known)}.")
        raise BAD_MAPPING.error(f'Unknown mapping type "{kind}".', entry.place("type"), fix)
    if kind == _FROM_IDENTITY:
        entry.warn_of_unknown_keys(("type", "claim"), problems)
        return SlotMapping(type="custom", place=entry.place())  # So that no message is read for it.
    needed = {"from_entity": "entity", "from_intent": "value", "from_trigger_intent": "value"}
    if kind in needed and needed[kind] not in entry:
        message = f'A {kind} mapping needs "{needed[kind]}".'
        raise BAD_MAPPING.error(message, entry.place(), f'Add "{needed[kind]}:" below "type:".')
    entry.warn_of_unknown_keys(_MAPPING_KEYS, problems)
    return SlotMapping(
        type="custom" if kind == _CONTROLLED else cast(MappingType, kind),
        entity=entry.text("entity"),
        role=entry.text("role"),
        group=entry.text("group"),
        intent=entry.names("intent"),
        not_intent=entry.names("not_intent"),
        value=entry.value("value"),
        action=entry.text("run_action_every_turn") or entry.text("action"),
        conditions=tuple(_condition(each, problems) for each in entry.mappings("conditions")),
        place=entry.place(),
    )


def _from_llm(entries: list[YamlMap], problems: Problems) -> FromLlm | None:
    entry = next((each for each in entries if each.get("type") == _FROM_LLM), None)
    if entry is None:
        return None
    entry.warn_of_unknown_keys(("type", "allow_nlu_correction", "conditions"), problems)
    within = [_condition(each, problems).active_flow for each in entry.mappings("conditions")]
    return FromLlm(
        allow_nlu_correction=entry.flag("allow_nlu_correction", False),
        active_flows=tuple(filter(None, within)),
    )


def _claim(name: str, entries: list[YamlMap]) -> str | None:
    entry = next((each for each in entries if each.get("type") == _FROM_IDENTITY), None)
    if entry is None:
        return None
    if len(entries) > 1:
        message = f'The slot "{name}" holds a verified claim, so it can have no other mapping.'
        raise BAD_MAPPING.error(message, entry.place(), "Remove the others, or use two slots.")
    if not (claim := entry.text("claim")):
        fix = 'Add "claim: sub", or the name of another claim, below "type:".'
        raise BAD_MAPPING.error('A from_identity mapping needs "claim".', entry.place(), fix)
    return claim


def _condition(entry: YamlMap, problems: Problems) -> MappingCondition:
    entry.warn_of_unknown_keys(MappingCondition.model_fields, problems)
    return MappingCondition(
        active_loop=entry.text("active_loop"),
        requested_slot=entry.text("requested_slot"),
        active_flow=entry.text("active_flow"),
    )


def _check(entry: YamlMap, problems: Problems) -> SlotCheck:
    entry.warn_of_unknown_keys(SlotCheck.model_fields.keys() - {"labels"}, problems)
    date: Any = entry.text("date")
    if date not in (None, "future", "past"):
        raise entry.wrong("date", '"future" or "past"')
    pattern = entry.text("pattern")
    return SlotCheck(
        choices=entry.names("choices"),
        min=None if entry.get("min") is None else entry.number("min", 0),
        max=None if entry.get("max") is None else entry.number("max", 0),
        pattern=pattern and check_pattern(pattern, entry.place("pattern")),
        date=date,
        response=entry.text("response"),
    )
