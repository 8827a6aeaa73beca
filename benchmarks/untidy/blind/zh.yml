# Model-written and model-labelled, without sight of the reader.
# For benchmarks/untidy/zh.
conversations:
- conversation: a plain order
  steps:
  - user: "哈喽 点个单"
  - user: "乌龙茶吧"
  - user: "就一杯"
  - user: "少糖"
  - user: "好的"
  - action: action_order_tea
  - says: "已下单：1杯乌龙茶，备注：少糖"
- conversation: two values with chatter
  steps:
  - user: "加班困死了 给我们来4杯珍珠奶茶"
  - user: "没啥要备注的"
  - user: "嗯嗯对"
  - action: action_order_tea
  - says: "已下单：4杯珍珠奶茶，备注：无"
- conversation: the last drink and a note that begins with no
  steps:
  - user: "想点几杯饮料"
  - user: "最后那个"
  - user: "三杯哈"
  - user: "不要冰"
  - user: "确认"
  - action: action_order_tea
  - says: ["已下单：3杯乌龙茶", "不要冰"]
- conversation: a drink ruled out
  steps:
  - user: "麻烦帮我下个单"
  - user: "不要珍珠奶茶 太甜了 要柠檬茶"
  - user: "2"
  - user: "不用了"
  - user: "对"
  - action: action_order_tea
  - says: "已下单：2杯柠檬茶，备注：无"
- conversation: a new count at the read-back
  steps:
  - user: "柠檬茶来三杯"
  - user: "去冰"
  - user: "等下 同事也要 改成五杯"
  - slot: {count: 5}
  - user: "没问题 下单吧"
  - action: action_order_tea
  - says: "已下单：5杯柠檬茶，备注：去冰"
- conversation: a slip and the price
  steps:
  - user: "我想点奶茶喝"
  - user: "珍珠奶查"
  - user: "这个一杯几块钱呀"
  - response: utter_price
  - user: "行 那要两杯"
  - user: "无"
  - user: "ok"
  - action: action_order_tea
  - says: "已下单：2杯珍珠奶茶，备注：无"
- conversation: a wait and a number in the note
  steps:
  - user: "我要买乌龙茶"
  - user: "稍等哈 我问下他们"
  - response: utter_take_your_time
  - user: "一共六杯"
  - user: "三分糖"
  - user: "是的"
  - action: action_order_tea
  - says: "已下单：6杯乌龙茶，备注：三分糖"
- conversation: a yes with another drink
  steps:
  - user: "来2杯珍珠奶茶谢谢"
  - user: "跳过"
  - user: "可以 不过还是换成乌龙茶吧"
  - slot: {drink: 乌龙茶, count: 2}
  - user: "嗯 就这样"
  - action: action_order_tea
  - says: "已下单：2杯乌龙茶，备注：无"
- conversation: an order given up
  steps:
  - user: "帮我点柠檬茶"
  - user: "哎算了不喝了 要开会了"
  - response: utter_cancelled
  - form: null
- conversation: back to the drink
  steps:
  - user: "你好 我要点饮料"
  - user: "柠檬茶"
  - user: "返回上一步"
  - response: utter_ask_drink
  - user: "珍珠奶茶"
  - user: "一杯就够了"
  - user: "常温"
  - user: "好"
  - action: action_order_tea
  - says: "已下单：1杯珍珠奶茶，备注：常温"
- conversation: a plain room
  steps:
  - user: "你好 想定个包间"
  - user: "我们八个人"
  - user: "周晓岚"
  - user: "对的"
  - action: action_book_room
  - says: "已预订：周晓岚，8位"
- conversation: parking in the middle
  steps:
  - user: "朋友过生日 订个6人的包厢"
  - user: "你们那边好停车吗"
  - says: 地下二层
  - user: "那就好 我叫孙立群"
  - user: "可以的"
  - action: action_book_room
  - says: "已预订：孙立群，6位"
- conversation: why the name is needed and one guest fewer
  steps:
  - user: "预定包间 5个人"
  - user: "为啥还要名字啊"
  - response: utter_explain_name
  - user: "何佳怡"
  - user: "不对 有一个来不了了 是4个人"
  - slot: {count: 4}
  - user: "没错"
  - action: action_book_room
  - says: "已预订：何佳怡，4位"
- conversation: too many guests
  steps:
  - user: "部门聚会想要个包间"
  - user: "12个人"
  - slot: {count: null}
  - user: "那就先按10个人订吧"
  - user: "写马俊峰就行"
  - user: "确定"
  - action: action_book_room
  - says: "已预订：马俊峰，10位"
- conversation: tea in place of a room
  steps:
  - user: "能不能给我留个包间"
  - user: "包间不订了 直接来两杯乌龙茶带走吧"
  - form: tea_form
  - slot: {drink: 乌龙茶, count: 2}
  - user: "半糖"
  - user: "好嘞"
  - action: action_order_tea
  - says: ["已下单：2杯乌龙茶", "半糖"]
- conversation: a room and tea at once
  steps:
  - user: "先帮我订个包间 然后再点几杯奶茶"
  - user: "七位"
  - user: "林雪梅"
  - user: "对"
  - action: action_book_room
  - says: "已预订：林雪梅，7位"
  - form: tea_form
