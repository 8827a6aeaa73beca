conversations:
- conversation: 换一种饮品
  steps:
  - user: "我要一杯珍珠奶茶"
  - user: "等等，还是换成柠檬茶吧"
  - slot: {drink: 柠檬茶, note: null}
  - user: "少糖"
  - user: "对"
  - action: action_order_tea
  - says: 1杯柠檬茶，备注：少糖
- conversation: 确认时改数量
  steps:
  - user: "来两杯乌龙茶"
  - user: "去冰"
  - user: "不对，是三杯"
  - slot: {count: 3}
  - user: "嗯嗯，可以"
  - action: action_order_tea
  - says: 3杯乌龙茶，备注：去冰
- conversation: 先说错的，再说对的
  steps:
  - user: "我想订个包间"
  - user: "6个人"
  - user: "李明"
  - user: "不是6个，是8个人"
  - slot: {count: 8, name: 李明}
  - user: "没问题"
  - action: action_book_room
  - says: 李明，8位
- conversation: 一次回答两个问题
  steps:
  - user: "我想点单"
  - user: "柠檬茶，四杯"
  - slot: {drink: 柠檬茶, count: 4}
  - user: "这个跳过吧"
  - user: "好的"
  - action: action_order_tea
  - says: 4杯柠檬茶，备注：无
- conversation: 中途问价格
  steps:
  - user: "想喝点东西"
  - user: "乌龙茶吧"
  - user: "对了一杯多少钱啊"
  - response: utter_price
  - says: 要几杯
  - user: "那就两杯"
  - user: "热的"
  - user: "是的，下单吧"
  - action: action_order_tea
  - says: 2杯乌龙茶，备注：热的
- conversation: 中途问停车
  steps:
  - user: "帮我订个包间"
  - user: "你们那里有停车场吗？"
  - source: shop.md
  - says: 请问几位
  - user: "五位"
  - user: "张伟"
  - user: "确认"
  - action: action_book_room
  - says: 张伟，5位
- conversation: 两件事共用一个数量
  steps:
  - user: "我要三杯珍珠奶茶"
  - user: "哦对了，我还想先订个包间"
  - form: room_form
  - user: "七个人"
  - user: "陈静"
  - user: "对的"
  - action: action_book_room
  - says: 陈静，7位
  - user: "好，继续吧"
  - form: tea_form
  - user: "多加珍珠"
  - user: "没错"
  - action: action_order_tea
  - says: 3杯珍珠奶茶，备注：多加珍珠
- conversation: 问姓名时不订了
  steps:
  - user: "订一个四个人的包间"
  - user: "算了算了，不订了"
  - form: null
  - slot: {name: null, count: null}
- conversation: 确认时不要了
  steps:
  - user: "给我来两杯柠檬茶"
  - user: "常温"
  - user: "不好意思，我不想要了"
  - form: null
  - slot: {drink: null, count: null}
- conversation: 回到上一个问题
  steps:
  - user: "我要订包间"
  - user: "3位"
  - user: "能回到上一步吗"
  - says: 请问几位
  - user: "5位"
  - user: "刘洋"
  - user: "行"
  - action: action_book_room
  - says: 刘洋，5位
- conversation: 为什么要名字，再说一遍
  steps:
  - user: "预订包间，两个人"
  - user: "为啥要我的名字？"
  - response: utter_explain_name
  - slot: {name: null}
  - user: "啊？你刚才说什么"
  - says: 怎么称呼
  - slot: {name: null}
  - user: "赵敏"
  - user: "是"
  - action: action_book_room
  - says: 赵敏，2位
- conversation: 必填的不能跳过，改的数量也要检查
  steps:
  - user: "点一份乌龙茶"
  - user: "不要糖"
  - user: "改成五十杯"
  - form: tea_form
  - slot: {count: null}
  - user: "跳过"
  - form: tea_form
  - slot: {count: null}
  - user: "那五杯好了"
  - user: "OK"
  - action: action_order_tea
  - says: 5杯乌龙茶，备注：不要糖
