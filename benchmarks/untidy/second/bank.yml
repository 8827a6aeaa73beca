# These conversations are model-written, from a table of the repairs alone; docs/dialogue.md gives the blind scores.
conversations:
- conversation: the amount changes at the read-back
  steps:
  - user: "hey can u send 45 bucks to Carla"
  - user: "hmm make it 55 actually"
  - slot: {payee: Carla, amount: 55}
  - user: "yep"
  - action: action_transfer
  - says: sent $55.00 to Carla

- conversation: the wrong person, noticed at the next question
  steps:
  - user: "need to send some money"
  - user: "Ben"
  - user: "oops not Ben, Dev"
  - slot: {payee: Dev}
  - user: "30"
  - user: "yes please"
  - action: action_transfer
  - says: sent $30.00 to Dev

- conversation: both values are corrected at once
  steps:
  - user: "transfer $20 to Emma"
  - user: "no no, 35 and it should go to Anna"
  - slot: {payee: Anna, amount: 35}
  - user: "thats right"
  - action: action_transfer
  - says: sent $35.00 to Anna

- conversation: a yes that carries a change is not a yes
  steps:
  - user: "send Dev 70 dollars"
  - user: "yes but make it 75"
  - slot: {amount: 75}
  - form: transfer_form
  - user: "ok go ahead"
  - action: action_transfer
  - says: sent $75.00 to Dev

- conversation: the old amount is named beside the new one
  steps:
  - user: "wire 500 to Ben pls"
  - user: "whoa typo, 50 not 500"
  - slot: {amount: 50}
  - user: "yes"
  - action: action_transfer
  - says: sent $50.00 to Ben

- conversation: a correction is checked again
  steps:
  - user: "send $40 to Anna"
  - user: "actually make that 900000"
  - says: You have only
  - user: "ok fine, 90 then"
  - slot: {payee: Anna, amount: 90}
  - user: "confirm"
  - action: action_transfer
  - says: sent $90.00 to Anna

- conversation: the card is changed while the day is asked
  steps:
  - user: "id like to pay my credit card"
  - user: "travel"
  - user: "120"
  - user: "wait wrong card, I meant Rewards"
  - slot: {card: Rewards, amount: 120}
  - user: "tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: $120.00 towards your Rewards

- conversation: the minimum becomes the whole bill
  steps:
  - user: "pay the minimum on my Everyday card tomorrow"
  - user: "you know what, just do the full balance"
  - slot: {card: Everyday, amount: full balance}
  - user: "sure"
  - action: action_pay_card
  - says: towards your Everyday

- conversation: another vendor at the read-back
  steps:
  - user: "how much did i spend at Corner Cafe last month"
  - user: "sorry i meant the Bookshop"
  - slot: {vendor: Bookshop}
  - user: "yeah"
  - action: action_search
  - says: at Bookshop

- conversation: two answers to one question
  steps:
  - user: "I wanna make a transfer"
  - user: "emma, 25 bucks"
  - slot: {payee: Emma, amount: 25}
  - user: "yup do it"
  - action: action_transfer
  - says: sent $25.00 to Emma

- conversation: three answers to one question
  steps:
  - user: "gotta pay my card bill"
  - user: "the Travel one, $80, next tuesday"
  - slot: {card: Travel, amount: 80}
  - user: "looks good"
  - action: action_pay_card
  - says: $80.00 towards your Travel

- conversation: the amount comes before the person
  steps:
  - user: "trasnfer some money please"
  - user: "its 65 dollars"
  - slot: {amount: 65}
  - user: "Carla"
  - slot: {payee: Carla, amount: 65}
  - user: "correct"
  - action: action_transfer
  - says: sent $65.00 to Carla

- conversation: the period comes before the vendor
  steps:
  - user: "what have i earned"
  - user: "over the last three weeks"
  - form: search_form
  - says: From whom
  - user: "marketplace"
  - slot: {vendor: Marketplace}
  - user: "yes"
  - action: action_search
  - says: from Marketplace

- conversation: the balance is asked before the amount
  steps:
  - user: "send money to Ben"
  - user: "hang on how much have i got in there?"
  - action: action_balance
  - response: utter_ask_transfer_form_amount
  - user: "k, 150"
  - user: "yes"
  - action: action_transfer
  - says: sent $150.00 to Ben

