"""The operation `calculate`."""

from collections.abc import Iterator
from decimal import Decimal, Overflow

from sportello.actions.operations.arithmetic import NotArithmeticError, evaluate, written
from sportello.actions.operations.inputs import just_given, pick
from sportello.actions.operations.managers import filled_slots
from sportello.core.action import Context
from sportello.core.phrases import Phrase
from sportello.languages import all_words, base_language

EXPRESSION_SLOTS = all_words("operations", "expression_slots")

RESULT = Phrase("utter_calculate_result")
BY_ZERO = Phrase("utter_calculate_by_zero")
TOO_LARGE = Phrase("utter_calculate_too_large")
UNDEFINED = Phrase("utter_calculate_undefined")
NOT_UNDERSTOOD = Phrase("utter_calculate_not_understood")


async def calculate(context: Context) -> None:
    decimal_mark = "." if base_language(context.language) in ("en", "zh") else ","
    try:
        result = _first_result(context, decimal_mark)
    except ZeroDivisionError:
        BY_ZERO.say(context)
    except (Overflow, OverflowError):
        TOO_LARGE.say(context)
    except ArithmeticError:
        UNDEFINED.say(context)
    else:
        if result is None:
            NOT_UNDERSTOOD.say(context)
        else:
            RESULT.say(context, result=written(result, decimal_mark))


def _first_result(context: Context, decimal_mark: str) -> Decimal | None:
    for text in filter(None, _candidates(context)):
        try:
            return evaluate(str(text), decimal_mark)
        except NotArithmeticError:
            continue
    return None


def _candidates(context: Context) -> Iterator[object]:
    given = just_given(context)
    yield pick(given, EXPRESSION_SLOTS)
    yield context.text
    # A message with figures of its own must not get the result of an earlier calculation.
    if not any(map(str.isdigit, context.text)):
        yield pick(filled_slots(context), EXPRESSION_SLOTS)
