# Model-written and model-labelled, without sight of the reader.
# For the bank in src/sportello/templates/bank.
now: 2031-03-10T10:00
conversations:
- conversation: rent share with chatter
  steps:
  - user: "morning! rent day again lol, need to send some money"
  - user: "emma"
  - user: "450"
  - user: "yep"
  - action: action_transfer
  - says: "$450.00 to Emma"
- conversation: slips in the request
  steps:
  - user: "can u tranfer 28 bucks to ben"
  - user: "how much is the fee btw"
  - user: "ok great, yes send it"
  - action: action_transfer
  - says: "$28.00 to Ben"
- conversation: a slipped digit
  steps:
  - user: "send money to anna"
  - user: "700"
  - user: "whoa typo, 70"
  - user: "yes"
  - action: action_transfer
  - says: "$70.00 to Anna"
- conversation: a payee by position
  steps:
  - user: "i want to make a transfer"
  - user: "second one"
  - user: "18.50"
  - user: "correct"
  - action: action_transfer
  - says: "$18.50 to Ben"
- conversation: the balance before the amount
  steps:
  - user: "i owe dev for the concert tickets, can you send him some money"
  - user: "hm whats in my account right now?"
  - user: "ok 140 then"
  - user: "go ahead"
  - action: action_transfer
  - says: "$140.00 to Dev"
- conversation: a bare no and then the change
  steps:
  - user: "transfer 55 to carla"
  - user: "no"
  - user: "the amount"
  - user: "45"
  - user: "yes thats right"
  - action: action_transfer
  - says: "$45.00 to Carla"
- conversation: paid in cash meanwhile
  steps:
  - user: "need to send emma money"
  - user: "25"
  - user: "oh wait she just texted, i already gave her cash. forget it"
  - slot: {payee: null, amount: null}
- conversation: a pause to find the bill
  steps:
  - user: "hi, id like to pay ben back"
  - user: "hang on let me find the receipt"
  - user: "ok it was 63.20"
  - user: "yes please"
  - action: action_transfer
  - says: "$63.20 to Ben"
- conversation: one payee ruled out
  steps:
  - user: "send money"
  - user: "not anna this time, carla"
  - user: "ninety dollars"
  - user: "sure"
  - action: action_transfer
  - says: "$90.00 to Carla"
- conversation: a yes with another amount
  steps:
  - user: "send dev 30"
  - user: "yes but make it 35"
  - user: "yes"
  - action: action_transfer
  - says: "$35.00 to Dev"
- conversation: back to the payee
  steps:
  - user: "make a transfer pls"
  - user: "carla"
  - user: "oops go back"
  - user: "anna"
  - user: "22"
  - user: "yeah"
  - action: action_transfer
  - says: "$22.00 to Anna"
- conversation: an unknown payee and the list
  steps:
  - user: "i need to send money to someone"
  - user: "Gustavo"
  - user: "oh. who can i send to then?"
  - user: "ok send it to emma, she'll pass it on"
  - user: "80"
  - user: "yes"
  - action: action_transfer
  - says: "$80.00 to Emma"
- conversation: both values replaced
  steps:
  - user: "40 dollars to ben please"
  - user: "sorry was looking at the wrong message. its 52 and its for dev"
  - user: "thats it yes"
  - action: action_transfer
  - says: "$52.00 to Dev"
- conversation: two transfers in a row
  steps:
  - user: "send anna $15"
  - user: "yes"
  - action: action_transfer
  - says: "$15.00 to Anna"
  - user: "thx. and now 20 to carla"
  - user: "yep"
  - action: action_transfer
  - says: "$20.00 to Carla"
- conversation: cold feet at the read-back
  steps:
  - user: "Please send 900 dollars to Dev"
  - user: "hmm thats a lot, let me think"
  - user: "no dont send it, cancel"
  - slot: {payee: null, amount: null}
- conversation: is it a person
  steps:
  - user: "hello"
  - user: "I would like to send some money to my granddaughter Emma for her birthday"
  - user: "am i talking to a real person?"
  - user: "Never mind, you will do. Fifty dollars please"
  - user: "Yes, thank you dear"
  - action: action_transfer
  - says: "$50.00 to Emma"
- conversation: a number that is not the amount
  steps:
  - user: "transfer to ben"
  - user: "its for 3 pizzas, 42 dollars total"
  - user: "do it"
  - action: action_transfer
  - says: "$42.00 to Ben"
- conversation: the minimum, plainly
  steps:
  - user: "gotta pay my credit card"
  - user: "everyday"
  - user: "just the minimum, money's tight"
  - user: "tomorrow"
  - user: "ok"
  - action: action_pay_card
  - says: "$25.00 towards your Everyday card on 11 March 2031"
- conversation: all at once and a later day
  steps:
  - user: "pay 150 on my travel card on march 14"
  - user: "actually i get paid on the 20th so make it march 21"
  - user: "yes"
  - action: action_pay_card
  - says: "$150.00 towards your Travel card on 21 March 2031"
