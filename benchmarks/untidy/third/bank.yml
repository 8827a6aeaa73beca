# These conversations are model-written from the table of repairs, without sight of the code.
# The comment above each one names the rows that it covers.
conversations:
# rows: correct, several
- conversation: a slip of the thumb in the amount
  steps:
  - user: "shoot 400 over to ben for me"
  - slot: {payee: Ben, amount: 400}
  - user: "whoa typo, that shouldve been 40"
  - response: utter_corrected
  - slot: {payee: Ben, amount: 40}
  - user: "yeah thats it"
  - action: action_transfer
  - says: sent $40.00 to Ben

# rows: correct
- conversation: the recipient changes while the amount is asked
  steps:
  - user: "i have to transfer some money to emma"
  - response: utter_ask_transfer_form_amount
  - user: "sorry its carla i owe, not emma"
  - slot: {payee: Carla, amount: null}
  - response: utter_ask_transfer_form_amount
  - user: "18.50"
  - user: "yup send it"
  - action: action_transfer
  - says: sent $18.50 to Carla

# rows: correct, several
- conversation: a corrected amount is checked again
  steps:
  - user: "transfer 90 dollars to dev pls"
  - user: "change the amount to 90000"
  - says: You have only
  - form: transfer_form
  - user: "lol ok 900 then"
  - slot: {payee: Dev, amount: 900}
  - user: "confirm"
  - action: action_transfer
  - says: sent $900.00 to Dev

# rows: correct
- conversation: the card changes two questions later
  steps:
  - user: "gotta pay my credit card bill"
  - user: "rewards"
  - user: "120"
  - response: utter_ask_date
  - user: "hang on wrong card, its the travel one"
  - slot: {card: Travel, amount: 120}
  - response: utter_ask_date
  - user: "tomorrow"
  - user: "looks good"
  - action: action_pay_card
  - says: $120.00 towards your Travel card

# rows: correct, several
- conversation: an agreement with a new recipient needs another yes
  steps:
  - user: "can you send anna $65"
  - user: "sure, only it goes to ben instead"
  - slot: {payee: Ben, amount: 65}
  - form: transfer_form
  - user: "and 68 rather than 65"
  - slot: {payee: Ben, amount: 68}
  - form: transfer_form
  - user: "yes"
  - action: action_transfer
  - says: sent $68.00 to Ben

# rows: correct, several
- conversation: the vendor changes at the read-back
  steps:
  - user: "how much did i blow at corner cafe last month"
  - slot: {search: spending, vendor: Corner Cafe}
  - user: "ah i was thinking of the bookshop"
  - slot: {vendor: Bookshop}
  - form: search_form
  - user: "correct"
  - action: action_search
  - says: at Bookshop

# rows: correct, several
- conversation: the minimum becomes a sum
  steps:
  - user: "pay the minimum on my everyday card tomorrow"
  - slot: {card: Everyday, amount: minimum}
  - user: "on second thought put 150 on it"
  - slot: {card: Everyday, amount: 150}
  - form: card_form
  - user: "ya do it"
  - action: action_pay_card
  - says: $150.00 towards your Everyday card

# rows: several
- conversation: three answers to one question
  steps:
  - user: "want to make a card paymnet"
  - response: utter_ask_card
  - user: "travel, 85 bucks, next friday"
  - slot: {card: Travel, amount: 85}
  - user: "all good"
  - action: action_pay_card
  - says: $85.00 towards your Travel card

# rows: several
- conversation: the amount comes before the recipient
  steps:
  - user: "new transfer please"
  - says: Who is it for
  - user: "its $32"
  - slot: {amount: 32, payee: null}
  - says: Who is it for
  - user: "oh right, dev"
  - slot: {amount: 32, payee: Dev}
  - user: "okay"
  - action: action_transfer
  - says: sent $32.00 to Dev

# rows: several
- conversation: the period comes before the vendor
  steps:
  - user: "whats my income been like"
  - says: From whom
  - user: "just for the last two months"
  - slot: {vendor: null}
  - says: From whom
  - user: "marketplace"
  - user: "yes pls"
  - action: action_search
  - says: [earned, from Marketplace]

# rows: question
- conversation: a worry about fees at the amount
  steps:
  - user: "id like to send carla some money"
  - user: "wait do u guys charge me for this"
  - response: [utter_fees, utter_ask_transfer_form_amount]
  - user: "cool, 210 then"
  - user: "go for it"
  - action: action_transfer
  - says: sent $210.00 to Carla

# rows: question
- conversation: a question is not a recipient
  steps:
  - user: "i wanna wire someone money"
  - user: "who have i got saved as payees again"
  - action: action_payees
  - says: Who is it for
  - slot: {payee: null}
  - user: "emma"
  - user: "fifteen dollars"
  - user: "yes thanks"
  - action: action_transfer
  - says: sent $15.00 to Emma

