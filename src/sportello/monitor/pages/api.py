"""The routes for programs: a summary to read, and a way in for other bots' turns."""

import hmac

from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from sportello.monitor.ingest import INGEST_KEY_DIGEST, Delivery, digest, store_turns
from sportello.monitor.log.indicators import IN_EVERY_LOG, indicators_of
from sportello.monitor.visit import Visit


async def summary(visit: Visit) -> Response:
    await _require_admin(visit, _bearer_token(visit))
    period = visit.period
    tally = await visit.log.read(lambda reader: reader.tally(period.span))
    available = indicators_of(await visit.log.rows())
    return JSONResponse(
        {
            "period": period.name,
            "from": period.start.isoformat(timespec="milliseconds"),
            "to": period.end.isoformat(timespec="milliseconds"),
            "total": tally.total,
            "completed": tally.completed,
            "mean_ms": tally.mean_ms,
            "median_ms": tally.median_ms,
            "p95_ms": tally.p95_ms,
            **dict.fromkeys(IN_EVERY_LOG),
            **{key: tally.counts[key] for key in available},
            "warnings": [notice.text for notice in visit.notices],
        }
    )


async def ingest(visit: Visit) -> Response:
    if visit.site.fixed_log:
        raise HTTPException(404, "This monitor only reads. Start it without --database.")
    token = _bearer_token(visit)
    key = visit.settings.ingest_key
    expected = digest(key) if key else await visit.site.values.get(INGEST_KEY_DIGEST)
    if not (expected and hmac.compare_digest(digest(token), expected)):
        await _require_admin(visit, token)
    try:
        delivery = Delivery.model_validate_json(await visit.request.body())
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "body"
        raise HTTPException(422, f"{where}: {fault['msg']}.") from None
    stored = await store_turns(visit.site.store, delivery.turns)
    return JSONResponse({"stored": stored, "repeated": len(delivery.turns) - stored})


def _bearer_token(visit: Visit) -> str:
    scheme, _, token = visit.request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def _require_admin(visit: Visit, token: str) -> None:
    account = await visit.site.accounts.verify_token(token) if token else None
    if account is None:
        challenge = {"WWW-Authenticate": "Bearer"}
        raise HTTPException(401, "Send a valid token: Authorization: Bearer TOKEN.", challenge)
    if account.role != "admin":
        raise HTTPException(403, "This route is for administrators.")
