from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.actions.operations.calculate import NotArithmeticError, calculate, evaluate, written
from sportello.core.domain import Domain, Variation
from tests.support.actions import context, said

ITALIAN = """
    quanto fa 12 per 7 = 84; 3,5 più 2 = 5,5; 3.5 piu' 2 = 5,5; calcola (3 + 4) * 2 = 14
    Quanto fa 100 / 8? = 12,5; 10 diviso per 4 = 2,5; 10 : 4 = 2,5; calcola: 2+2 = 4
    il 15% di 80 = 12; il 20 per cento di 50 = 10; radice quadrata di 81 = 9; 5 al quadrato = 25
    la radice cubica di 27 = 3; 2 elevato a 10 = 1024; 2 alla terza = 8; 2 elevato alla 5 = 32
    dodici per sette = 84; ventitré meno ventuno = 2; centottanta diviso due = 90
    duemilatrecentoventotto più uno = 2329; tre virgola cinque per due = 7; 1.000 + 1 = 1001
    1.234,5 x 2 = 2469; per favore calcola 2+2 per me = 4; sei capace di fare 2 + 2 = 4
    somma 2 e 3 = 5; dividi 10 per 2 = 5; sottrai 2 da 5 = 3; moltiplica 3 per 4 = 12
    la metà di 9 = 4,5; 5 euro più 3 euro = 8; un milione diviso 4 = 250000; sei per sei = 36
    quant'è 7 per 8 = 56; centotto + 1 = 109; 3 per cento di 200 = 6; il quadrato di 5 + 1 = 26
    un milione e mezzo per 2 = 3000000; tre virgola uno quattro + 0.125 = 3,265; 5 mila + 1 = 5001
"""
ENGLISH = """
    15% of 80 = 12; what's 12 times 7? = 84; 2+3*4 = 14; 2^3^2 = 512; -2^2 = -4; 2**-1 = 0.5
    0.1 + 0.2 = 0.3; 1/3 = 0.333333333333; 1/3*3 = 1; 1,000 * 2 = 2000; 3,5 + 1 = 4.5; 3² = 9
    the square root of 16 plus 1 = 5; sqrt(2) = 1.41421356237; cube root of -8 = -2; √9 = 3
    2 to the power of 8 = 256; 2 to the 3rd = 8; 2 to the third power = 8; 2(3+4) = 14
    one hundred and five minus twenty-one = 84; two thousand three hundred + 1 = 2301
    80 + 15% = 92; 10 % 3 = 1; 10 divided by 4 = 2.5; add 2 and 3 = 5; 3x4 = 12; 2+2= = 4
    subtract 2 from 5 = 3; 2^64 = 18446744073709551616; 10^100 = 1e+100; 1.5 million / 3 = 500000
    calculate 2+2! = 4; 1e3 + .5 = 1000.5; six times seven = 42; sixty + sixteen = 76
    one point two million + 1 = 1200001; twenty - one + 2 = 21; a few sums: 5m + 3m = 8
    12乘以7等于多少 = 84; 三加五 = 8; 80的15% = 12; 根号9 = 3; 2的10次方 = 1024; （1＋2）×3 = 9
    一百零五减二十一 = 84; 三百五加1 = 351; 帮我算一下100除以8 = 12.5; 80的百分之十五 = 12
"""


def cases(table, mark):
    rows = (each.strip() for line in table.splitlines() for each in line.split(";"))
    return [(*row.rsplit(" = ", 1), mark) for row in rows if row]


@pytest.mark.parametrize(("text", "result", "mark"), cases(ITALIAN, ",") + cases(ENGLISH, "."))
def test_sums_in_signs_and_words(text, result, mark):
    assert written(evaluate(text, mark), mark) == result


@pytest.mark.parametrize(
    "text",
    [
        *("", "hello", "42", "2 +", "2 3", "(2 + 3", "1.2.3 + 1", "two three plus one"),
        "a third of 9 + 1",
        *("log 100 + 2", "sin(30) + 1", "5! + 1", "2 + 2 and then 3 + 3", "2 + 3 or so times 4"),
        *("__import__('os').getcwd()", "(" * 200 + "1" + ")" * 200, "1+" * 5000 + "1", "{{7*7}}"),
    ],
)
def test_what_is_in_doubt_is_not_guessed(text):
    with pytest.raises(NotArithmeticError):
        evaluate(text)


@pytest.mark.parametrize(
    ("text", "language", "reply"),
    [
        ("quanto fa 3,5 più 2", "it", "Il risultato è 5,5."),
        ("1 / 0", "it", "per zero"),
        ("0 / (2 - 2)", "en", "by zero"),
        ("0^-1", "en", "by zero"),
        ("9^9^9", "en", "too large"),
        ("sqrt(-1)", "en", "real numbers"),
        ("你好", "zh-CN", "没看懂"),
    ],
)
async def test_every_outcome_gets_a_polite_reply(text, language, reply):
    made = context("__calculate", text, language=language)
    await calculate(made)
    assert reply in said(made)[0]


@pytest.mark.parametrize(
    ("text", "entities", "reply"),
    [
        ("1 + 1", [{"entity": "EXPRESSION", "value": "6 * 7"}], "is 42"),
        ("1 + 1", [], "is 2"),
        ("yes, go on", [], "is 25"),
        ("1 +", [], "could not read"),
    ],
)
async def test_slots_come_first_unless_they_are_stale(text, entities, reply):
    made = context("__calculate", text, entities=entities, slots={"expression": "5 * 5"})
    await calculate(made)
    assert reply in said(made)[0]


async def test_a_project_rewords_the_result():
    own = {"utter_calculate_result": (Variation(content={"text": "= {result}"}),)}
    made = context("__calculate", "2 + 2", domain=Domain(responses=own))
    await calculate(made)
    assert (said(made), made.messages[0]["result"]) == (["utter_calculate_result"], "4")


SIGNS = {
    "+": (Fraction.__add__, ["+", " plus ", " più ", "加"]),
    "-": (Fraction.__sub__, ["-", " minus ", " meno ", "减"]),
    "*": (Fraction.__mul__, ["*", " times ", " per ", "×"]),
}


@st.composite
def combined(draw, parts):
    (left, a), (right, b) = draw(parts), draw(parts)
    operation, spellings = SIGNS[draw(st.sampled_from("+-*"))]
    return f"({left}{draw(st.sampled_from(spellings))}{right})", operation(a, b)


numbers = st.integers(-9999, 9999).map(lambda n: (str(Decimal(n) / 100), Fraction(n, 100)))


@given(combined(st.recursive(numbers, combined, max_leaves=5)))
def test_it_agrees_with_exact_fractions(case):
    text, value = case
    assert Fraction(evaluate(text)) == value


PIECES = """
    0 1 9 999 1e999 0.0 1,5 + - * / ^ % ( ) √ ∛ ² mod of per cento mila and from subtract
    virgola point twenty 万 十 的 百分之 half x . ٣ é
"""


@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=12).map("".join) | st.text())
def test_any_text_gives_a_number_or_a_known_refusal(text):
    try:
        number = evaluate(text)
    except (NotArithmeticError, ArithmeticError):
        return
    assert number.is_finite()
    assert len(written(number)) < 60
