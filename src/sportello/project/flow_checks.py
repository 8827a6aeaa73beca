"""Checks of the paths through flows. `references` checks the names that they use."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from sportello.core import names
from sportello.core.domain import Domain
from sportello.core.errors import Problems, did_you_mean
from sportello.core.flows import (
    ActionStep,
    CallStep,
    CollectStep,
    Flow,
    FlowStep,
    LinkStep,
    NoopStep,
)
from sportello.project import codes

Item = TypeVar("Item")
Node = tuple[str, str]
"""A flow's id and a step's."""


def check_flows(domain: Domain, problems: Problems) -> None:
    for flow in domain.flows.values():
        if flow.first is not None:
            _check_purpose(flow, problems)
            _check_reach(flow, flow.first, problems)
        for step in flow.steps.values():
            if isinstance(step, CollectStep):
                _check_question(step, domain, problems)
            elif isinstance(step, CallStep | LinkStep):
                _check_jump(step, domain, problems)
    _Loops(domain).check(problems)
    _check_identity_slots(domain, problems)


def _check_identity_slots(domain: Domain, problems: Problems) -> None:
    """A form that asked for one would ask for ever."""
    tasks = [(flow.id, flow.place, flow.filled_slots()) for flow in domain.flows.values()]
    tasks += [(form.name, form.place, iter(form.required_slots)) for form in domain.forms.values()]
    for task, place, slots in tasks:
        for name in sorted(domain.identity_slots.keys() & slots):
            message = f'"{task}" cannot fill the slot "{name}", which holds a verified claim.'
            fix = 'Only read it there. A flow can have "requires_identity: true".'
            problems.error(codes.BAD_MAPPING, message, place, fix)


def _check_purpose(flow: Flow, problems: Problems) -> None:
    if flow.is_pattern and flow.id not in names.PATTERNS:
        message = f'No built-in pattern is called "{flow.id}", so only a link or a call starts it.'
        fix = did_you_mean(flow.id, names.PATTERNS, 'Name a flow of your own without "pattern_".')
        problems.warn(codes.BAD_FLOW, message, flow.place, fix)
    elif not (flow.description or flow.is_pattern or flow.nlu_trigger or flow.guard):
        message = f'The flow "{flow.id}" does not say what it is for, so it may never be started.'
        problems.warn(codes.BAD_FLOW, message, flow.place, 'Add "description:".')


def _check_reach(flow: Flow, first: str, problems: Problems) -> None:
    def after(name: str) -> list[str]:
        return [each.target for each in flow.steps[name].next if each.target]

    reached = _reachable([first], after)
    for name, step in flow.steps.items():
        if name not in reached:
            fix = 'Name its id in a "next:", or remove it.'
            message = f'No path through the flow "{flow.id}" reaches this step.'
            problems.error(codes.UNREACHABLE_STEP, message, step.place, fix)
            reached |= _reachable([name], after)


def _check_question(step: CollectStep, domain: Domain, problems: Problems) -> None:
    slot = domain.slots.get(step.slot)
    if slot is None or not domain.action_names.isdisjoint((step.utter, step.ask_action)):
        return
    # A slot that starts with a value can be collected only so that a person may change it.
    if slot.initial_value is None or step.ask_before_filling:
        fix = f'Add the response "{step.utter}", or the action "{step.ask_action}".'
        message = f'There is no question for the slot "{step.slot}".'
        problems.error(codes.NO_QUESTION, message, step.place, fix)


def _check_jump(step: CallStep | LinkStep, domain: Domain, problems: Problems) -> None:
    if isinstance(step, CallStep) and step.outside:
        kind = "an MCP tool" if step.outside == "tool" else "a sub-agent"
        message = f'"{step.flow}" is {kind}, which cannot run here: the flow fails at this step.'
        problems.warn(codes.CANNOT_RUN, message, step.place, "Do its work in a custom action.")
    elif step.flow not in (known := (*domain.flows, *names.PATTERNS)):
        fix = did_you_mean(step.flow, known, 'Define it under "flows:".')
        problems.error(codes.UNKNOWN_TARGET, f'Unknown flow "{step.flow}".', step.place, fix)


class _Loops:
    """Finds loops that would go round without ever waiting for a message."""

    def __init__(self, domain: Domain) -> None:
        self._flows = {name: flow for name, flow in domain.flows.items() if flow.first}
        self._steps = {
            (name, step.id): step
            for name, flow in self._flows.items()
            for step in flow.steps.values()
        }

    def check(self, problems: Problems) -> None:
        reported: set[Node] = set()
        for node, step in self._steps.items():
            if node in reported or not (loop := self._loop_through(node, _never_listens)):
                continue
            if self._is_endless(loop):
                message = "This step is on a loop that never waits for a message and never ends."
                fix = 'Lead one of its branches out, or collect a slot with "ask_before_filling".'
                problems.error(codes.ENDLESS_LOOP, message, step.place, fix)
                reported |= loop
            elif idle := self._loop_through(node, _changes_nothing):
                message = "Once its slots are filled, this loop neither waits nor changes them."
                fix = 'Empty the slot with "set_slots", or collect it with "ask_before_filling".'
                problems.warn(codes.ENDLESS_LOOP, message, step.place, fix)
                reported |= idle

    def _loop_through(self, node: Node, allowed: Callable[[FlowStep], bool]) -> set[Node]:
        """The steps on all the ways from `node` back to it that take only `allowed` steps."""

        def after(each: Node) -> list[Node]:
            return self._after(each) if allowed(self._steps[each]) else []

        ahead = _reachable(after(node), after)
        if node not in ahead:
            return set()
        return {each for each in ahead if node in _reachable(after(each), after)}

    def _after(self, node: Node) -> list[Node]:
        step = self._steps[node]
        found = [(node[0], each.target) for each in step.next if each.target]
        if isinstance(step, LinkStep | CallStep) and (flow := self._flows.get(step.flow)):
            found.append((flow.id, flow.first or ""))
        return found

    def _is_endless(self, loop: set[Node]) -> bool:
        steps = [self._steps[each] for each in loop]
        if any(isinstance(each, CollectStep) for each in steps):
            return False  # It waits while the slot is empty, and a correction may lead out.
        jumps = (each for each in steps if isinstance(each, LinkStep | CallStep))
        staying = [each for each in jumps if each.flow in self._flows]
        ends = any(b.target is None for each in steps if each not in staying for b in each.next)
        return not ends and all(after in loop for each in loop for after in self._after(each))


def _never_listens(step: FlowStep) -> bool:
    if isinstance(step, CollectStep):
        return not step.ask_before_filling
    return not (isinstance(step, ActionStep) and step.action == names.ACTION_LISTEN)


def _changes_nothing(step: FlowStep) -> bool:
    """The second time round: by then a `collect` finds its slot filled."""
    if isinstance(step, CollectStep):
        return not step.ask_before_filling
    if isinstance(step, ActionStep):
        return step.action.startswith(names.RESPONSE_PREFIX)
    return isinstance(step, NoopStep)


def _reachable(starts: list[Item], after: Callable[[Item], Iterable[Item]]) -> set[Item]:
    found, waiting = set(starts), list(starts)
    while waiting:
        new = set(after(waiting.pop())) - found
        found |= new
        waiting += new
    return found
