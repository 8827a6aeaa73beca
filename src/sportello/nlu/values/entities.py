"""The entity that Rasa makes of one of Duckling's matches."""

from sportello.core.jsontext import JsonObject

EXTRACTOR = "DucklingEntityExtractor"


def make_entity(text: str, start: int, end: int, dimension: str, info: JsonObject) -> JsonObject:
    value = info.get("value")
    if info.get("type") == "interval":
        value = {side: info.get(side, {}).get("value") for side in ("to", "from")}
    return {
        "start": start,
        "end": end,
        "text": text[start:end],
        "value": value,
        "confidence": 1.0,
        "additional_info": info,
        "entity": dimension,
        "extractor": EXTRACTOR,
    }
