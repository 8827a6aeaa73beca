"""Makes documents in the formats that offices use."""

import io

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
