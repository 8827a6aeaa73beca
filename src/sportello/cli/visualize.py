"""`sportello visualize`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.options import DomainOption
from sportello.cli.rasa_arguments import RasaCommand
from sportello.cli.terminal import command_app
from sportello.core.errors import Problems
from sportello.project.loading import load_examples, load_project
from sportello.project.output import write_result
from sportello.runtime.evaluation.codes import NOTHING_TO_TEST
from sportello.runtime.evaluation.graph import graph_page

app = command_app()


@app.command(cls=RasaCommand)
def visualize(
    domain: DomainOption = None,
    stories: Annotated[
        list[Path] | None, typer.Option("-s", "--stories", help="Files or folders of stories.")
    ] = None,
    nlu: Annotated[
        list[Path] | None, typer.Option("-u", "--nlu", help="Examples to show with the intents.")
    ] = None,
    out: Annotated[Path, typer.Option(help="The file to write.")] = Path("graph.html"),
) -> None:
    """Draw the flows, stories and rules in one HTML file."""
    project = load_project(Path(), domain=domain, data=stories or ())
    problems = Problems()
    problems.extend(project.problems)
    problems.raise_errors()
    if not (project.domain.flows or project.stories or project.rules):
        fix = "Name their file with --stories."
        raise NOTHING_TO_TEST.error("There are no flows, stories or rules to draw.", fix=fix)
    if nlu:
        project = replace(project, nlu=load_examples(Path(), nlu))
    write_result(out, graph_page(project))
    typer.echo(out.as_posix())
