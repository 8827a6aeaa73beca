"""Chinese numbers and ordinals. Rules are in simplified characters; others are folded to them."""

from sportello.values.grammar import Rules, Term
from sportello.values.numerals import Number, Ordinal, add, multiply, negate, with_decimals

_DIGITS = {char: n for n, char in enumerate("零一二三四五六七八九")} | {"两": 2}
_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_NUMERALS = "".join([*_DIGITS, *_SCALES])
MEASURES = (
    "个 位 人 张 件 只 本 次 份 杯 瓶 间 台 辆 名 条 套 岁 楼 层 包 盒 箱 双 斤 晚 口 笔 期 倍"
)


def _read(text: str) -> int | None:
    """Splits at the largest scale: 三万五千 is 三 times 万, plus 五千."""
    scale = max(text, key=lambda char: _SCALES.get(char, 0))
    if scale not in _SCALES:
        return _DIGITS.get(text)
    size = _SCALES[scale]
    head, _, tail = text.partition(scale)
    count = _read(head) if head else 1
    rest = _read(tail.lstrip("零") or "零")
    if not count or rest is None or rest >= size or (count > 9 and size < 10**4):
        return None
    # The last scale may go unsaid: 两百五 is 250.
    return count * size + (rest * size // 10 if len(tail) == 1 and rest < 10 else rest)


def _digit_by_digit(text: str) -> str:
    return "".join(str(_DIGITS[char]) for char in text)


def _number(text: str) -> Number | None:
    if all(char in _DIGITS for char in text) and (len(text) > 2 or "零" in text):
        return Number(int(_digit_by_digit(text)))
    value = _read(text) if text[0] not in "万亿" else None
    return None if value is None else Number(value, is_spelled=True)


RULES = Rules()
rule = RULES.add

RULES.variants = str.maketrans(
    "〇壹贰貳叁參肆伍陆陸柒捌玖拾佰仟萬億兩點個負週禮號後時鐘鍾這現過來從間內幣塊錢圓歐鎊節聖誕國慶勞動"
    "兒婦於約幾當該頭張歲筆聽尋舊農曆陰紀",
    "零一二二三三四五六六七八九十百千万亿两点个负周礼号后时钟钟这现过来从间内币块钱圆欧镑节圣诞国庆劳动"
    "儿妇于约几当该头张岁笔听寻旧农历阴纪",
)
RULES.shape(f"([{_NUMERALS}]{{1,24}})", _number, _NUMERALS)
RULES.shape(
    "点([零一二三四五六七八九]{1,12})(?![十百分刻])",
    lambda text: Term("decimals", _digit_by_digit(text)),
    "点",
)
RULES.terms("scale", _SCALES | {"十万": 10**5, "百万": 10**6, "千万": 10**7, "万亿": 10**12})
RULES.values({"俩": Number(2), "廿": Number(20, 10), "卅": Number(30, 10), "半打": Number(6)})
rule("<int> <decimals>", with_decimals)
rule(
    "<number> <scale>",
    lambda number, scale: None if number.is_spelled else multiply(number, scale),
)
rule("<number> 多|余 <scale>", multiply)
RULES.terms("large", {"百万": 10**6, "千万": 10**7, "亿": 10**8})
rule("<number> 个 多? <large>", multiply)
rule("半 个? <large>", lambda scale: Number(scale // 2))
rule("<int> 个 半 <large>", lambda whole, scale: multiply(Number(whole + 0.5), scale))
rule("<number> 零? <number>", add)
rule("<int> 打", lambda dozens: Number(dozens * 12))
rule("<int> 分之 <amount>", lambda whole, part: Number(part / whole) if whole else None)
rule("<int> 又 <amount>", lambda whole, part: Number(whole + part) if part < 1 else None)
rule("负 <amount>", negate)
rule("第 <int>", Ordinal)

# A numeral on its own is as often part of a word or a name: 一起, 四川, 张三.
RULES.doubt(
    "|".join(_DIGITS) + "|十",
    before="是 选 为 共 买 等 于 加 减 乘 除 以",
    after=f"{MEASURES} 加 减 乘 除",
)
RULES.doubt("一", after=MEASURES)
RULES.doubt("百|千|千万|一打")
RULES.idioms(
    "万一|一一|一下|一起|一块儿|一点点|一点儿|乱七八糟|三三两两|一五一十|十全十美|千方百计"
)
