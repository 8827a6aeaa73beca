# These conversations are model-written from the table of repairs, without sight of the code.
conversations:
- conversation: a slip of the thumb in the amount
  steps:
  - user: "pls transfer 400 to ben"
  - user: "whoa one zero too many, 40"
  - slot: {payee: Ben, amount: 40}
  - response: utter_corrected
  - user: "yeah thats it"
  - action: action_transfer
  - says: sent $40.00 to Ben

- conversation: the old recipient is named after the new one
  steps:
  - user: "gotta send emma some money"
  - user: "sry its for carla not emma"
  - slot: {payee: Carla}
  - user: "18.50"
  - user: "yup send it"
  - action: action_transfer
  - says: sent $18.50 to Carla

- conversation: a correction is checked again
  steps:
  - user: "send 25 dollars to dev"
  - user: "hm change that to 900000"
  - says: You have only
  - form: transfer_form
  - user: "lol ok 90"
  - slot: {payee: Dev, amount: 90}
  - user: "yes"
  - action: action_transfer
  - says: sent $90.00 to Dev

- conversation: agreement and a new card in one breath
  steps:
  - user: "pay 120 on my travel card tomorrow"
  - user: "sure but put it on the rewards one instead"
  - slot: {card: Rewards, amount: 120}
  - form: card_form
  - user: "looks good"
  - action: action_pay_card
  - says: pay $120.00 towards your Rewards card

- conversation: a plain no at the read-back, then the change
  steps:
  - user: "can u move $65 over to anna"
  - user: "no thats not right"
  - user: "the amount shoud be 56"
  - slot: {payee: Anna, amount: 56}
  - user: "correct"
  - action: action_transfer
  - says: sent $56.00 to Anna

- conversation: the vendor changes while the period is asked
  steps:
  - user: "how much have i spent at the bookshop"
  - user: "wait i was thinking of corner cafe"
  - slot: {vendor: Corner Cafe}
  - user: "past 2 weeks"
  - user: "ya"
  - action: action_search
  - says: at Corner Cafe

- conversation: the minimum becomes the full balance
  steps:
  - user: "need to make a payment on my everyday card"
  - user: "just the minimum"
  - user: "u know what, do the full balance"
  - slot: {card: Everyday, amount: full balance}
  - user: "tomorow"
  - user: "yes pls"
  - action: action_pay_card
  - says: towards your Everyday card

- conversation: changed, then changed back
  steps:
  - user: "wire carla 30 bucks"
  - user: "better make that 45"
  - slot: {amount: 45}
  - user: "ugh no 30 was right"
  - slot: {payee: Carla, amount: 30}
  - user: "ok do it"
  - action: action_transfer
  - says: sent $30.00 to Carla

- conversation: three answers to the first question
  steps:
  - user: "credit card bill is due, lets pay it"
  - form: card_form
  - user: "rewards, 85 dollars, next tuesday"
  - slot: {card: Rewards, amount: 85}
  - user: "all good"
  - action: action_pay_card
  - says: pay $85.00 towards your Rewards card

- conversation: the amount comes before the recipient
  steps:
  - user: "i wanna do a transfer"
  - user: "its 22 dollars"
  - slot: {amount: 22, payee: null}
  - says: Who is it for
  - user: "oh right, dev"
  - user: "yep thanks"
  - action: action_transfer
  - says: sent $22.00 to Dev

- conversation: the day comes early and is not asked again
  steps:
  - user: "pay off some of my credit card"
  - user: "travel one, do it tomorrow"
  - slot: {card: Travel}
  - response: utter_ask_card_form_amount
  - user: "like 60"
  - user: "confirmed"
  - action: action_pay_card
  - says: pay $60.00 towards your Travel card

- conversation: vendor and period together
  steps:
  - user: "wondering how much money ive made"
  - form: search_form
  - user: "marketplace over the last 3 months"
  - slot: {search: earnings, vendor: Marketplace}
  - user: "yes thats the one"
  - action: action_search
  - says: from Marketplace

- conversation: fees are asked about before the amount
  steps:
  - user: "send some cash to ben for me"
  - user: "hang on do u guys charge for this"
  - response: [utter_fees, utter_ask_transfer_form_amount]
  - user: "k then 48"
  - user: "go for it"
  - action: action_transfer
  - says: sent $48.00 to Ben

