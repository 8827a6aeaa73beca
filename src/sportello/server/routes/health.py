"""What load balancers and Prometheus ask."""

from fastapi import APIRouter, Depends, Response
from fastapi.responses import PlainTextResponse

from sportello.core.wire import RASA_VERSION
from sportello.server.metrics import exposition
from sportello.server.routes.access import require_metrics_access
from sportello.server.routes.shapes import Serving
from sportello.version import __version__

router = APIRouter(tags=["Health"])


@router.get("/ready", summary="Tell whether turns can be stored; 503 if not")
async def ready(service: Serving) -> dict[str, str]:
    await service.store.check()
    return {"status": "ok"}


@router.get("/version", summary="Give the version of Rasa's API, and Sportello's own")
async def version() -> dict[str, str]:
    return {
        "version": RASA_VERSION,
        "minimum_compatible_version": RASA_VERSION,
        "sportello_version": __version__,
    }


@router.get(
    "/metrics",
    summary="Give counts for Prometheus",
    dependencies=[Depends(require_metrics_access)],
    response_class=PlainTextResponse,
)
def metrics() -> Response:
    return Response(exposition(), media_type="text/plain; version=0.0.4")
