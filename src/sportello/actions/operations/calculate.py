"""The operation `calculate`: decimal arithmetic of bounded size, so every answer is quick."""

import decimal
from collections.abc import Iterator
from decimal import Decimal, Overflow

from sportello.actions.operations.inputs import just_given, pick
from sportello.actions.operations.managers import filled_slots
from sportello.actions.operations.spoken import Token, read_tokens
from sportello.core.action import Context
from sportello.core.phrases import Phrase
from sportello.languages import all_words
from sportello.values.locales import Locale

EXPRESSION_SLOTS = all_words("operations", "expression_slots")

RESULT = Phrase("utter_calculate_result")
BY_ZERO = Phrase("utter_calculate_by_zero")
TOO_LARGE = Phrase("utter_calculate_too_large")
UNDEFINED = Phrase("utter_calculate_undefined")
NOT_UNDERSTOOD = Phrase("utter_calculate_not_understood")

MAX_CHARACTERS = 500
MAX_DEPTH = 50
EXACT_DIGITS = 40
"""Whole numbers up to this length are written in full."""
SHOWN_DIGITS = 12

_ARITHMETIC = decimal.Context(prec=60, Emax=308, Emin=-308)


async def calculate(context: Context) -> None:
    decimal_mark = "," if Locale.parse(context.language).has_decimal_comma else "."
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


class NotArithmeticError(ValueError):
    """The text holds no calculation, or one that could be read in more than one way."""


def evaluate(text: str, decimal_mark: str = ".") -> Decimal:
    """Raises `ZeroDivisionError`, `decimal.Overflow` or, with no real result, `ArithmeticError`."""
    if len(text) > MAX_CHARACTERS:
        raise NotArithmeticError
    with decimal.localcontext(_ARITHMETIC):
        try:
            tokens = read_tokens(text, decimal_mark)
        except ValueError:
            raise NotArithmeticError from None
        return _Parser(tokens).whole()


def written(number: Decimal, decimal_mark: str = ".") -> str:
    # Dropping the last digits first makes 1 / 3 * 3 come out as 1.
    number = number.normalize(decimal.Context(prec=EXACT_DIGITS + 10))
    if number.adjusted() >= EXACT_DIGITS or number != number.to_integral_value():
        digits = max(SHOWN_DIGITS, number.adjusted() + 5 if number.adjusted() < EXACT_DIGITS else 0)
        number = number.normalize(decimal.Context(prec=digits))
    text = format(number, "f" if -SHOWN_DIGITS < number.adjusted() < EXACT_DIGITS else "e")
    return text.replace(".", decimal_mark) if number else "0"


class _Parser:
    """One method for each level of precedence, from the loosest to the tightest."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens
        self._position = 0
        self._depth = 0

    def whole(self) -> Decimal:
        value = self._sum()
        if self._position < len(self._tokens):
            raise NotArithmeticError
        return value

    def _sum(self) -> Decimal:
        value = self._product()
        while sign := self._take("+", "-"):
            start = self._position
            term = self._product()
            if self._tokens[start + 1 : self._position] == ["%"]:
                term *= value  # As on a calculator, 80 + 15% is 92.
            value += term if sign == "+" else -term
        return value

    def _product(self) -> Decimal:
        value = self._signed()
        while sign := self._take("*", "/", "mod", "of") or self._peek("(", "sqrt", "cbrt"):
            factor = self._signed()
            if sign in ("/", "mod") and not factor:
                raise ZeroDivisionError
            if sign == "mod":
                value -= factor * (value / factor).to_integral_value(decimal.ROUND_FLOOR)
            else:
                value = value / factor if sign == "/" else value * factor
        return value

    def _signed(self) -> Decimal:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise NotArithmeticError
        match self._take("+", "-", "sqrt", "cbrt", "square", "cube", "percent"):
            case "+":
                value = self._signed()
            case "-":
                value = -self._signed()
            case "sqrt":
                value = self._signed().sqrt()
            case "cbrt":
                value = self._signed()
                value = (abs(value) ** (Decimal(1) / 3)).copy_sign(value)
            case "square":
                value = self._signed() ** 2
            case "cube":
                value = self._signed() ** 3
            case "percent":
                value = self._signed() / 100
            case _:
                value = self._power()
        self._depth -= 1
        return value

    def _power(self) -> Decimal:
        base = self._operand()
        if self._take("%"):
            base /= 100
        if not self._take("^"):
            return base
        exponent = self._signed()
        if not base and exponent < 0:
            raise ZeroDivisionError
        return base**exponent if exponent else Decimal(1)

    def _operand(self) -> Decimal:
        if self._take("("):
            value = self._sum()
            if not self._take(")"):
                raise NotArithmeticError
            return value
        token = self._tokens[self._position] if self._position < len(self._tokens) else None
        if not isinstance(token, Decimal):
            raise NotArithmeticError
        self._position += 1
        return token

    def _peek(self, *signs: str) -> str | None:
        upcoming = self._tokens[self._position : self._position + 1]
        return next((sign for sign in signs if sign in upcoming), None)

    def _take(self, *signs: str) -> str | None:
        sign = self._peek(*signs)
        self._position += sign is not None
        return sign