- conversation: the payees are asked for at the recipient question
  steps:
  - user: "need to transfer money real quick"
  - user: "who do i even have saved on here"
  - action: action_payees
  - says: Who is it for
  - slot: {payee: null}
  - user: "emma, 15 bucks"
  - user: "yes"
  - action: action_transfer
  - says: sent $15.00 to Emma

- conversation: the balance at the read-back leads to a smaller sum
  steps:
  - user: "transfer 300 to anna"
  - user: "wait how much is in my acount rn"
  - action: action_balance
  - form: transfer_form
  - user: "ok lets only do 150"
  - slot: {payee: Anna, amount: 150}
  - user: "yes send"
  - action: action_transfer
  - says: sent $150.00 to Anna

- conversation: a question about another card does not change the card
  steps:
  - user: "i want to pay my rewards card"
  - user: "btw what do i owe on travel"
  - action: action_balance
  - response: utter_ask_card_form_amount
  - slot: {card: Rewards}
  - user: "70"
  - user: "friday"
  - user: "yeah"
  - action: action_pay_card
  - says: pay $70.00 towards your Rewards card

- conversation: two questions in a row in a search
  steps:
  - user: "show my spending at city transit"
  - user: "am i talking to a bot btw"
  - response: [utter_is_bot, utter_ask_period]
  - user: "and whats my balance"
  - action: action_balance
  - response: utter_ask_period
  - user: "last month"
  - user: "yes"
  - action: action_search
  - says: at City Transit

- conversation: a transfer inside a card payment keeps both amounts
  steps:
  - user: "put $200 toward my everyday card"
  - response: utter_ask_date
  - user: "oh shoot first i need to send dev 35"
  - form: transfer_form
  - user: "yes"
  - action: action_transfer
  - says: sent $35.00 to Dev
  - response: utter_ask_resume
  - user: "yeah back to that"
  - slot: {card: Everyday, amount: 200}
  - user: "tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: pay $200.00 towards your Everyday card

- conversation: the offer to go back is declined
  steps:
  - user: "make a transfer to carla"
  - user: "before that, what did i spend at greengrocer last week"
  - form: search_form
  - user: "yep"
  - action: action_search
  - says: at Greengrocer
  - response: utter_ask_resume
  - user: "nah leave it"
  - form: null
  - slot: {payee: null}

- conversation: three tasks deep and out again
  steps:
  - user: "id like to send money to emma"
  - user: "hold on gotta pay my travel card first"
  - form: card_form
  - user: "55"
  - user: "oh and quick, how much did i earn from payroll last month"
  - form: search_form
  - user: "yes"
  - action: action_search
  - says: from Payroll
  - response: utter_ask_resume
  - user: "sure"
  - form: card_form
  - user: "tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: pay $55.00 towards your Travel card
  - response: utter_ask_resume
  - user: "yes pls"
  - user: "12"
  - user: "yes"
  - action: action_transfer
  - says: sent $12.00 to Emma

- conversation: the second task is dropped and the first is finished
  steps:
  - user: "send ben money"
  - user: "can i pay my credit card too"
  - form: card_form
  - user: "eh forget the card"
  - response: [utter_cancelled, utter_ask_resume]
  - user: "yes"
  - form: transfer_form
  - slot: {payee: Ben}
  - user: "27"
  - user: "thats fine"
  - action: action_transfer
  - says: sent $27.00 to Ben

- conversation: a switch at the read-back, and a correction after the return
  steps:
  - user: "send $80 to anna"
  - user: "actually lemme see my spending first"
  - form: search_form
  - user: "all of them"
  - user: "this month"
  - user: "yes"
  - action: action_search
  - says: at all vendors
  - response: utter_ask_resume
  - user: "ok"
  - form: transfer_form
  - user: "make it 50 tho"
  - slot: {payee: Anna, amount: 50}
  - user: "yes"
  - action: action_transfer
  - says: sent $50.00 to Anna

- conversation: giving up is not a recipient
  steps:
  - user: "transfer 45 dollars"
  - says: Who is it for
  - user: "ah nvm ill just give them cash"
  - response: utter_cancelled
  - form: null
  - slot: {payee: null, amount: null}

