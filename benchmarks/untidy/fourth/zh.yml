# These conversations are model-written from the table of repairs, without sight of the code.
conversations:
- conversation: 改数量，先超出上限
  steps:
  - user: "柠檬茶来两杯"
  - user: "哎呀不够 改15杯吧"
  - response: utter_ask_tea_form_count
  - form: tea_form
  - user: "那就9杯"
  - slot: {drink: 柠檬茶, count: 9}
  - user: "去冰"
  - user: "行 就这样"
  - action: action_order_tea
  - says: 9杯柠檬茶，备注：去冰

- conversation: 确认时换饮品，先说旧的
  steps:
  - user: "想喝奶茶 帮我下个单"
  - user: "珍珠奶茶吧 要4杯"
  - slot: {drink: 珍珠奶茶, count: 4}
  - response: utter_ask_note
  - user: "三分糖"
  - user: "嗯 等等 不要珍珠奶茶了 要乌龙茶"
  - slot: {drink: 乌龙茶, count: 4}
  - form: tea_form
  - user: "对 下单吧"
  - action: action_order_tea
  - says: 4杯乌龙茶，备注：三分糖

- conversation: 杯数先说，备注跳过
  steps:
  - user: "点个单哈"
  - user: "先说下 一共六杯"
  - slot: {count: 6, drink: null}
  - response: utter_ask_drink
  - user: "都要乌龙茶"
  - user: "这个跳过吧"
  - user: "好滴"
  - action: action_order_tea
  - says: 6杯乌龙茶，备注：无

- conversation: 问姓名时打听停车和打烊
  steps:
  - user: "帮忙定个包间 7个人"
  - user: "对了你们那儿有地方停车不"
  - source: shop.md
  - response: utter_ask_name
  - slot: {name: null}
  - user: "晚上开到几点啊"
  - response: [utter_hours, utter_ask_name]
  - user: "周敏"
  - user: "没错"
  - action: action_book_room
  - says: 周敏，7位

- conversation: 人数和杯数互不覆盖
  steps:
  - user: "要个包间 八个人"
  - user: "等下 先给我点3杯柠檬茶"
  - form: tea_form
  - user: "常温"
  - user: "可以"
  - action: action_order_tea
  - says: 3杯柠檬茶，备注：常温
  - response: utter_ask_resume
  - user: "嗯 接着订"
  - slot: {count: 8}
  - user: "赵一鸣"
  - user: "是的"
  - action: action_book_room
  - says: 赵一鸣，8位

- conversation: 反悔的话不是备注
  steps:
  - user: "两杯珍珠奶茶谢谢"
  - response: utter_ask_note
  - user: "唉算了算了 不喝了"
  - response: utter_cancelled
  - form: null
  - slot: {drink: null, count: null, note: null}

- conversation: 问价，转去订包间，不再回来
  steps:
  - user: "我要点乌龙茶"
  - user: "一杯多少钱来着"
  - response: [utter_price, utter_ask_tea_form_count]
  - user: "还是先订个包间吧"
  - form: room_form
  - user: "我们五个"
  - user: "孙悦"
  - user: "ok的"
  - action: action_book_room
  - says: 孙悦，5位
  - response: utter_ask_resume
  - user: "不了 奶茶不要了"
  - form: null
  - slot: {drink: null}

- conversation: 退回上一问
  steps:
  - user: "还有包间吗 想订一个"
  - user: "4位"
  - user: "点错了 退回上一步"
  - response: utter_ask_room_form_count
  - slot: {name: null}
  - user: "6位"
  - user: "吴昊"
  - user: "嗯对"
  - action: action_book_room
  - says: 吴昊，6位

- conversation: 姓名有用处，不能跳过
  steps:
  - user: "订包间 三个人"
  - user: "要名字干嘛呀"
  - response: utter_explain_name
  - user: "这项能跳过不"
  - response: utter_cannot_skip
  - slot: {name: null}
  - user: "林小雨"
  - user: "确定"
  - action: action_book_room
  - says: 林小雨，3位

- conversation: 再说一遍，然后改杯数
  steps:
  - user: "来5杯柠檬茶"
  - user: "啥 刚没看清 再发一遍"
  - response: utter_ask_note
  - slot: {note: null}
  - user: "多加冰"
  - user: "少一个人 4杯就够了"
  - slot: {count: 4, note: 多加冰}
  - user: "好的好的"
  - action: action_order_tea
  - says: 4杯柠檬茶，备注：多加冰

- conversation: 点单还是订包间
  steps:
  - user: "我想订一下"
  - response: utter_ask_which
  - says: [点奶茶, 订包间]
  - user: "包间那个"
  - form: room_form
  - user: "十个人"
  - user: "何静"
  - user: "对"
  - action: action_book_room
  - says: 何静，10位

- conversation: 连着三次听不懂
  steps:
  - user: "氪铪 囫囵嗑"
  - user: "sjdk ffh"
  - user: "呃呃魑魍镑"
  - response: utter_offer_person
  - user: "不用了 刚才按错了"
  - form: null
