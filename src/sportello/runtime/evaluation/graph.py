"""Stories and rules as trees: those that begin alike share their first steps."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sportello.project.model import Project
from sportello.project.stories import CheckpointStep, OrStep, Rule, Story, StoryStep, UserStep
from sportello.runtime.evaluation.pages import render
from sportello.runtime.evaluation.story_text import describe

_LABEL_WIDTH = 32


@dataclass(eq=False)
class Node:
    kind: str
    lines: tuple[str, ...]
    about: list[str] = field(default_factory=list)
    """Shown on hovering: the step in full, and where it is written."""
    children: dict[tuple[str, str], "Node"] = field(default_factory=dict)
    checkpoint: str | None = None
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
        "Stories": plant_trees(project.stories, examples),
        "Rules": plant_trees(project.rules, examples),
    }
    return render("graph.html", sections=sections, project=project.folder.resolve().name)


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
    return Node(kind, tuple(map(_shortened, lines)), lines, checkpoint=checkpoint)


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
