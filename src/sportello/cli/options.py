"""Options that several commands share, under Rasa's names."""

from pathlib import Path
from typing import Annotated

import typer

ConfigOption = Annotated[Path | None, typer.Option("-c", "--config", help="The config file.")]
DomainOption = Annotated[
    Path | None, typer.Option("-d", "--domain", help="The domain file, or a folder of them.")
]
DataOption = Annotated[
    list[Path] | None, typer.Option("--data", help="Files or folders of training data.")
]
ModelOption = Annotated[
    Path | None,
    typer.Option("-m", "--model", help="A model file, or a folder whose newest one is used."),
]
EndpointsOption = Annotated[Path | None, typer.Option("--endpoints", help="The endpoints file.")]
