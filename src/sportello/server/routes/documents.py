"""Takes up changed documents."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from sportello.server.routes.shapes import JsonRoute, Serving

router = APIRouter(tags=["Model"], route_class=JsonRoute)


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
