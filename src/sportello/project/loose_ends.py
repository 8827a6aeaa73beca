"""Checks for what is defined but incomplete, ambiguous or never used."""

from sportello.core import flows, names
from sportello.core.domain import Domain
from sportello.core.errors import Problems, did_you_mean
from sportello.project import codes
from sportello.project.examples import Example
from sportello.project.knowledge.entries import replies_of
from sportello.project.model import Project
from sportello.project.references import REPAIR_PREFIX
from sportello.project.stories import ActionStep, CheckpointStep, OrStep, UserStep, all_steps

_SAID_BY_THE_ENGINE = ("utter_ask_", "utter_invalid_", "utter_default", "utter_restart")
_FEATURES_WITH_RESPONSES = ("repair", "guards", "answers", "handoff")


def check_loose_ends(project: Project, problems: Problems) -> None:
    for check in (_examples, _intents, _responses, _questions, _checkpoints, _rules):
        check(project, problems)


def _examples(project: Project, problems: Problems) -> None:
    first: dict[str, Example] = {}
    for example in project.nlu.examples:
        other = first.setdefault(example.text, example)
        if other.intent != example.intent:
            message = (
                f'"{example.text[:60]}" is also an example of "{other.intent}" ({other.place}).'
            )
            problems.warn(codes.AMBIGUOUS_EXAMPLE, message, example.place, "Keep it in one intent.")
    retrieval = {each.intent: each for each in reversed(project.nlu.examples) if "/" in each.intent}
    for intent, example in retrieval.items():
        if (name := names.RESPONSE_PREFIX + intent) not in project.domain.responses:
            fix = did_you_mean(name, project.domain.responses, 'Add it under "responses:".')
            problems.warn(
                codes.UNKNOWN_ACTION, f'There is no response "{name}".', example.place, fix
            )


def _intents(project: Project, problems: Problems) -> None:
    domain = project.domain
    taught = {example.intent.partition("/")[0] for example in project.nlu.examples}
    steps = all_steps((*project.stories, *project.rules))
    used = {(step.intent or "").partition("/")[0] for step in steps if isinstance(step, UserStep)}
    used |= {
        name for slot in domain.slots.values() for each in slot.mappings for name in each.intent
    }
    used |= {each.intent for flow in domain.flows.values() for each in flow.nlu_trigger}
    payloads = str([each.content for response in domain.responses.values() for each in response])
    for name, intent in domain.intents.items():
        if name in names.DEFAULT_INTENTS or name.startswith(REPAIR_PREFIX) or not intent.place:
            continue
        is_fallback = any(
            each.options.get("intent") == name for each in project.config.pipeline or ()
        )
        if taught and name not in taught and f"/{name}" not in payloads and not is_fallback:
            fix = did_you_mean(
                name,
                sorted(taught - domain.intent_names),
                f"Add some, unless it is only sent as /{name}.",
            )
            problems.warn(
                codes.NO_EXAMPLES, f'The intent "{name}" has no examples.', intent.place, fix
            )
        # An intent such as `inform` exists only to carry a task's answers.
        asks = domain.forms or any(flow.collects for flow in domain.flows.values())
        if name not in used and name not in domain.flows and not asks and not project.documents:
            message = f'No {_users(project)} uses the intent "{name}".'
            problems.warn(codes.UNUSED, message, intent.place, "Add a rule that answers it.")


def _responses(project: Project, problems: Problems) -> None:
    domain = project.domain
    for name, place in domain.actions.items():
        if name.startswith(names.RESPONSE_PREFIX):
            fix = did_you_mean(name, domain.responses, 'Add it under "responses:".')
            problems.warn(codes.UNKNOWN_ACTION, f'There is no response "{name}".', place, fix)
    # Code can say any response, so only a project without any shows which are unused.
    has_features = any(map(project.config.settings.get, _FEATURES_WITH_RESPONSES))
    if domain.actions or domain.forms or project.documents or has_features:
        return
    steps = all_steps((*project.stories, *project.rules))
    used = {step.name for step in steps if isinstance(step, ActionStep)}
    used |= {name for decision in domain.decisions.values() for name in replies_of(decision)}
    used |= {
        each.options.get("core_fallback_action_name") for each in project.config.policies or ()
    }
    used |= _said_by_flows(domain)
    for name, variations in domain.responses.items():
        if (
            variations
            and used.isdisjoint((name, name.partition("/")[0]))
            and not name.startswith(_SAID_BY_THE_ENGINE)
        ):
            message = f'No {_users(project)} uses the response "{name}".'
            problems.warn(codes.UNUSED, message, variations[0].place, "Use it or remove it.")


def _said_by_flows(domain: Domain) -> set[str]:
    steps = [step for flow in domain.flows.values() for step in flow.steps.values()]
    return {
        *(step.action for step in steps if isinstance(step, flows.ActionStep)),
        *(step.utter for step in steps if isinstance(step, flows.CollectStep)),
        *(each.utter for each in domain.rejections()),
        *(each.validation.refill_utter or "" for each in domain.slots.values() if each.validation),
        *(names.PATTERN_RESPONSES if domain.flows else ()),
    }


def _users(project: Project) -> str:
    return "flow, story or rule" if project.domain.flows else "story or rule"


def _questions(project: Project, problems: Problems) -> None:
    known = project.domain.action_names
    for form in project.domain.forms.values():
        for name in () if form.is_custom_action else form.required_slots:
            askers = {
                f"{kind}_ask_{subject}"
                for kind in ("utter", "action")
                for subject in (name, f"{form.name}_{name}")
            }
            if name in project.domain.slots and known.isdisjoint(askers):
                message = f'The form "{form.name}" has no question for the slot "{name}".'
                fix = f'Add the response "utter_ask_{name}".'
                problems.warn(codes.NO_QUESTION, message, form.place, fix)


def _checkpoints(project: Project, problems: Problems) -> None:
    starts: dict[str, CheckpointStep] = {}
    ends: dict[str, CheckpointStep] = {}
    for story in project.stories:
        found = starts
        for step in story.steps:
            if isinstance(step, CheckpointStep):
                found.setdefault(step.name, step)
            else:
                found = ends
    for these, those, fault in ((starts, ends, "leads to"), (ends, starts, "starts from")):
        for name, step in these.items():
            if name not in those:
                message = f'No story {fault} the checkpoint "{name}".'
                fix = did_you_mean(name, those, "Add one, or remove the checkpoint.")
                problems.warn(codes.LOOSE_CHECKPOINT, message, step.place, fix)


def _rules(project: Project, problems: Problems) -> None:
    policies = project.config.policies or ()
    if all(each.options.get("restrict_rules", True) for each in policies):
        for rule in project.rules:
            messages = [
                step
                for step in rule.steps
                if isinstance(step.options[0] if isinstance(step, OrStep) else step, UserStep)
            ]
            if len(messages) > 1:
                message = (
                    f'The rule "{rule.name}" holds {len(messages)} messages; a rule may hold one.'
                )
                problems.error(codes.BAD_RULE, message, messages[1].place, "Make it a story.")
    for decision in project.domain.decisions.values():
        if not decision.wait and any(slot.required for slot in decision.slots):
            message = f'The rule "{decision.intent}" requires a slot, but has no question for it.'
            problems.warn(
                codes.NO_QUESTION, message, decision.place, 'Add "wait:" with a response.'
            )
        elif not (decision.default or decision.cases or decision.fallback):
            message = f'The rule "{decision.intent}" has nothing to say.'
            problems.warn(
                codes.BAD_RULE, message, decision.place, 'Add "default:" with a response.'
            )
