version: "3.1"

nlu:
  - intent: greet
    examples: |
      - 你好
      - 您好
      - 嗨
      - 在吗
      - 早上好
  - intent: thank
    examples: |
      - 谢谢
      - 多谢
      - 谢谢你
      - 太感谢了
  - intent: ask_hours
    examples: |
      - 你们几点开门
      - 几点关门
      - 营业时间是什么时候
      - 周末营业吗
      - 晚上开到几点
      - 什么时候打烊
  - intent: ask_price
    examples: |
      - 多少钱
      - 一杯多少钱
      - 价格是多少
      - 怎么卖的
      - 贵不贵
      - 奶茶什么价
  - intent: order_tea
    examples: |
      - 我要点奶茶
      - 我想点单
      - 我想喝点东西
      - 帮我点杯喝的
      - 来一杯[珍珠奶茶](drink)
      - 我要两杯[柠檬茶](drink)
      - 给我来杯[乌龙茶](drink)
      - 想买三杯[珍珠奶茶](drink)
      - 点一份[柠檬茶](drink)外带
  - intent: book_room
    examples: |
      - 我要订包间
      - 想预订一个包间
      - 还有包间吗
      - 帮我订个位子
      - 订一个四个人的包间
      - 我想预约包厢
  - intent: inform
    examples: |
      - [珍珠奶茶](drink)
      - [柠檬茶](drink)吧
      - 要[乌龙茶](drink)
      - 两杯
      - 3杯
      - 五个人
      - 4位
  - lookup: drink
    examples: |
      - 珍珠奶茶
      - 柠檬茶
      - 乌龙茶

rules:
  - rule: greet
    steps: [intent: greet, action: utter_greet]
  - rule: take thanks
    steps: [intent: thank, action: utter_welcome]
  - rule: tell the hours
    steps: [intent: ask_hours, action: utter_hours]
  - rule: tell the price
    steps: [intent: ask_price, action: utter_price]
  - rule: start an order
    steps: [intent: order_tea, action: tea_form, active_loop: tea_form]
  - rule: finish an order
    condition: [active_loop: tea_form]
    steps: [action: tea_form, active_loop: null, action: action_order_tea]
  - rule: start a booking
    steps: [intent: book_room, action: room_form, active_loop: room_form]
  - rule: finish a booking
    condition: [active_loop: room_form]
    steps: [action: room_form, active_loop: null, action: action_book_room]
