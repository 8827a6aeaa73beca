# Model-written and model-labelled, without sight of the reader.
# For benchmarks/untidy/zh.
conversations:
- conversation: a plain order with chatter
  steps:
  - user: "热死了 想喝点东西"
  - user: "柠檬茶"
  - user: "俩"
  - user: "多加冰"
  - user: "可以"
  - action: action_order_tea
  - says: "已下单：2杯柠檬茶，备注：多加冰"
- conversation: the price in the middle
  steps:
  - user: "我要点乌龙茶"
  - user: "对了多少钱一杯啊"
  - user: "那来三杯吧"
  - user: "没有"
  - user: "行 下单"
  - action: action_order_tea
  - says: "已下单：3杯乌龙茶，备注：无"
- conversation: the second drink
  steps:
  - user: "帮我点个喝的呗"
  - user: "第二个"
  - user: "1杯"
  - user: "半糖"
  - user: "对的"
  - action: action_order_tea
  - says: "已下单：1杯柠檬茶，备注：半糖"
- conversation: one drink ruled out
  steps:
  - user: "点单"
  - user: "不要珍珠奶茶 太甜了 要乌龙茶"
  - user: "四杯"
  - user: "不用备注"
  - user: "确认"
  - action: action_order_tea
  - says: "已下单：4杯乌龙茶，备注：无"
- conversation: another drink at the read-back
  steps:
  - user: "来两杯珍珠奶茶"
  - user: "去冰"
  - user: "哎呀不对 换成柠檬茶吧"
  - user: "嗯 就这样"
  - action: action_order_tea
  - says: "已下单：2杯柠檬茶，备注：去冰"
- conversation: a pause to ask colleagues
  steps:
  - user: "给办公室点些珍珠奶茶"
  - user: "稍等哈 我问问他们"
  - user: "问好了 一共七杯"
  - user: "三分糖"
  - user: "没问题"
  - action: action_order_tea
  - says: "已下单：7杯珍珠奶茶，备注：三分糖"
- conversation: an order dropped
  steps:
  - user: "要三杯柠檬茶"
  - user: "少糖"
  - user: "算了算了 不点了 马上开会"
  - form: null
- conversation: a slip and fewer cups
  steps:
  - user: "我想点奶茶"
  - user: "珍珠奶查"
  - user: "5杯"
  - user: "说错了 是4杯"
  - user: "打包"
  - user: "是的"
  - action: action_order_tea
  - says: "已下单：4杯珍珠奶茶，备注：打包"
- conversation: a bare no and then the count
  steps:
  - user: "两杯乌龙茶谢谢"
  - user: "热的"
  - user: "不对"
  - user: "数量"
  - user: "六杯"
  - user: "对"
  - action: action_order_tea
  - says: "已下单：6杯乌龙茶，备注：热的"
- conversation: back to the drink
  steps:
  - user: "我要点单"
  - user: "乌龙茶"
  - user: "返回上一步"
  - user: "珍珠奶茶 两杯"
  - user: "跳过"
  - user: "好"
  - action: action_order_tea
  - says: "已下单：2杯珍珠奶茶，备注：无"
- conversation: a room for a birthday
  steps:
  - user: "你好 朋友过生日想订个包间"
  - user: "我们八个人"
  - user: "我叫邵婉清"
  - user: "对 谢谢"
  - action: action_book_room
  - says: "已预订：邵婉清，8位"
- conversation: parking in the middle
  steps:
  - user: "订个六人的包间"
  - user: "你们那儿能停车吗"
  - user: "好的 写贺子昂就行"
  - user: "没错"
  - action: action_book_room
  - says: "已预订：贺子昂，6位"
- conversation: why a name, and one more guest
  steps:
  - user: "还有包间吗"
  - user: "4个人"
  - user: "为啥要名字啊"
  - user: "哦 卓文博"
  - user: "再加一个人 一共5位"
  - user: "可以"
  - action: action_book_room
  - says: "已预订：卓文博，5位"
- conversation: a name corrected
  steps:
  - user: "帮我订包厢 三个人"
  - user: "阮思琪"
  - user: "名字打错了 是阮思琦"
  - user: "对了 订吧"
  - action: action_book_room
  - says: "已预订：阮思琦，3位"
- conversation: a room refused at the read-back
  steps:
  - user: "想预约个包间"
  - user: "九位"
  - user: "柯景行"
  - user: "先别订了 他们说不来了 取消吧"
  - form: null
- conversation: a room and then tea
  steps:
  - user: "订包间 五个人"
  - user: "聂小棠"
  - user: "好的"
  - action: action_book_room
  - says: "已预订：聂小棠，5位"
  - user: "顺便再点两杯柠檬茶"
  - user: "少冰"
  - user: "嗯嗯 对"
  - action: action_order_tea
  - says: "已下单：2杯柠檬茶，备注：少冰"
