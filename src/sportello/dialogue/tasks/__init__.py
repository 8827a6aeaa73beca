"""What a frame of the stack does, for each kind of task."""

from sportello.dialogue.tasks.base import OpenTask
from sportello.dialogue.tasks.flow import FlowTask
from sportello.dialogue.tasks.form import FormTask
from sportello.dialogue.tasks.rule import RuleTask

__all__ = ["FlowTask", "FormTask", "OpenTask", "RuleTask"]