- conversation: cancelled at the read-back, and a late yes pays nothing
  steps:
  - user: "pay 95 to my rewards card tomorrow"
  - user: "no stop dont pay that, cancel"
  - response: utter_cancelled
  - form: null
  - user: "ok yes"
  - form: null
  - slot: {card: null, amount: null, date: null}

- conversation: nothing of a cancelled transfer reaches the next
  steps:
  - user: "send carla 110"
  - user: "on second thought lets not do this"
  - response: utter_cancelled
  - slot: {payee: null, amount: null}
  - user: "ok i do need to send something to dev tho"
  - response: utter_ask_transfer_form_amount
  - user: "twenty"
  - user: "yes"
  - action: action_transfer
  - says: sent $20.00 to Dev

- conversation: a search is dropped after an unknown vendor
  steps:
  - user: "what have i been spending"
  - user: "the petrol station"
  - says: I found no spending
  - user: "ugh forget about it then"
  - response: utter_cancelled
  - form: null
  - slot: {search: null, vendor: null}

- conversation: back to the card question
  steps:
  - user: "lets pay a credit card"
  - user: "everyday"
  - user: "oops can we go back a step"
  - response: utter_ask_card
  - user: "travel"
  - user: "42"
  - user: "tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: pay $42.00 towards your Travel card

- conversation: back from the read-back
  steps:
  - user: "i have to send someone money"
  - user: "anna"
  - user: "33"
  - user: "previous question pls"
  - response: utter_ask_transfer_form_amount
  - user: "38"
  - user: "yep"
  - action: action_transfer
  - says: sent $38.00 to Anna

- conversation: the read-back is repeated
  steps:
  - user: "transfer 74 dollars to emma pls"
  - user: "sorry missed that, one more time?"
  - says: [Emma, "74"]
  - form: transfer_form
  - user: "ah ok yes"
  - action: action_transfer
  - says: sent $74.00 to Emma

- conversation: the reason for the day, which cannot be skipped
  steps:
  - user: "pay $50 on the everyday card"
  - user: "whats the date needed for"
  - response: utter_explain_date
  - user: "can we just skip that bit"
  - response: utter_cannot_skip
  - form: card_form
  - user: "fine, tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: pay $50.00 towards your Everyday card

- conversation: the period is repeated and explained
  steps:
  - user: "what did i earn from interest"
  - user: "huh what did u say"
  - response: utter_ask_period
  - user: "why do u wanna know that"
  - response: utter_explain_period
  - user: "last 6 months"
  - user: "sure"
  - action: action_search
  - says: from Interest

- conversation: the recipient cannot be skipped
  steps:
  - user: "start a transfer"
  - user: "skip this one for now"
  - response: utter_cannot_skip
  - slot: {payee: null}
  - form: transfer_form
  - user: "then just cancle the whole thing"
  - response: utter_cancelled
  - form: null

- conversation: a payment, but to whom
  steps:
  - user: "need to make a payment"
  - response: utter_ask_which
  - says: [Send money, Pay a credit card]
  - user: "the credit card"
  - form: card_form
  - user: "travel"
  - user: "36"
  - user: "tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: pay $36.00 towards your Travel card

- conversation: money in or money out
  steps:
  - user: "spending or earnings, cant decide which to look at"
  - says: [See what I spent|Spending, See what I earned|Earnings]
  - user: "what i earned"
  - slot: {search: earnings}
  - user: "payroll"
  - user: "last month"
  - user: "yes"
  - action: action_search
  - says: from Payroll

- conversation: three messages that mean nothing, then a transfer
  steps:
  - user: "fjdk sllq"
  - user: "wrrt pomf zzk"
  - user: "qqq hhgv??"
  - response: utter_offer_person
  - user: "no im fine, cat was on the keyboard"
  - user: "send 10 dollars to ben"
  - user: "yes"
  - action: action_transfer
  - says: sent $10.00 to Ben

- conversation: three misses at the amount, and the offer is taken
  steps:
  - user: "send money to carla"
  - user: "jjkl"
  - user: "mmnb vcx"
  - user: "ghgh tzt"
  - response: utter_offer_person
  - user: "yes please"
  - action: action_handoff
  - slot: {amount: null}
