version: "3.1"

intents:
  - greet
  - thank
  - inform
  - ask_hours: {title: 营业时间}
  - ask_price: {title: 价格}
  - order_tea: {title: 点奶茶}
  - book_room: {title: 订包间}

entities: [number, drink]

slots:
  drink:
    type: any
    title: 饮品
    check: {choices: [珍珠奶茶, 柠檬茶, 乌龙茶]}
    mappings:
      - {type: from_entity, entity: drink, conditions: [{active_loop: tea_form}]}
      - {type: from_text, conditions: [{active_loop: tea_form, requested_slot: drink}]}
  count:
    type: any
    title: 数量
    check: {min: 1, max: 10}
    mappings:
      - {type: from_entity, entity: number, conditions: [{active_loop: tea_form}, {active_loop: room_form}]}
  note:
    type: any
    title: 备注
    optional: true
    mappings:
      - {type: from_text, conditions: [{active_loop: tea_form, requested_slot: note}]}
  name:
    type: any
    title: 姓名
    mappings:
      - {type: from_text, conditions: [{active_loop: room_form, requested_slot: name}]}

forms:
  tea_form: {title: 奶茶订单, confirm: true, required_slots: [drink, count, note]}
  room_form: {title: 包间预订, confirm: true, required_slots: [count, name]}

actions: [action_order_tea, action_book_room]

responses:
  utter_greet:
    - text: 您好！可以点奶茶，也可以订包间。
  utter_welcome:
    - text: 不客气。
  utter_hours:
    - text: 我们每天上午十点到晚上十点营业。
  utter_price:
    - text: 每杯十五元。
  utter_ask_drink:
    - text: 珍珠奶茶、柠檬茶还是乌龙茶？
  utter_ask_tea_form_count:
    - text: 要几杯？
  utter_ask_note:
    - text: 有什么备注吗？
  utter_ask_room_form_count:
    - text: 请问几位？
  utter_ask_name:
    - text: 请问怎么称呼？
  utter_explain_name:
    - text: 到店时凭姓名入座。