- conversation: fees are asked at the read-back
  steps:
  - user: "please send Anna $32.50"
  - user: "do i get charged anything for this?"
  - response: utter_fees
  - form: transfer_form
  - user: "great, go ahead"
  - action: action_transfer
  - says: sent $32.50 to Anna

- conversation: two questions in a row, then a misspelt name
  steps:
  - user: "i need to send money"
  - user: "who do i have saved again?"
  - action: action_payees
  - user: "and is it free?"
  - response: utter_fees
  - says: Who is it for
  - user: "Carlla"
  - slot: {payee: Carla}
  - user: "twenty five"
  - user: "yes"
  - action: action_transfer
  - says: sent $25.00 to Carla

- conversation: a question about another card changes nothing
  steps:
  - user: "pay my Everyday card"
  - user: "btw what do I owe on the Travel card?"
  - action: action_balance
  - slot: {card: Everyday}
  - user: "60 dollars"
  - user: "on monday"
  - user: "yes thanks"
  - action: action_pay_card
  - says: $60.00 towards your Everyday

- conversation: small talk in the middle of a search
  steps:
  - user: "show me my spending"
  - user: "lol am i talking to a bot"
  - response: utter_is_bot
  - form: search_form
  - user: "greengrocer"
  - user: "last week"
  - user: "ok"
  - action: action_search
  - says: at Greengrocer

- conversation: a card payment inside a transfer keeps both amounts
  steps:
  - user: "send 40 dollars to Dev"
  - user: "oh wait, I should pay my credit card first"
  - form: card_form
  - user: "Rewards"
  - response: utter_ask_card_form_amount
  - user: "200"
  - user: "tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: $200.00 towards your Rewards
  - user: "yes pls"
  - form: transfer_form
  - slot: {payee: Dev, amount: 40}
  - user: "yes"
  - action: action_transfer
  - says: sent $40.00 to Dev

- conversation: a search inside a transfer
  steps:
  - user: "I want to send Emma some money"
  - user: "before that, how much did Payroll pay me last month?"
  - form: search_form
  - user: "yes"
  - action: action_search
  - says: from Payroll
  - user: "yeah lets finish that"
  - form: transfer_form
  - slot: {payee: Emma}
  - user: "300"
  - user: "yes"
  - action: action_transfer
  - says: sent $300.00 to Emma

- conversation: the first task is not taken up again
  steps:
  - user: "make a payment on my Travel card"
  - user: "actually can you send Ben 18 dollars first"
  - form: transfer_form
  - user: "yes"
  - action: action_transfer
  - says: sent $18.00 to Ben
  - user: "nah, leave it"
  - form: null
  - slot: {card: null}

- conversation: three tasks nest
  steps:
  - user: "transfer money to Carla"
  - user: "hold on i need to pay my Everyday card first"
  - form: card_form
  - user: "ugh wait, what did I spend at City Transit last week"
  - form: search_form
  - user: "yes"
  - action: action_search
  - says: at City Transit
  - user: "yes"
  - form: card_form
  - slot: {card: Everyday}
  - user: "the minimum, tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: $25.00 towards your Everyday
  - user: "sure"
  - form: transfer_form
  - slot: {payee: Carla}
  - user: "12"
  - user: "yes"
  - action: action_transfer
  - says: sent $12.00 to Carla

- conversation: the second task is dropped and the first goes on
  steps:
  - user: "send money to Anna"
  - user: "oh and i have to pay my card"
  - form: card_form
  - user: "eh never mind the card"
  - user: "yes"
  - form: transfer_form
  - slot: {payee: Anna}
  - user: "$22"
  - user: "yes"
  - action: action_transfer
  - says: sent $22.00 to Anna

- conversation: never mind is not a name
  steps:
  - user: "can i send someone money"
  - user: "nvm"
  - form: null
  - slot: {payee: null, amount: null}
  - user: "whats my balance"
  - action: action_balance
  - form: null

- conversation: cancelled at the read-back, and a later yes sends nothing
  steps:
  - user: "send 250 to Dev"
  - user: "no stop, dont send it, I changed my mind"
  - form: null
  - slot: {payee: null, amount: null}
  - user: "ok"
  - form: null

