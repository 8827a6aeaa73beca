"""Files that hold many documents: question-and-answer CSV, and JSON Lines."""

from sportello.answers.codes import BAD_RECORD
from sportello.answers.documents import FAQ, Document, Part, Passage
from sportello.answers.reading.cutting import cut
from sportello.answers.reading.markdown import write_markdown
from sportello.answers.reading.outline import Outline
from sportello.core.errors import Place, Problems
from sportello.core.jsontext import loads
from sportello.languages import all_words
from sportello.project.tables import read_table

_HEADINGS = {name: all_words("tables", name) for name in ("question", "answer", "url")}
_REQUIRED = ("question", "answer")
_FIELDS = ("id", "title", "text", "url", "type", "origin", "wp_id", "read_by")


def read_questions(
    text: str, source: str, shown_as: str, problems: Problems
) -> list[Passage] | None:
    """`None` for a CSV that has no columns of questions and answers."""
    rows = read_table(text, shown_as, _HEADINGS, set(_REQUIRED).issubset, problems)
    if rows is None:
        return None
    passages: list[Passage] = []
    for row, place in rows:
        if missing := next((name for name in _REQUIRED if not row[name]), None):
            message = f"The row has no {missing}, and is left out."
            problems.warn(BAD_RECORD, message, place, "Fill it in or delete it.")
            continue
        title = " ".join(row["question"].split())
        document = Document(source, source, title, row.get("url", ""), FAQ)
        passages += cut(document, [Part("", row["answer"])])
    return passages


def read_json_lines(text: str, source: str, shown_as: str, problems: Problems) -> list[Passage]:
    passages: list[Passage] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = _fields(line)
        except ValueError as error:
            fix = 'Write one object a line, such as {"id": "vpn", "title": "VPN", "text": "..."}.'
            message = f"The line is left out: {error}."
            problems.warn(BAD_RECORD, message, Place(shown_as, number), fix)
            continue
        outline = Outline(" ".join(fields.get("title", "").split()))
        # What `documents pull` has read is not read again, or a page about tags would lose them.
        write = Outline.write_sections if fields.pop("read_by", None) else write_markdown
        write(outline, fields.pop("text"))
        fields = {"id": f"{source}:{number}"} | fields | {"title": outline.title}
        passages += cut(Document(source=source, **fields), outline.parts)
    return passages


def _fields(line: str) -> dict[str, str]:
    try:
        record = loads(line.strip())
    except ValueError as error:
        raise ValueError(f"it is not JSON ({str(error).replace('line 1 ', '')})") from None
    if not isinstance(record, dict):
        raise ValueError("it is not an object")
    record = {key.strip().lower(): value for key, value in record.items()}
    fields = {name: record[name] for name in _FIELDS if record.get(name) not in (None, "")}
    for name, value in fields.items():
        if isinstance(value, list | dict):
            raise ValueError(f'"{name}" is not text')
    if not any(map(str.isalnum, str(fields.get("text", "")))):
        raise ValueError('it has no "text"')
    return {name: str(value).strip() for name, value in fields.items()}
