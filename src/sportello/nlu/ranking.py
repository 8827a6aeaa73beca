"""Turns the probabilities of intents into Rasa's ranking, response selection and fallback."""

from collections.abc import Mapping
from heapq import nlargest

from sportello.core.domain import Domain
from sportello.core.jsontext import JsonObject
from sportello.core.names import RESPONSE_PREFIX
from sportello.nlu.settings import FallbackSettings

RANKING_LENGTH = 10


def rank_intents(probabilities: Mapping[str, float], domain: Domain) -> JsonObject:
    """The keys of a parse that concern intents. `faq` is as likely as all `faq/...` together."""
    totals: dict[str, float] = {}
    retrieval: dict[str, dict[str, float]] = {}
    for name, probability in probabilities.items():
        intent, slash, _ = name.partition("/")
        totals[intent] = totals.get(intent, 0.0) + probability
        if slash:
            retrieval.setdefault(intent, {})[name] = probability
    if not totals:
        return {"intent": {"name": None, "confidence": 0.0}}
    ranking = [{"name": name, "confidence": min(value, 1.0)} for name, value in _best(totals)]
    parse: JsonObject = {"intent": dict(ranking[0]), "intent_ranking": ranking}
    if retrieval:
        selections = {name: _select(keys, domain) for name, keys in retrieval.items()}
        default = selections[max(retrieval, key=totals.__getitem__)]
        parse["response_selector"] = {
            "all_retrieval_intents": sorted(retrieval),
            "default": default,
            **selections,
        }
    return parse


def apply_fallback(parse: JsonObject, settings: FallbackSettings) -> JsonObject:
    """Puts the fallback intent first, at the threshold's confidence, if the best is doubtful."""
    ranking = parse.get("intent_ranking", [])
    lead = ranking[0]["confidence"] - ranking[1]["confidence"] if len(ranking) > 1 else 1.0
    if parse["intent"]["confidence"] >= settings.threshold and lead >= settings.ambiguity_threshold:
        return parse
    fallback = {"name": settings.intent, "confidence": settings.threshold}
    return parse | {"intent": fallback, "intent_ranking": [dict(fallback), *ranking]}


def _select(probabilities: Mapping[str, float], domain: Domain) -> JsonObject:
    total = sum(probabilities.values()) or 1.0
    best = _best(probabilities)
    ranking = [{"confidence": value / total, "intent_response_key": key} for key, value in best]
    action = RESPONSE_PREFIX + best[0][0]
    responses = [dict(variation.content) for variation in domain.responses.get(action, ())]
    response = {"responses": responses, **ranking[0], "utter_action": action}
    return {"response": response, "ranking": ranking}


def _best(probabilities: Mapping[str, float]) -> list[tuple[str, float]]:
    return nlargest(RANKING_LENGTH, probabilities.items(), key=lambda item: item[1])