# rows: question, correct, several
- conversation: the balance at the read-back leads to a smaller amount
  steps:
  - user: "send $750 to anna"
  - user: "hold on how much is in my account rn"
  - action: action_balance
  - form: transfer_form
  - slot: {payee: Anna, amount: 750}
  - user: "hm lets only do 500"
  - slot: {amount: 500}
  - user: "yes go"
  - action: action_transfer
  - says: sent $500.00 to Anna

# rows: question
- conversation: two questions inside a card payment
  steps:
  - user: "pay off some of my rewards card"
  - response: utter_ask_card_form_amount
  - user: "what do i owe on it, the rewards card"
  - action: action_balance
  - response: utter_ask_card_form_amount
  - user: "60"
  - user: "btw am i talking to an actual human"
  - response: [utter_is_bot, utter_ask_date]
  - user: "day after tomorrow"
  - user: "thats fine"
  - action: action_pay_card
  - says: $60.00 towards your Rewards card

# rows: switch, several
- conversation: two tasks keep their own amounts
  steps:
  - user: "put $200 on my travel card"
  - response: utter_ask_date
  - user: "ugh before i forget i need to send ben 25"
  - form: transfer_form
  - slot: {payee: Ben, amount: 25}
  - user: "yes"
  - action: action_transfer
  - says: sent $25.00 to Ben
  - response: utter_ask_resume
  - user: "yeah lets finish that"
  - response: utter_ask_date
  - slot: {card: Travel, amount: 200}
  - user: "next monday"
  - user: "yep"
  - action: action_pay_card
  - says: $200.00 towards your Travel card

# rows: switch
- conversation: the offer to go back is declined
  steps:
  - user: "transfer to dev"
  - user: "first show me what i spent at greengrocer last week"
  - form: search_form
  - user: "right"
  - action: action_search
  - says: at Greengrocer
  - response: utter_ask_resume
  - user: "nah ill do it another time"
  - form: null
  - slot: {payee: null, amount: null}

# rows: switch, several
- conversation: three tasks deep and out again
  steps:
  - user: "need to get some money to emma"
  - user: "oh and my everyday card needs paying, do that first"
  - form: card_form
  - user: "45"
  - user: "wait how much did i earn from payroll last month"
  - form: search_form
  - user: "yes"
  - action: action_search
  - says: from Payroll
  - response: utter_ask_resume
  - user: "sure"
  - form: card_form
  - slot: {card: Everyday, amount: 45}
  - user: "tomorrow"
  - user: "ok"
  - action: action_pay_card
  - says: $45.00 towards your Everyday card
  - response: utter_ask_resume
  - user: "yes pls"
  - response: utter_ask_transfer_form_amount
  - user: "110"
  - user: "confirmed"
  - action: action_transfer
  - says: sent $110.00 to Emma

# rows: switch, cancel, several
- conversation: the second task is dropped and the first survives
  steps:
  - user: "send 52 dollars to carla"
  - user: "hmm i should pay my credit card first"
  - form: card_form
  - slot: {amount: null}
  - user: "eh forget it"
  - response: [utter_cancelled, utter_ask_resume]
  - user: "yes"
  - form: transfer_form
  - slot: {payee: Carla, amount: 52}
  - user: "yes send it"
  - action: action_transfer
  - says: sent $52.00 to Carla

# rows: switch, correct, several
- conversation: a correction after coming back
  steps:
  - user: "can i see my spending at city transit"
  - response: utter_ask_period
  - user: "quick one first, transfer $12 to anna"
  - user: "yup"
  - action: action_transfer
  - says: sent $12.00 to Anna
  - response: utter_ask_resume
  - user: "ok"
  - response: utter_ask_period
  - user: "actually lets look at corner cafe instead"
  - slot: {vendor: Corner Cafe}
  - user: "past 10 days"
  - user: "yes"
  - action: action_search
  - says: at Corner Cafe

# rows: cancel
- conversation: giving up is not a recipient
  steps:
  - user: "help me send $80 to someone"
  - says: Who is it for
  - user: "ah nvm"
  - response: utter_cancelled
  - form: null
  - slot: {payee: null, amount: null}

# rows: cancel, several
- conversation: called off at the read-back, and the next task starts clean
  steps:
  - user: "transfer 300 to ben"
  - user: "stop dont send anything, he just said he doesnt need it"
  - response: utter_cancelled
  - form: null
  - slot: {payee: null, amount: null}
  - user: "i do need to send money to dev tho"
  - response: utter_ask_transfer_form_amount
  - user: "22"
  - user: "yes"
  - action: action_transfer
  - says: sent $22.00 to Dev

# rows: cancel
- conversation: giving up is not a vendor
  steps:
  - user: "where has my money been going"
  - form: search_form
  - user: "you know what, dont bother"
  - response: utter_cancelled
  - form: null
  - slot: {search: null, vendor: null}

# rows: cancel, why
- conversation: a change of mind after the explanation
  steps:
  - user: "pay 70 on the rewards card"
  - user: "what do u need a date for"
  - response: utter_explain_date
  - user: "hm ive changed my mind, not paying it now"
  - response: utter_cancelled
  - form: null
  - slot: {card: null, amount: null, date: null}

