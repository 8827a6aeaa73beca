"""Rasa's routes about the model, and the one that takes up changed documents."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Response
from pydantic import BaseModel, Field

from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.core.wire import domain_json
from sportello.project.nlu_export import dump_yaml
from sportello.runtime.model_file import MODELS_FOLDER
from sportello.server.bodies import Body, JsonResponse
from sportello.server.codes import BAD_REQUEST
from sportello.server.routes.shapes import JsonRoute, Serving

router = APIRouter(tags=["Model"], route_class=JsonRoute)


class ParseRequest(Body):
    text: str


class ModelChoice(Body):
    model_file: str | None = Field(
        None, description="A file or folder on the server; by default the newest in models/."
    )
    keep_documents: bool = Field(False, description="Go on answering from today's documents.")
    for_good: bool = Field(False, description="Servers that start later take it too.")
    model_server: JsonObject | None = Field(None, description="Not supported.")
    remote_storage: str | None = Field(None, description="Not supported.")


@router.get("/status", summary="Name the model in use")
async def status(service: Serving) -> JsonObject:
    model = service.assistant.model
    name = model.path and model.path.name
    return {"model_file": name, "model_id": model.id, "num_active_training_jobs": 0}


@router.get("/domain", summary="Give the domain as JSON or YAML")
async def domain(service: Serving, accept: Annotated[str, Header()] = "*/*") -> Response:
    data = domain_json(service.assistant.model.domain)
    if "yml" in accept or "yaml" in accept:
        return Response(dump_yaml(loads(dumps(data))), media_type="application/x-yaml")
    if "json" in accept or "*/*" in accept:
        return JsonResponse(data)
    raise HTTPException(406, "Accept must be application/json or application/x-yaml.")


@router.post("/model/parse", summary="Understand a text, outside any conversation")
async def parse(body: ParseRequest, service: Serving) -> Response:
    return JsonResponse(await service.assistant.parse(body.text))


@router.put("/model", status_code=204, summary="Change the model on every worker")
async def replace_model(body: ModelChoice, service: Serving) -> None:
    if body.model_server or body.remote_storage:
        message = "Models are not fetched from model_server or remote_storage."
        raise BAD_REQUEST.error(message, fix="Copy the file to the server and give model_file.")
    path = Path(body.model_file or MODELS_FOLDER)
    await service.models.publish(path, keep_documents=body.keep_documents, for_good=body.for_good)


class DocumentChanges(BaseModel):
    model_file: str
    added: list[str] = Field(description="The ids of documents.")
    changed: list[str]
    removed: list[str]
    warnings: list[str]


@router.post("/documents/refresh", summary="Answer from documents/ as it is now, on every worker")
async def refresh_documents(service: Serving) -> DocumentChanges:
    refreshed = await service.models.refresh_documents()
    return DocumentChanges(
        model_file=refreshed.path.name,
        added=refreshed.added,
        changed=refreshed.changed,
        removed=refreshed.removed,
        warnings=list(map(str, refreshed.warnings)),
    )
