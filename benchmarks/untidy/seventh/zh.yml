# Model-written and model-labelled, without sight of the reader.
# For benchmarks/untidy/zh.
conversations:
- conversation: a plain order
  steps:
  - user: "老板 点个单"
  - user: "乌龙茶吧"
  - user: "一杯就行"
  - user: "少糖"
  - user: "对的"
  - action: action_order_tea
  - says: ["已下单：1杯乌龙茶", "少糖"]
- conversation: everything in the request
  steps:
  - user: "麻烦来四杯珍珠奶茶 都去冰"
  - slot: {drink: 珍珠奶茶, count: 4}
  - user: "嗯嗯 下单吧"
  - action: action_order_tea
  - says: ["已下单：4杯珍珠奶茶", "去冰"]
- conversation: a wrong character
  steps:
  - user: "加班好困 想点几杯茶"
  - user: "柠蒙茶"
  - user: "6杯哈"
  - user: "没啥要备注的"
  - user: "好"
  - action: action_order_tea
  - says: "已下单：6杯柠檬茶，备注：无"
- conversation: the last drink and a negative note
  steps:
  - user: "你好 我想买杯饮料"
  - user: "最后那个 要两杯"
  - user: "不要吸管"
  - user: "没问题"
  - action: action_order_tea
  - says: ["已下单：2杯乌龙茶", "不要吸管"]
- conversation: more cups at the read-back
  steps:
  - user: "柠檬茶来3杯"
  - user: "不用了"
  - user: "等下 同事也要 改成五杯"
  - slot: {drink: 柠檬茶, count: 5}
  - user: "确认"
  - action: action_order_tea
  - says: "已下单：5杯柠檬茶，备注：无"
- conversation: another drink in place of the note
  steps:
  - user: "整两杯珍珠奶茶"
  - user: "不要珍珠奶茶了 换成乌龙茶 最近减肥"
  - slot: {drink: 乌龙茶, count: 2}
  - user: "无糖 热的"
  - user: "ok"
  - action: action_order_tea
  - says: ["已下单：2杯乌龙茶", "无糖"]
- conversation: asking the others
  steps:
  - user: "帮我们办公室点一下柠檬茶"
  - user: "稍等哈 我问问他们"
  - slot: {drink: 柠檬茶, count: null}
  - user: "问好了 一共八杯"
  - user: "跳过"
  - user: "是的 谢谢"
  - action: action_order_tea
  - says: "已下单：8杯柠檬茶，备注：无"
- conversation: an order dropped after the price
  steps:
  - user: "珍珠奶茶给我做三杯"
  - user: "话说这个一杯几块钱"
  - response: utter_price
  - slot: {note: null}
  - user: "有点贵 算了不点了"
  - form: null
  - slot: {drink: null, count: null}
- conversation: a drink that is not sold
  steps:
  - user: "我要下单"
  - user: "杨枝甘露"
  - slot: {drink: null}
  - user: "没有啊 那就珍珠奶茶好了"
  - user: "1"
  - user: "三分糖 打包带走"
  - user: "就这样"
  - action: action_order_tea
  - says: ["已下单：1杯珍珠奶茶", "三分糖"]
- conversation: a plain room
  steps:
  - user: "朋友过生日 想定个包间"
  - user: "我们七个人"
  - user: "我叫周雅琴"
  - user: "对"
  - action: action_book_room
  - says: "已预订：周雅琴，7位"
- conversation: a room in one message
  steps:
  - user: "订个6人包厢 名字写孙立伟"
  - user: "好的没错"
  - action: action_book_room
  - says: "已预订：孙立伟，6位"
- conversation: parking in the middle
  steps:
  - user: "能给留个包间不"
  - user: "四个大人一个小孩"
  - user: "你们那儿好停车吗"
  - says: "停车场"
  - slot: {name: null}
  - user: "那行 马晓东"
  - user: "订吧"
  - action: action_book_room
  - says: "已预订：马晓东，5位"
- conversation: back to the head count
  steps:
  - user: "预定包间"
  - user: "九位"
  - user: "不对 返回上一步"
  - response: utter_ask_room_form_count
  - user: "八位"
  - user: "为啥还要留名字"
  - response: utter_explain_name
  - user: "哦哦 林嘉怡"
  - user: "可以的"
  - action: action_book_room
  - says: "已预订：林嘉怡，8位"
- conversation: a yes with fewer people
  steps:
  - user: "我们五个人想要个包间"
  - user: "免贵姓何"
  - user: "行 不过有个人来不了了 改4个人吧"
  - slot: {count: 4}
  - user: "嗯"
  - action: action_book_room
  - says: ["已预订", "何", "4位"]
- conversation: a room dropped at the read-back
  steps:
  - user: "帮忙约个三人的包间"
  - user: "高明远"
  - user: "先别订了 他们说改天再聚"
  - form: null
- conversation: an order and a room at once
  steps:
  - user: "先来两杯乌龙茶 然后再帮我订个包间"
  - user: "没备注"
  - user: "对"
  - action: action_order_tea
  - says: "已下单：2杯乌龙茶，备注：无"
  - user: "六个人"
  - user: "写郑海燕就行"
  - user: "好嘞"
  - action: action_book_room
  - says: "已预订：郑海燕，6位"
