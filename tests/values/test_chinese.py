"""Now is Wednesday 10 February 2027, 09:15."""

import pytest

from tests.support.values import read, table

TIMES = """
大后天 => 2027-02-13 day
下周五 => 2027-02-19 day
上個禮拜天 => 2027-02-07 day
二〇二八年三月三号 => 2028-03-03 day
零八年五月 => 2008-05-01 month
下个月15号 => 2027-03-15 day
五月的第三个星期二 => 2027-05-18 day
三月最后一天 => 2027-03-31 day
国庆节 => 2027-10-01 day
明天下午三点一刻 => 2027-02-11 15:15 minute
差一刻十二点 => 2027-02-10 11:45 minute
晚上８点０５分 => 2027-02-10 20:05 minute
周四三点 => 2027-02-11 03:00 hour
三天后 => 2027-02-13 09:00 hour
过去三周 => 2027-01-18..2027-02-08 week
明天下午三点到五点 => 2027-02-11 15:00..2027-02-11 18:00 hour
下周一到周五 => 2027-02-15..2027-02-20 day
7月13到15号 => 2027-07-13..2027-07-16 day
月底 => 2027-02-21..2027-03-01 day
两周内 => 2027-02-10 09:15..2027-02-24 second
星期五之前 => ..2027-02-12 day
"""

OTHER_VALUES = """
一亿零五百万 => number 105000000
两百五 => number 250
一千零一 => number 1001
3.5万 => number 35000
负三点一四 => number -3.14
两个人 => number 2
第二十一 => ordinal 21
一个半小时 => duration 90 minute
三个月 => duration 3 month
20美元 => money 20 USD
4元5美元 => money 4 $; money 5 USD
三块五 => money 3.5 $
人民币100元 => money 100 CNY
3号线 => number 3
"""

PLAIN_SENTENCES = """
帮我查一下四川的天气
十分感谢
千万不要忘记
有一点贵
早上好
农历八月十五
"""


@pytest.mark.parametrize(("text", "expected"), table(TIMES) + table(OTHER_VALUES))
def test_phrase(text, expected):
    assert read(text, "zh") == expected


@pytest.mark.parametrize("text", PLAIN_SENTENCES.strip().splitlines())
def test_words_that_only_look_like_values_are_left_alone(text):
    assert read(text, "zh") == ""
