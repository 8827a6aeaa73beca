# These conversations are model-written from the table of repairs, without sight of the code.
# The comment above each one names the rows that it covers.
conversations:
# rows: correct, several
- conversation: 确认时发现点错了
  steps:
  - user: "帮我搞两杯乌龙茶"
  - slot: {drink: 乌龙茶, count: 2}
  - user: "去冰三分糖"
  - user: "哎呀点错了 她要的是柠檬茶"
  - response: utter_corrected
  - slot: {drink: 柠檬茶, count: 2}
  - form: tea_form
  - user: "对 就这样"
  - action: action_order_tea
  - says: 2杯柠檬茶，备注：去冰三分糖

# rows: correct
- conversation: 改过的人数要重新检查
  steps:
  - user: "还有包间吗 想订一个"
  - user: "7位"
  - response: utter_ask_name
  - user: "等等 人数改成13个"
  - form: room_form
  - slot: {name: null}
  - user: "那就10个吧"
  - slot: {count: 10}
  - user: "赵敏"
  - user: "行 订吧"
  - action: action_book_room
  - says: 赵敏，10位

# rows: several, skip
- conversation: 先说杯数，再跳过备注
  steps:
  - user: "我想点些喝的"
  - response: utter_ask_drink
  - user: "先来4杯吧"
  - slot: {count: 4, drink: null}
  - user: "珍珠奶茶好了"
  - response: utter_ask_note
  - user: "这个不用填 跳过吧"
  - user: "ok下单"
  - action: action_order_tea
  - says: 4杯珍珠奶茶，备注：无

# rows: question
- conversation: 订包间时问停车和打烊
  steps:
  - user: "麻烦给我留个包间"
  - user: "对了你们那边好停车不"
  - source: shop.md
  - response: utter_ask_room_form_count
  - user: "五个人"
  - user: "晚上几点关门啊"
  - response: [utter_hours, utter_ask_name]
  - slot: {name: null, count: 5}
  - user: "孙浩"
  - user: "嗯 没错"
  - action: action_book_room
  - says: 孙浩，5位

# rows: switch, several
- conversation: 杯数和人数互不覆盖
  steps:
  - user: "柠檬茶来3杯"
  - response: utter_ask_note
  - user: "哦对 先帮我订个包间"
  - form: room_form
  - response: utter_ask_room_form_count
  - user: "9个人"
  - user: "周婷"
  - user: "是的"
  - action: action_book_room
  - says: 周婷，9位
  - response: utter_ask_resume
  - user: "好 接着点"
  - response: utter_ask_note
  - slot: {drink: 柠檬茶, count: 3}
  - user: "多放点柠檬"
  - user: "可以的"
  - action: action_order_tea
  - says: 3杯柠檬茶，备注：多放点柠檬

# rows: cancel, several
- conversation: 不要了不是备注
  steps:
  - user: "要六杯珍珠奶茶"
  - response: utter_ask_note
  - user: "算了算了 不喝了"
  - response: utter_cancelled
  - form: null
  - slot: {drink: null, count: null, note: null}

# rows: switch, question
- conversation: 点完奶茶不再订包间
  steps:
  - user: "订包间 4个人"
  - user: "等下 我先点乌龙茶 要2杯"
  - form: tea_form
  - user: "一杯多少钱来着"
  - response: [utter_price, utter_ask_note]
  - slot: {count: 2, note: null}
  - user: "不要加糖"
  - user: "确认"
  - action: action_order_tea
  - says: 2杯乌龙茶，备注：不要加糖
  - response: utter_ask_resume
  - user: "先不用了"
  - form: null
  - slot: {count: null, name: null}

# rows: why, skip
- conversation: 姓名有解释，不能跳过
  steps:
  - user: "我们八个人 想要个包间"
  - response: utter_ask_name
  - user: "问名字干嘛"
  - response: utter_explain_name
  - slot: {name: null}
  - user: "这步能跳过不"
  - response: utter_cannot_skip
  - slot: {name: null}
  - user: "吴建国"
  - user: "好嘞"
  - action: action_book_room
  - says: 吴建国，8位

# rows: back, repeat
- conversation: 重复和返回都不是备注
  steps:
  - user: "我要点柠檬茶"
  - user: "5杯"
  - user: "啥 刚没看清 再发一遍"
  - says: 有什么备注吗
  - slot: {note: null}
  - user: "退回上一个问题"
  - response: utter_ask_tea_form_count
  - user: "7杯"
  - user: "打包带走"
  - user: "对对对"
  - action: action_order_tea
  - says: 7杯柠檬茶，备注：打包带走

# rows: ambiguous
- conversation: 奶茶还是包间
  steps:
  - user: "我想订一下"
  - response: utter_ask_which
  - says: [点奶茶, 订包间]
  - user: "/book_room"
  - user: "3位"
  - user: "郑凯"
  - user: "好的"
  - action: action_book_room
  - says: 郑凯，3位

# rows: person
- conversation: 连续三次听不懂
  steps:
  - user: "发噶斯蒂芬"
  - user: "kjh 阿萨德"
  - user: "呃咯嚄 zxc"
  - response: utter_offer_person
  - form: null

# rows: confirm, correct, cancel, several
- conversation: 带修改的同意、犹豫，最后取消
  steps:
  - user: "给我来5杯乌龙茶"
  - user: "常温"
  - user: "可以 但是只要3杯"
  - slot: {count: 3}
  - form: tea_form
  - user: "emmm 我再想想"
  - form: tea_form
  - user: "还是不买了 帮我取消掉"
  - response: utter_cancelled
  - form: null
  - slot: {drink: null, count: null, note: null}