- conversation: a fresh start after cancelling
  steps:
  - user: "put $90 on my Rewards card"
  - user: "ah forget it"
  - form: null
  - slot: {card: null, amount: null}
  - user: "send some money to Emma instead"
  - response: utter_ask_transfer_form_amount
  - user: "15"
  - user: "yes"
  - action: action_transfer
  - says: sent $15.00 to Emma

- conversation: going back one question
  steps:
  - user: "pay credit card"
  - user: "Everyday"
  - user: "75"
  - user: "can we go back a step"
  - response: utter_ask_card_form_amount
  - user: "95"
  - user: "friday"
  - user: "yes"
  - action: action_pay_card
  - says: $95.00 towards your Everyday

- conversation: say it again, at a question and at the read-back
  steps:
  - user: "send money to Dev"
  - user: "sorry what was that?"
  - response: utter_ask_transfer_form_amount
  - user: "48"
  - user: "can you repeat that pls"
  - says: Dev
  - form: transfer_form
  - user: "yes"
  - action: action_transfer
  - says: sent $48.00 to Dev

- conversation: why, and a skip that is not allowed
  steps:
  - user: "pay 110 on my Travel card"
  - user: "why do u need a date?"
  - response: utter_explain_date
  - user: "can i just skip this"
  - form: card_form
  - response: utter_ask_date
  - user: "fine, tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: $110.00 towards your Travel

- conversation: an unknown vendor, a why, and a second search
  steps:
  - user: "what did i earn?"
  - user: "Starbucks"
  - says: From whom
  - slot: {vendor: null}
  - user: "oh right, Interest"
  - user: "what do you need that for"
  - response: utter_explain_period
  - user: "this year"
  - user: "yes"
  - action: action_search
  - says: from Interest
  - user: "and what did i spend at Greengrocer last month?"
  - slot: {search: spending, vendor: Greengrocer}
  - user: "yes"
  - action: action_search
  - says: at Greengrocer

- conversation: a payment that could be either kind
  steps:
  - user: "i need to pay"
  - user: "/pay_card"
  - form: card_form
  - user: "Travel, 50 dollars, tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: $50.00 towards your Travel

- conversation: money that could be spent or earned
  steps:
  - user: "how much last month"
  - says: See what I spent|See what I earned|At which vendor|From whom
  - user: "what I spent"
  - slot: {search: spending}
  - user: "Corner Cafe, last month"
  - user: "yes"
  - action: action_search
  - says: at Corner Cafe

- conversation: not understood three times
  steps:
  - user: "my flurb is wonky"
  - user: "the flurb!! its wonky"
  - user: "asdkjh qwe"
  - says: person|human|someone

- conversation: not understood twice in a task, then on track
  steps:
  - user: "send money to Ben"
  - user: "jjjkkl"
  - form: transfer_form
  - user: "sdfg hh"
  - form: transfer_form
  - slot: {payee: Ben}
  - user: "sorry, cat on the keyboard. 28 dollars"
  - slot: {amount: 28}
  - user: "yes"
  - action: action_transfer
  - says: sent $28.00 to Ben

- conversation: a doubt is not a yes
  steps:
  - user: "send Carla 400"
  - user: "hmm not sure"
  - form: transfer_form
  - user: "how much do i have left"
  - action: action_balance
  - user: "lets do 250 instead"
  - slot: {payee: Carla, amount: 250}
  - user: "alright send it"
  - action: action_transfer
  - says: sent $250.00 to Carla

- conversation: a bit of everything
  steps:
  - user: "hiya"
  - user: "i owe a friend some money, need to send it"
  - form: transfer_form
  - user: "Oscar"
  - says: not one of your payees
  - user: "oh ok who can i send to then"
  - action: action_payees
  - user: "Anna then"
  - user: "go back"
  - says: Who is it for
  - user: "Emma, 60"
  - slot: {payee: Emma, amount: 60}
  - user: "no wait sixty five"
  - slot: {amount: 65}
  - user: "yess"
  - action: action_transfer
  - says: sent $65.00 to Emma
  - user: "thx"
  - form: null