# rows: back
- conversation: back to the recipient
  steps:
  - user: "make a transfer"
  - user: "anna"
  - user: "oops can we go back a step"
  - says: Who is it for
  - user: "carla"
  - response: utter_ask_transfer_form_amount
  - user: "$47"
  - user: "thats correct"
  - action: action_transfer
  - says: sent $47.00 to Carla

# rows: back
- conversation: back twice
  steps:
  - user: "credit card payment"
  - user: "everyday"
  - user: "95"
  - user: "previous question pls"
  - response: utter_ask_card_form_amount
  - user: "back one more"
  - response: utter_ask_card
  - user: "travel"
  - slot: {card: Travel}
  - user: "$130 tomorrow"
  - slot: {card: Travel, amount: 130}
  - user: "yes"
  - action: action_pay_card
  - says: $130.00 towards your Travel card

# rows: repeat
- conversation: a request to repeat is not a vendor
  steps:
  - user: "add up my earnings for me"
  - says: From whom
  - user: "sry what was the question"
  - says: From whom
  - slot: {vendor: null}
  - user: "interest"
  - user: "last 6 months"
  - user: "yeah"
  - action: action_search
  - says: from Interest

# rows: repeat, several
- conversation: the read-back is repeated before the yes
  steps:
  - user: "pls send emma 64 dollars"
  - user: "missed that, one more time?"
  - says: [Emma, "64"]
  - form: transfer_form
  - user: "ok yes thats right"
  - action: action_transfer
  - says: sent $64.00 to Emma

# rows: why, skip
- conversation: the period is explained and cannot be skipped
  steps:
  - user: "what have i spent at the bookshop"
  - response: utter_ask_period
  - user: "why does that matter"
  - response: utter_explain_period
  - user: "can we just skip this bit"
  - response: utter_cannot_skip
  - form: search_form
  - user: "fine, last three months"
  - user: "yes"
  - action: action_search
  - says: at Bookshop

# rows: skip
- conversation: the recipient cannot be skipped
  steps:
  - user: "i want to send 28 dollars"
  - user: "skip that one"
  - response: utter_cannot_skip
  - slot: {payee: null, amount: 28}
  - user: "ok its for ben"
  - user: "yep yep"
  - action: action_transfer
  - says: sent $28.00 to Ben

# rows: ambiguous
- conversation: a payment to a person or to a card
  steps:
  - user: "need to make a payment"
  - response: utter_ask_which
  - says: [Send money, Pay a credit card]
  - user: "/transfer"
  - user: "dev, 36"
  - user: "yes"
  - action: action_transfer
  - says: sent $36.00 to Dev

# rows: ambiguous
- conversation: spending or earnings, chosen by its title
  steps:
  - user: "how much did i spend or earn"
  - response: utter_ask_which
  - says: [See what I spent, See what I earned]
  - user: "see what i earned"
  - slot: {search: earnings}
  - user: "payroll, last month"
  - user: "yes"
  - action: action_search
  - says: from Payroll

# rows: person
- conversation: three misses and a person is accepted
  steps:
  - user: "wjdk fhsl"
  - user: "pqpq zzrt mm"
  - user: "xcvb;; hjk"
  - response: utter_offer_person
  - user: "yes please"
  - action: action_handoff
  - form: null

# rows: person, several
- conversation: a person is declined and the bot carries on
  steps:
  - user: "ggh trq"
  - user: "lkjl mnb vv"
  - user: "zzkq"
  - response: utter_offer_person
  - user: "no its fine, phone was in my pocket"
  - user: "send 19 dollars to anna"
  - user: "yes"
  - action: action_transfer
  - says: sent $19.00 to Anna

# rows: confirm, cancel, several
- conversation: doubt is not a yes
  steps:
  - user: "transfer $600 to carla"
  - user: "umm maybe, not sure"
  - form: transfer_form
  - user: "ok let me check with my wife first"
  - user: "yeah no, cancel it"
  - form: null
  - slot: {payee: null, amount: null}

# rows: correct, confirm, several
- conversation: the read-back is rejected and then mended
  steps:
  - user: "pay $55 to my travel card tomorrow"
  - user: "the amount is wrong"
  - form: card_form
  - user: "75"
  - slot: {card: Travel, amount: 75}
  - user: "perfect, go ahead"
  - action: action_pay_card
  - says: $75.00 towards your Travel card

# rows: correct, question, repeat
- conversation: an unknown recipient, a question, a repeat and a correction
  steps:
  - user: "can u do a transfer for me"
  - user: "george"
  - says: not one of your payees
  - user: "ok ben then, ill let him pass it on"
  - slot: {payee: Ben}
  - user: "is there a fee on tranfers"
  - response: [utter_fees, utter_ask_transfer_form_amount]
  - user: "come again?"
  - says: How much do you want to send
  - user: "140"
  - user: "scratch that, 145"
  - slot: {payee: Ben, amount: 145}
  - user: "yess"
  - action: action_transfer
  - says: sent $145.00 to Ben
