"""`sportello search`."""

import sys

import typer

from sportello.answers.codes import NO_DOCUMENTS
from sportello.cli.options import ModelOption
from sportello.cli.rasa_arguments import RasaCommand
from sportello.cli.terminal import command_app, log_warnings
from sportello.core.jsontext import dumps
from sportello.runtime.model import Model
from sportello.runtime.model_file import MODELS_FOLDER

app = command_app()


@app.command(cls=RasaCommand)
def search(model: ModelOption = None) -> None:
    """Search the documents for each input line, and print the five best as a line of JSON."""
    log_warnings()
    index = Model.load(model or MODELS_FOLDER).index
    if index is None:
        fix = "Put files in documents/ and run `sportello train`."
        raise NO_DOCUMENTS.error("The model has no documents.", fix=fix)
    for line in sys.stdin:
        result = index.search(line.strip())
        hits = [
            {"id": hit.passage.document.id, "title": hit.passage.document.title, "score": hit.score}
            for hit in result.documents
        ]
        found = {"hits": hits, "answerable": result.answerable, "outcome": result.outcome}
        typer.echo(dumps(found).decode())
