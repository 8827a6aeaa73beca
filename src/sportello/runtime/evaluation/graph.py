"""Flows, stories and rules as trees. Stories that begin alike share their first steps."""

import unicodedata
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from textwrap import wrap

from sportello.core.flows import CallStep, Flow, LinkStep
from sportello.project.model import Project
from sportello.project.stories import CheckpointStep, OrStep, Rule, Story, StoryStep, UserStep
from sportello.runtime.evaluation.pages import render
from sportello.runtime.evaluation.story_text import describe, describe_step

_LABEL_WIDTH = 32


@dataclass(eq=False)
class Node:
    kind: str
    lines: tuple[str, ...]
    about: list[str] = field(default_factory=list)
    """Shown on hovering: the step in full, and where it is written."""
    children: dict[tuple[str, str], "Node"] = field(default_factory=dict)
    anchor: str | None = None
    """At the root of a tree, its name for links; anywhere else, the tree that it links to."""
    column: int = 0
    row: int = 0


@dataclass
class Tree:
    nodes: list[Node]
    names: list[str]
    columns: int
    rows: int


def graph_page(project: Project) -> str:
    examples = {each.intent: each.text for each in reversed(project.nlu.examples)}
    sections = {
        "Flows": [flow_tree(each, project.domain.flows) for each in project.domain.flows.values()],
        "Stories": plant_trees(project.stories, examples),
        "Rules": plant_trees(project.rules, examples),
    }
    return render("graph.html", sections=sections, project=project.folder.resolve().name)


def flow_tree(flow: Flow, known: Collection[str]) -> Tree:
    """A step is drawn where a path first reaches it; other paths end in a pointer to it."""
    lines = (flow.id, f"if {flow.guard}") if flow.guard else (flow.id,)
    root = _box("start", lines, [flow.description, str(flow.place)], f"flow:{flow.id}")
    drawn: set[str] = set()
    waiting = deque([(root, flow.first)])
    while waiting:
        parent, name = waiting.popleft()
        if name is None:
            _add(parent, _box("end", ("END",)))
            continue
        step = flow.steps[name]
        if name in drawn:
            _add(parent, _box("jump", ("go to", describe_step(step)), [str(step.place)]))
            continue
        drawn.add(name)
        leads_on = isinstance(step, CallStep | LinkStep) and step.flow in known and step.flow
        about = [step.description or "", str(step.place)]
        anchor = f"flow:{leads_on}" if leads_on else None
        node = _add(parent, _box(step.kind, (describe_step(step),), about, anchor))
        for branch in () if isinstance(step, LinkStep) else step.next:
            label = f"if {branch.condition}" if branch.condition else "else"
            fork = _add(node, _box("branch", (label,))) if step.next[1:] else node
            waiting.append((fork, branch.target))
    return _lay_out(root, [flow.title])


def _box(
    kind: str, lines: tuple[str, ...], about: Iterable[str] = (), anchor: str | None = None
) -> Node:
    shown = [each.replace("slots.", "") for each in lines]
    if len(shown) == 1 and len(shown[0]) > _LABEL_WIDTH:
        shown = wrap(shown[0], _LABEL_WIDTH, break_long_words=False)
    return Node(
        kind,
        tuple(map(_shortened, (shown[0], " ".join(shown[1:]))[: len(shown)])),
        [*lines, *filter(None, about)],
        anchor=anchor,
    )


def _add(parent: Node, child: Node) -> Node:
    parent.children[child.kind, str(len(parent.children))] = child
    return child


def plant_trees(stories: Iterable[Story], examples: Mapping[str, str]) -> list[Tree]:
    ground = Node("ground", ())
    names: dict[Node, list[str]] = {}
    for story in stories:
        node = ground
        condition = story.condition if isinstance(story, Rule) else ()
        for step in (*condition, *story.steps):
            parent, key = node, (step.kind, describe(step))
            if key not in parent.children:
                parent.children[key] = _node(step, examples)
            node = parent.children[key]
            node.about.append(f"{story.name} ({step.place})" if step.place else story.name)
            if parent is ground:
                names.setdefault(node, []).append(story.name)
    return [_lay_out(root, names[root]) for root in ground.children.values()]


def _node(step: StoryStep, examples: Mapping[str, str]) -> Node:
    lines = [describe(step)]
    if isinstance(step, UserStep) and (text := step.text or examples.get(step.intent or "")):
        lines.append(f"“{text}”")
    elif isinstance(step, OrStep):
        lines = [describe(step.options[0]), "or " + ", ".join(map(describe, step.options[1:]))]
    checkpoint = step.name if isinstance(step, CheckpointStep) else None
    kind = step.options[0].kind if isinstance(step, OrStep) else step.kind
    return Node(kind, tuple(map(_shortened, lines)), lines, anchor=checkpoint)


def _lay_out(root: Node, names: list[str]) -> Tree:
    """A node's first child goes below it, and each other child opens a new column."""
    nodes: list[Node] = []
    waiting, column = [root], 0
    while waiting:
        node = waiting.pop()
        node.column = column
        nodes.append(node)
        for child in reversed(node.children.values()):
            child.row = node.row + 1
            waiting.append(child)
        column += not node.children
    return Tree(nodes, list(dict.fromkeys(names)), column, max(each.row for each in nodes) + 1)


def _shortened(text: str) -> str:
    width = 0
    for position, character in enumerate(text):
        width += 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if width > _LABEL_WIDTH:
            return text[: position - 1] + "…"
    return text
