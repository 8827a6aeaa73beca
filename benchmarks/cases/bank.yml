# Model-written pages for the questions that real people wrote in BANKING77, named by the intent
# that each answers. No page answers the intents under `near`.
pages:
  card_arrival: "# My card has not arrived\nCards are posted within two days. Track yours in the app under Cards. If it has not come after two weeks, we send another."
  exchange_rate: "# Exchange rates\nWe use the interbank rate, which changes through the day. The app shows the current rate for every currency."
  automatic_top_up: "# Automatic top-ups\nTurn on Auto top-up under Add money, and choose the balance at which we add the amount that you set."
  age_limit: "# Who can open an account?\nYou must be 18 or older. A parent can open a junior account for a child aged 7 to 17."
  pin_blocked: "# Unblock your PIN\nThree wrong attempts block the PIN. Open Cards, choose Unblock PIN, and then use the card at a cash machine."
  cancel_transfer: "# Can I cancel a transfer?\nOnly while it is pending: open it and choose Cancel. If it has gone to the wrong account, ask the recipient to send it back."
  wrong_amount_of_cash_received: "# The cash machine gave me the wrong amount\nKeep the receipt and report the withdrawal in the app. We claim the difference from the machine's operator."
  card_acceptance: "# Where can I pay with my card?\nIn any shop or website that accepts Mastercard, at home or abroad."
  edit_personal_details: "# Change your name or address\nOpen Profile and edit your personal details. A new name needs a document that proves it."
  why_verify_identity: "# Why we check your identity\nThe law requires every bank to know its customers. Until you are verified, you cannot use the account."
  passcode_forgotten: "# Forgotten passcode\nTap Forgot on the sign-in screen, and we text you a code to reset it."
  request_refund: "# Getting a refund for a purchase\nAsk the merchant first, since only they can refund or cancel an order. If they refuse, open a dispute in the app."
  terminate_account: "# Closing your account\nMove your money out, then choose Close account in Settings. It is free, and cannot be undone."
  transaction_charged_twice: "# I was charged twice\nA duplicate is usually a pending authorisation, which disappears within a week. If both payments complete, report one."
  lost_or_stolen_card: "# Lost or stolen card\nFreeze the card in the app at once, then report it and order a replacement."
  cash_withdrawal_charge: "# Fees at cash machines\nYou can withdraw 200 pounds a month for free. Above that we charge 2%. Some ATMs add their own fee."
  activate_my_card: "# Activate your card\nWhen the card arrives, open Cards, tap Activate and enter its last four digits."
  country_support: "# Where we operate\nYou can open an account if you live in the UK, Switzerland or the European Union."
  top_up_limits: "# Top-up limits\nYou can add up to 5,000 pounds a day and 20,000 a month."
  declined_transfer: "# My transfer was declined\nCheck your balance and the recipient's details, then try again. We also decline transfers that look like fraud."
near: [contactless_not_working, lost_or_stolen_phone, card_swallowed, change_pin, apple_pay_or_google_pay, card_about_to_expire, getting_virtual_card, verify_source_of_funds, top_up_by_cash_or_cheque, transfer_fee_charged, declined_cash_withdrawal, pending_card_payment, disposable_card_limits, getting_spare_card, receiving_money, top_up_failed]
