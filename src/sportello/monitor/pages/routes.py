"""Every route of the monitor, and who may use it."""

from starlette.middleware import Middleware
from starlette.routing import Mount, Route, Router
from starlette.staticfiles import StaticFiles

from sportello.monitor.pages import (
    access,
    api,
    figures,
    inbox,
    interactions,
    review,
    settings,
    taught,
    trial,
)
from sportello.monitor.pages.access import ADMINS, ANYONE, STAFF
from sportello.monitor.site import Site

PAGES = (
    ("GET", "/sign-in", access.show_sign_in, ANYONE),
    ("POST", "/sign-in", access.sign_in, ANYONE),
    ("POST", "/sign-out", access.sign_out, STAFF),
    ("GET", "/", figures.dashboard, ADMINS),
    ("GET", "/trend", figures.trend, ADMINS),
    ("GET", "/anomalies", figures.anomalies, ADMINS),
    ("GET", "/interactions", interactions.show_list, ADMINS),
    ("POST", "/interactions", interactions.apply_filters, ADMINS),
    ("GET", "/interactions.csv", interactions.export, ADMINS),
    ("GET", "/interactions/{id:int}", interactions.detail, ADMINS),
    ("GET", "/interactions/{id:int}/conversation", interactions.conversation, ADMINS),
    ("GET", "/review", review.show, ADMINS),
    ("POST", "/review", review.settle, ADMINS),
    ("POST", "/review/stories", review.save_conversation, ADMINS),
    ("POST", "/review/training", taught.train, ADMINS),
    ("GET", "/taught", taught.show, ADMINS),
    ("POST", "/taught", taught.change, ADMINS),
    ("GET", "/try", trial.show, ADMINS),
    ("POST", "/try", trial.say, ADMINS),
    ("GET", "/inbox", inbox.show_list, STAFF),
    ("GET", "/inbox/{id:int}", inbox.show, STAFF),
    ("POST", "/inbox/{id:int}/claim", inbox.claim, STAFF),
    ("POST", "/inbox/{id:int}/reply", inbox.reply, STAFF),
    ("POST", "/inbox/{id:int}/give-back", inbox.give_back, STAFF),
    ("GET", "/settings", settings.show, ADMINS),
    ("POST", "/settings", settings.submit, ADMINS),
    ("POST", "/settings/ingest-key", settings.renew_ingest_key, ADMINS),
)


def build_router(site: Site) -> Router:
    routes = [
        Mount("/static", StaticFiles(packages=[("sportello.monitor", "static")])),
        Route("/api/summary", access.for_programs(site, api.summary)),
        Route("/api/ingest", access.for_programs(site, api.ingest), methods=["POST"]),
        *(
            Route(path, access.for_people(site, page, roles), methods=[method])
            for method, path, page, roles in PAGES
        ),
        Route("/{anything:path}", access.for_people(site, access.not_found, STAFF)),
    ]
    return Router(routes, middleware=[Middleware(access.ProtectiveHeaders)])
