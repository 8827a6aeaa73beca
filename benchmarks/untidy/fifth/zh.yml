# Model-written and model-labelled, from the docs and the bot alone, without running it.
# For benchmarks/untidy/zh.
conversations:
- conversation: one more cup at the read-back
  steps:
  - user: "想喝奶茶 帮我点一下"
  - user: "珍珠奶茶吧"
  - user: "两杯"
  - user: "少冰"
  - user: "等下 同事也要 改成三杯"
  - user: "对 下单吧"
  - action: action_order_tea
  - says: "已下单：3杯珍珠奶茶，备注：少冰"
- conversation: drink and count in one answer
  steps:
  - user: "你好，我要点单"
  - user: "来四杯柠檬茶"
  - user: "没啥要备注的"
  - user: "好的"
  - action: action_order_tea
  - says: "已下单：4杯柠檬茶，备注：无"
- conversation: a drink chosen by position
  steps:
  - user: "点个奶茶"
  - user: "最后那个吧"
  - user: "一杯就行"
  - user: "无糖"
  - user: "嗯嗯"
  - action: action_order_tea
  - says: "已下单：1杯乌龙茶，备注：无糖"
- conversation: one drink ruled out
  steps:
  - user: "我想点喝的"
  - user: "不要珍珠奶茶，太甜了，要柠檬茶"
  - user: "2"
  - user: "跳过"
  - user: "可以"
  - action: action_order_tea
  - says: "已下单：2杯柠檬茶，备注：无"
- conversation: the price asked midway
  steps:
  - user: "我要点乌龙茶"
  - user: "一杯多少钱啊"
  - says: "每杯十五元"
  - user: "那来五杯"
  - user: "去冰"
  - user: "没问题"
  - action: action_order_tea
  - says: "已下单：5杯乌龙茶，备注：去冰"
- conversation: asking the others first
  steps:
  - user: "帮我点珍珠奶茶"
  - user: "稍等哈 我问问他们"
  - user: "一共六杯"
  - user: "半糖"
  - user: "确认"
  - action: action_order_tea
  - says: "已下单：6杯珍珠奶茶，备注：半糖"
- conversation: a yes with another drink
  steps:
  - user: "来两杯柠檬茶"
  - user: "常温"
  - user: "行，不过换成乌龙茶吧"
  - user: "对的"
  - action: action_order_tea
  - says: "已下单：2杯乌龙茶，备注：常温"
- conversation: back to the drink
  steps:
  - user: "点奶茶"
  - user: "柠檬茶"
  - user: "回到上一步"
  - user: "珍珠奶茶"
  - user: "3杯"
  - user: "没有"
  - user: "ok"
  - action: action_order_tea
  - says: "已下单：3杯珍珠奶茶，备注：无"
- conversation: an order dropped for a diet
  steps:
  - user: "我要点杯喝的"
  - user: "珍珠奶茶"
  - user: "唉算了算了 减肥呢 不点了"
  - form: null
- conversation: a doubtful yes before a sure one
  steps:
  - user: "要八杯柠檬茶"
  - user: "少糖"
  - user: "应该是吧……我也不太确定"
  - user: "问清楚了，没错，下单"
  - action: action_order_tea
  - says: "已下单：8杯柠檬茶，备注：少糖"
- conversation: a room in the middle of an order
  steps:
  - user: "我想点乌龙茶"
  - user: "对了，先帮我订个包间"
  - user: "六位"
  - user: "沈若岚"
  - user: "是的"
  - action: action_book_room
  - says: "已预订：沈若岚，6位"
  - user: "奶茶就不要了"
  - form: null
- conversation: parking asked during a booking
  steps:
  - user: "订个包间"
  - user: "你们那边好停车吗"
  - says: "地下二层"
  - user: "我们七个人"
  - user: "我叫邵文柏"
  - user: "好 订吧"
  - action: action_book_room
  - says: "已预订：邵文柏，7位"
- conversation: why the name is needed
  steps:
  - user: "麻烦订一个包间，五个人"
  - user: "为啥还要留名字"
  - says: "到店时凭姓名入座"
  - user: "哦哦 那写陆晓棠"
  - user: "没错"
  - action: action_book_room
  - says: "已预订：陆晓棠，5位"
- conversation: fewer guests while the name is asked
  steps:
  - user: "还有包间吗 想订一个"
  - user: "9个人"
  - user: "说错了 是8个人"
  - user: "贺子衿"
  - user: "嗯 就这样"
  - action: action_book_room
  - says: "已预订：贺子衿，8位"
- conversation: a question repeated, then a yes with a question
  steps:
  - user: "您好，我想预订包间"
  - user: "不好意思，刚才问什么？再说一遍"
  - says: "请问几位"
  - user: "四位"
  - user: "龚雅琴"
  - user: "对，订吧。你们几点关门？"
  - action: action_book_room
  - says: "已预订：龚雅琴，4位"
- conversation: a mistyped name
  steps:
  - user: "帮我订个三人的包间"
  - user: "蒋一舟"
  - user: "名字打错了，是蒋亦舟"
  - user: "这回对了"
  - action: action_book_room
  - says: "已预订：蒋亦舟，3位"