- conversation: the whole card
  steps:
  - user: "hi can i pay off my rewards card"
  - user: "the whole thing"
  - user: "today"
  - user: "yes go for it"
  - action: action_pay_card
  - says: "towards your Rewards card on 10 March 2031"
- conversation: what is owed first
  steps:
  - user: "card payment please"
  - user: "the travel one"
  - user: "how much do i owe on that card?"
  - user: "ok ill do 120"
  - user: "this friday"
  - user: "yep"
  - action: action_pay_card
  - says: "$120.00 towards your Travel card on 14 March 2031"
- conversation: the middle card
  steps:
  - user: "i want to pay a card"
  - user: "the middle one"
  - user: "75 tomorrow"
  - user: "looks good"
  - action: action_pay_card
  - says: "$75.00 towards your Travel card on 11 March 2031"
- conversation: the wrong card at the read-back
  steps:
  - user: "pay $60 to my everyday card today"
  - user: "no not everyday, i meant rewards"
  - user: "yes"
  - action: action_pay_card
  - says: "$60.00 towards your Rewards card on 10 March 2031"
- conversation: why a day
  steps:
  - user: "put 110 on my rewards credit card"
  - user: "why do you need a date?"
  - user: "ah ok. 18 march"
  - user: "confirm"
  - action: action_pay_card
  - says: "$110.00 towards your Rewards card on 18 March 2031"
- conversation: a card payment dropped
  steps:
  - user: "pay my travel card"
  - user: "200"
  - user: "you know what, ill do this another time"
  - slot: {card: null, amount: null}
- conversation: a transfer inside a card payment
  steps:
  - user: "need to pay my everyday card"
  - user: "oh wait first send anna 12 dollars before i forget"
  - user: "yes"
  - action: action_transfer
  - says: "$12.00 to Anna"
  - user: "ok back to the card"
  - user: "95"
  - user: "tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: "$95.00 towards your Everyday card on 11 March 2031"
- conversation: the day before the card
  steps:
  - user: "id like to make a credit card paymnet on march 25"
  - user: "rewrads"
  - user: "130"
  - user: "yes"
  - action: action_pay_card
  - says: "$130.00 towards your Rewards card on 25 March 2031"
- conversation: from the minimum to a sum
  steps:
  - user: "pay the minimum on my travel card"
  - user: "wednesday"
  - user: "hmm actually i can afford more, do 100"
  - user: "yeah thats good"
  - action: action_pay_card
  - says: "$100.00 towards your Travel card on 12 March 2031"
- conversation: the wrong task at first
  steps:
  - user: "i want to send money"
  - user: "sorry no, not a transfer. i meant pay my credit card"
  - user: "everyday, 85 dollars"
  - user: "today pls"
  - user: "yes"
  - action: action_pay_card
  - says: "$85.00 towards your Everyday card on 10 March 2031"
- conversation: the read-back again
  steps:
  - user: "pay 45 towards rewards card tomorrow"
  - user: "sorry say that again?"
  - user: "yes fine"
  - action: action_pay_card
  - says: "$45.00 towards your Rewards card on 11 March 2031"
- conversation: too much coffee
  steps:
  - user: "ugh i think i drink too much coffee. how much did i spend at corner cafe"
  - user: "last month"
  - user: "yes"
  - action: action_search
  - says: "From 1 February 2031 to 28 February 2031 you spent"
  - says: "at Corner Cafe"
- conversation: spending everywhere
  steps:
  - user: "wanna see my spending"
  - user: "everywhere, all of it"
  - user: "january"
  - user: "yes pls"
  - action: action_search
  - says: "From 1 January 2031 to 31 January 2031 you spent"
  - says: "at all vendors"
- conversation: earnings in another period
  steps:
  - user: "how much did i earn from marketplace last month"
  - user: "no sorry, january"
  - user: "yep"
  - action: action_search
  - says: "From 1 January 2031 to 31 January 2031 you earned"
  - says: "from Marketplace"
- conversation: another vendor at the read-back
  steps:
  - user: "what did i spend at the bookshop in february"
  - user: "actually check the greengrocer instead"
  - user: "ok"
  - action: action_search
  - says: "From 1 February 2031 to 28 February 2031 you spent"
  - says: "at Greengrocer"
- conversation: pay for a year
  steps:
  - user: "can you add up my earnings"
  - user: "payroll"
  - user: "one sec"
  - user: "last year, its for my taxes"
  - user: "yes"
  - action: action_search
  - says: "From 1 January 2030 to 31 December 2030 you earned"
  - says: "from Payroll"
- conversation: a search dropped for a transfer
  steps:
  - user: "how much have i been spending"
  - user: "city transit"
  - user: "nvm dont need it"
  - user: "just send carla 33"
  - user: "yes"
  - action: action_transfer
  - says: "$33.00 to Carla"
