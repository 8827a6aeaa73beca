"""The operation `calculate`."""

from collections.abc import Iterator
from decimal import Decimal, Overflow

from sportello.actions.operations.arithmetic import NotArithmeticError, evaluate, written
from sportello.actions.operations.inputs import just_given, pick
from sportello.actions.operations.managers import filled_slots
from sportello.core.action import Context
from sportello.core.phrases import Phrase, base_language

EXPRESSION_SLOTS = ("expression", "espressione", "math_expression", "calculation", "calcolo")

RESULT = Phrase(
    "utter_calculate_result",
    en="The result is {result}.",
    it="Il risultato è {result}.",
    zh="结果是 {result}。",
)
BY_ZERO = Phrase(
    "utter_calculate_by_zero",
    en="Sorry, a number cannot be divided by zero.",
    it="Mi dispiace, non si può dividere per zero.",
    zh="抱歉，除数不能为零。",
)
TOO_LARGE = Phrase(
    "utter_calculate_too_large",
    en="Sorry, that number is too large for me to work out.",
    it="Mi dispiace, quel numero è troppo grande per me.",
    zh="抱歉，这个数太大了，我算不出来。",
)
UNDEFINED = Phrase(
    "utter_calculate_undefined",
    en="Sorry, that has no result among the real numbers.",
    it="Mi dispiace, non ha un risultato tra i numeri reali.",
    zh="抱歉，这在实数范围内没有结果。",
)
NOT_UNDERSTOOD = Phrase(
    "utter_calculate_not_understood",
    en="I could not read that calculation. Can you write it with numbers and signs?",
    it="Non ho capito il calcolo. Puoi scriverlo con numeri e simboli?",
    zh="我没看懂这个算式。可以用数字和运算符号再写一遍吗？",
)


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
