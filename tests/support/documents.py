"""Makes documents in the formats that offices use, and a site that serves them."""

import io
from zlib import crc32

from aiohttp import web
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

STYLES = getSampleStyleSheet()


def shown(passages):
    return [(passage.label, passage.text) for passage in passages]


def saved(document):
    document.save(content := io.BytesIO())
    return content.getvalue()


def pdf(*story, on_page=lambda canvas, page: None, **options):
    """A string is a paragraph, or a heading if it starts with `# `."""
    flowables = [_paragraph(each) if isinstance(each, str) else each for each in story]
    document = SimpleDocTemplate(content := io.BytesIO(), title="", **options)
    document.build(flowables, onFirstPage=on_page, onLaterPages=on_page)
    return content.getvalue()


def _paragraph(text):
    style = "Heading2" if text.startswith("# ") else "BodyText"
    return Paragraph(text.removeprefix("# "), STYLES[style])


def site(pages):
    """A reply for `scripted`, from HTML, bytes or replies by path. `sent` lists what it sent."""

    def reply(request):
        page = pages.get(request.path)
        if page is None or callable(page):
            return page(request) if page else web.Response(status=404)
        body = page.encode() if isinstance(page, str) else page
        if request.headers.get("If-None-Match") == (tag := f'"{crc32(body)}"'):
            return web.Response(status=304)
        reply.sent.append(request.path)
        kind = "text/html" if isinstance(page, str) else "application/octet-stream"
        return web.Response(body=body, content_type=kind, headers={"ETag": tag})

    reply.sent = []
    return reply
