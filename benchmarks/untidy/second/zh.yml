# These conversations are model-written, from a table of the repairs alone; docs/dialogue.md gives the blind scores.
conversations:
- conversation: 问杯数时换饮品
  steps:
  - user: "你好，想点个喝的"
  - user: "柠檬茶"
  - user: "啊不对，换成乌龙茶吧"
  - slot: {drink: 乌龙茶}
  - user: "两杯"
  - user: "少冰"
  - user: "对的"
  - action: action_order_tea
  - says: 2杯乌龙茶，备注：少冰

- conversation: 确认时改数量，带着一个好字
  steps:
  - user: "来三杯珍珠奶茶"
  - user: "半糖"
  - user: "好，不过改成4杯"
  - slot: {count: 4}
  - form: tea_form
  - user: "嗯嗯可以"
  - action: action_order_tea
  - says: 4杯珍珠奶茶，备注：半糖

- conversation: 更正不是姓名
  steps:
  - user: "想订个包间"
  - user: "6个人"
  - user: "等下，说错了，是八个人"
  - slot: {count: 8, name: null}
  - user: "王磊"
  - user: "没问题"
  - action: action_book_room
  - says: 王磊，8位

- conversation: 一次答两项，跳过备注
  steps:
  - user: "我要点单"
  - user: "乌龙茶 五杯"
  - slot: {drink: 乌龙茶, count: 5}
  - response: utter_ask_note
  - user: "这个跳过吧"
  - user: "确认"
  - action: action_order_tea
  - says: 5杯乌龙茶，备注：无

- conversation: 先说杯数，更正超出范围
  steps:
  - user: "帮我点些奶茶"
  - user: "先来3杯吧"
  - slot: {count: 3}
  - response: utter_ask_drink
  - user: "珍珠奶茶"
  - user: "去冰"
  - user: "不对，改成20杯"
  - response: utter_ask_tea_form_count
  - user: "那就10杯好了"
  - slot: {count: 10}
  - user: "好的"
  - action: action_order_tea
  - says: 10杯珍珠奶茶，备注：去冰

- conversation: 订包间时问营业时间和停车
  steps:
  - user: "晚上还有包厢吗"
  - user: "对了你们几点关门啊"
  - response: utter_hours
  - response: utter_ask_room_form_count
  - user: "五位"
  - user: "那边能停车不？"
  - says: 地下二层
  - slot: {name: null}
  - user: "李娜"
  - user: "行"
  - action: action_book_room
  - says: 李娜，5位

- conversation: 点单中途订包间，数量互不覆盖
  steps:
  - user: "我要两杯柠檬茶"
  - user: "等等，先帮我订个包间"
  - form: room_form
  - response: utter_ask_room_form_count
  - user: "7个人"
  - user: "陈先生"
  - user: "是的"
  - action: action_book_room
  - says: 陈先生，7位
  - user: "好，继续吧"
  - form: tea_form
  - slot: {drink: 柠檬茶, count: 2}
  - user: "不要糖"
  - user: "对"
  - action: action_order_tea
  - says: 2杯柠檬茶，备注：不要糖

- conversation: 点完奶茶不再订包间
  steps:
  - user: "订个4人的包间"
  - user: "哎我先点三杯乌龙茶"
  - form: tea_form
  - user: "热的"
  - user: "下单吧"
  - action: action_order_tea
  - says: 3杯乌龙茶，备注：热的
  - user: "不用了"
  - form: null
  - slot: {count: null, name: null}

- conversation: 算了不是备注，然后重新点
  steps:
  - user: "给我来两杯珍珠奶茶"
  - user: "唉算了算了，不要了"
  - form: null
  - slot: {drink: null, count: null, note: null}
  - user: "还是点个喝的吧"
  - response: utter_ask_drink
  - user: "柠檬茶一杯"
  - user: "跳过"
  - user: "ok"
  - action: action_order_tea
  - says: 1杯柠檬茶，备注：无

- conversation: 为什么，再说一遍，回上一步
  steps:
  - user: "我想定个包间"
  - user: "三个人"
  - user: "为啥要我名字啊"
  - response: utter_explain_name
  - slot: {name: null}
  - user: "没看清，再说一遍"
  - response: utter_ask_name
  - user: "回到上一步"
  - response: utter_ask_room_form_count
  - user: "4位"
  - user: "赵敏"
  - user: "没错"
  - action: action_book_room
  - says: 赵敏，4位

- conversation: 没说订什么，再问价钱
  steps:
  - user: "我想订"
  - user: "/order_tea"
  - form: tea_form
  - user: "一杯多少钱呀"
  - response: utter_price
  - slot: {count: null}
  - user: "那就珍珠奶茶吧"
  - user: "2"
  - user: "多加珍珠"
  - user: "好嘞"
  - action: action_order_tea
  - says: 2杯珍珠奶茶，备注：多加珍珠

- conversation: 连着三次没听懂
  steps:
  - user: "那个咕噜咋整"
  - user: "就是那玩意儿啊"
  - user: "asdfjkl"
  - says: 人工|真人|客服|工作人员
