"""The commonest Chinese holidays with a fixed date."""

from sportello.nlu.values.grammar import Rules
from sportello.nlu.values.holidays import fixed_holiday

RULES = Rules()
RULES.values(
    {
        "元旦 节?": fixed_holiday(1, 1, "元旦"),
        "情人节": fixed_holiday(2, 14, "情人节"),
        "三八? 妇女节": fixed_holiday(3, 8, "妇女节"),
        "五一? 劳动节": fixed_holiday(5, 1, "劳动节"),
        "六一? 儿童节": fixed_holiday(6, 1, "儿童节"),
        "教师节": fixed_holiday(9, 10, "教师节"),
        "国庆 节?": fixed_holiday(10, 1, "国庆节"),
        "平安夜": fixed_holiday(12, 24, "平安夜"),
        "圣诞 节?": fixed_holiday(12, 25, "圣诞节"),
    }
)
