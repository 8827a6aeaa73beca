# What each message of the CALM paper's tests means, for benchmarks/calm_paper.py. Model-labelled.
# A key is a test's file, and its place there unless it is the first. An item is one message.
# AnswerQuestion(NAME) also gives the choice of response, which Rasa leaves to a language model.
cancellation_respects_scope:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, John)
- Cancel()
- StartTask(transfer_money)
immediate_cancellation_and_start_of_new_flow:
- StartTask(transfer_money)
- Cancel(); StartTask(transaction_search)
- StartTask(transfer_money); SetSlot(transfer_money_recipient, Jill)
user_cancels_default_pattern_override_no_confirmation:
- StartTask(book_restaurant)
- SetSlot(book_restaurant_name_of_restaurant, Noma)
- Cancel()
user_cancels_during_a_correction:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, Joe)
- SetSlot(transfer_money_recipient, John)
- Cancel()
user_changes_mind_based_on_new_info:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, Joe)
- StartTask(transaction_search)
- Cancel()
user_changes_mind_on_a_whim:
- StartTask(transfer_money)
- Cancel()
user_greets:
- SmallTalk()
user_says_goodbye:
- StartTask(transfer_money); SetSlot(transfer_money_amount_of_money, 10); SetSlot(transfer_money_recipient, Spencer)
- SetSlot(transfer_money_final_confirmation, true)
- SmallTalk()
user_cancels_correction:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, John); SetSlot(transfer_money_amount_of_money, 50)
- SetSlot(transfer_money_amount_of_money, 60)
- SetSlot(confirm_slot_correction, false)
- SetSlot(transfer_money_final_confirmation, true)
user_corrects_a_boolean_slot:
- StartTask(verify_account)
- SetSlot(verify_account_email, mag@pie.com)
- SetSlot(based_in_california, true)
- SetSlot(verify_account_sufficient_california_income, true)
- SetSlot(verify_account_sufficient_california_income, false)
- SetSlot(verify_account_sufficient_california_income, false)
user_corrects_a_branching_slot:
- StartTask(verify_account)
- SetSlot(verify_account_email, birdie@example.com)
- SetSlot(based_in_california, true)
- SetSlot(based_in_california, false)
- SetSlot(based_in_california, false)
- SetSlot(verify_account_confirmation, true)
user_corrects_a_number_slot:
- StartTask(book_restaurant); SetSlot(book_restaurant_name_of_restaurant, Prometheus pizza)
- SetSlot(book_restaurant_number_of_people, 4)
- SetSlot(book_restaurant_number_of_people, 5)
- SetSlot(confirm_slot_correction, true)
- SetSlot(book_restaurant_date, tomorrow); SetSlot(book_restaurant_time, 8 pm)
- SetSlot(book_restaurant_reservation_name, Jamie)
- SetSlot(book_restaurant_confirmation, true)
user_corrects_amount_of_money_in_the_next_message:
- StartTask(transfer_money)
- SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_amount_of_money, 100)
- SetSlot(transfer_money_amount_of_money, 110)
- SetSlot(confirm_slot_correction, true)
- SetSlot(transfer_money_final_confirmation, true)
user_corrects_mentioning_old_value_first:
- StartTask(transfer_money)
- SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_amount_of_money, 50)
- SetSlot(transfer_money_amount_of_money, 55)
- SetSlot(confirm_slot_correction, true)
- SetSlot(transfer_money_final_confirmation, true)
user_corrects_mentioning_old_value_last:
- StartTask(transfer_money)
- SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_recipient, Jimmy)
- SetSlot(confirm_slot_correction, true)
- SetSlot(transfer_money_amount_of_money, 50)
- SetSlot(transfer_money_final_confirmation, true)
user_corrects_recipient_in_the_next_message:
- StartTask(transfer_money)
- SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_recipient, Joe)
- SetSlot(confirm_slot_correction, true)
- SetSlot(transfer_money_amount_of_money, 50)
- SetSlot(transfer_money_final_confirmation, true)
user_corrects_recipient_late:
- StartTask(transfer_money)
- SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_amount_of_money, 50)
- SetSlot(transfer_money_recipient, James)
- SetSlot(confirm_slot_correction, true)
- SetSlot(transfer_money_final_confirmation, true)
user_corrects_string_slot:
- StartTask(add_contact); SetSlot(add_contact_name, Peter)
- SetSlot(add_contact_handle, @PeterPark)
- SetSlot(add_contact_name, Spidey)
- SetSlot(confirm_slot_correction, true)
- SetSlot(add_contact_confirmation, true)
user_corrects_twice_in_row:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, Joe)
- SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_recipient, Alex)
- SetSlot(confirm_slot_correction, true)
user_resets_a_slot_by_slot_name:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_amount_of_money, 50)
- SetSlot(transfer_money_recipient, null)
- SetSlot(confirm_slot_correction, true)
- SetSlot(transfer_money_recipient, Eliza)
- SetSlot(transfer_money_final_confirmation, true)
user_resets_a_slot_by_value:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_recipient, null)
- SetSlot(confirm_slot_correction, true)
- SetSlot(transfer_money_recipient, Joe)
- SetSlot(transfer_money_amount_of_money, 50)
- SetSlot(transfer_money_final_confirmation, true)
intermittent_flow_switch:
- StartTask(book_restaurant)
- StartTask(check_balance)
- SetSlot(book_restaurant_name_of_restaurant, Brewdog)
- SetSlot(book_restaurant_number_of_people, 6)
- SetSlot(book_restaurant_date, this Friday)
- SetSlot(book_restaurant_time, 8pm)
- SetSlot(book_restaurant_reservation_name, Thomas)
- SetSlot(book_restaurant_confirmation, true)
user_answers_and_also_asks_a_question:
- StartTask(transfer_money); SetSlot(transfer_money_amount_of_money, 50); SetSlot(transfer_money_recipient, Justin)
- SetSlot(transfer_money_final_confirmation, true); AnswerQuestion()
user_asks_for_a_moment_to_think:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, Yizhi)
- Wait()
- SetSlot(transfer_money_amount_of_money, 100)
- SetSlot(transfer_money_final_confirmation, true)
user_asks_what_info_is:
- StartTask(add_contact); SetSlot(add_contact_name, Kate)
- AnswerQuestion()
- SetSlot(add_contact_handle, @KatePurry)
- SetSlot(add_contact_confirmation, true)
user_asks_why_information_is_needed:
- StartTask(verify_account)
- SetSlot(verify_account_email, a.tweep@twitter.com)
- AnswerQuestion(california_compliance)
- SetSlot(based_in_california, false)
- SetSlot(verify_account_confirmation, true)
user_refuses_to_provide_information:
- StartTask(verify_account)
- SetSlot(verify_account_email, thomas@x.com)
- SetSlot(based_in_california, true)
- AnswerQuestion(california_compliance)
- Cancel()
user_starts_multiple_flows:
- StartTask(transaction_search); StartTask(transfer_money)
user_starts_with_a_very_long_message:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, Steven)
validation_too_little_money:
- StartTask(transfer_money); SetSlot(transfer_money_amount_of_money, 5000); SetSlot(transfer_money_recipient, Martin)
- SetSlot(transfer_money_amount_of_money, 3000)
- SetSlot(transfer_money_final_confirmation, true)
user_books_restaurant_with_fixed_date_indirect:
- StartTask(book_restaurant); SetSlot(book_restaurant_number_of_people, 2); SetSlot(book_restaurant_name_of_restaurant, Xaigon); SetSlot(book_restaurant_time, 7pm); SetSlot(book_restaurant_date, tonight)
- SetSlot(book_restaurant_is_date_flexible, false)
- SetSlot(confirm_slot_correction, true)
- SetSlot(book_restaurant_name_of_restaurant, Prometheus Pizza)
- SetSlot(confirm_slot_correction, true)
- SetSlot(book_restaurant_reservation_name, Eliza)
- SetSlot(book_restaurant_confirmation, true)
user_sends_short_noun_only_message:
- AskWhich(list_contacts, add_contact, remove_contact)
- StartTask(add_contact)
user_sends_short_noun_only_message 2:
- AskWhich(transfer_money, check_balance)
user_sends_short_verb_only_message:
- AskWhich(add_contact, setup_recurrent_payment)
- StartTask(add_contact)
user_adds_contact_to_their_list:
- StartTask(add_contact)
- SetSlot(add_contact_handle, @barts)
- SetSlot(add_contact_name, Bart)
user_books_a_restaurant:
- StartTask(book_restaurant); SetSlot(book_restaurant_number_of_people, 4); SetSlot(book_restaurant_name_of_restaurant, Xaigon); SetSlot(book_restaurant_time, 8pm); SetSlot(book_restaurant_date, tonight)
- SetSlot(book_restaurant_reservation_name, Emil)
- SetSlot(book_restaurant_confirmation, true)
user_books_a_restaurant_with_an_alternative_time:
- StartTask(book_restaurant); SetSlot(book_restaurant_number_of_people, 4); SetSlot(book_restaurant_name_of_restaurant, Xaigon); SetSlot(book_restaurant_time, 7pm); SetSlot(book_restaurant_date, Friday)
- SetSlot(book_restaurant_time, 8pm)
- SetSlot(confirm_slot_correction, true)
- SetSlot(book_restaurant_reservation_name, Emil)
- SetSlot(book_restaurant_confirmation, true)
user_books_a_restaurant_with_their_own_alternative:
- StartTask(book_restaurant); SetSlot(book_restaurant_number_of_people, 3); SetSlot(book_restaurant_name_of_restaurant, Shiso Burger)
- SetSlot(book_restaurant_date, tomorrow); SetSlot(book_restaurant_time, 7pm)
- SetSlot(book_restaurant_time, 9pm)
- SetSlot(confirm_slot_correction, true)
- SetSlot(book_restaurant_reservation_name, Jakub)
- SetSlot(book_restaurant_confirmation, true)
user_checks_balance:
- StartTask(check_balance)
- SmallTalk()
user_checks_balance_then_transactions:
- StartTask(check_balance)
- StartTask(transaction_search)
user_checks_their_transactions:
- StartTask(transaction_search)
user_lists_contacts:
- StartTask(list_contacts)
user_remove_contact:
- StartTask(remove_contact)
- SetSlot(remove_contact_handle, @MaryLu)
- SetSlot(remove_contact_confirmation, true)
user_remove_contact_from_list:
- StartTask(list_contacts)
- StartTask(remove_contact); SetSlot(remove_contact_handle, @MaryLu)
- SetSlot(remove_contact_confirmation, true)
user_replace_card_with_linked_flow:
- StartTask(replace_card)
- SetSlot(confirm_correct_card, true)
- SetSlot(replacement_reason, lost)
- SetSlot(was_card_used_fraudulently, false)
user_searches_hotel:
- StartTask(hotel_search)
user_sets_up_recurrent_payment:
- StartTask(setup_recurrent_payment)
- SetSlot(recurrent_payment_type, direct debit)
- SetSlot(recurrent_payment_recipient, Jane Doe)
- SetSlot(recurrent_payment_amount_of_money, 100)
- SetSlot(recurrent_payment_frequency, monthly)
- SetSlot(recurrent_payment_start_date, 2027-10-01)
- SetSlot(recurrent_payment_end_date, 2028-10-01)
- SetSlot(recurrent_payment_confirmation, true)
user_sets_up_recurrent_payment 2:
- StartTask(setup_recurrent_payment); SetSlot(recurrent_payment_type, standing order)
user_sets_up_recurrent_payment 3:
- StartTask(setup_recurrent_payment)
- SetSlot(recurrent_payment_type, direct debit)
user_sets_up_recurrent_payment 4:
- StartTask(setup_recurrent_payment)
- SetSlot(recurrent_payment_type, direct debit)
user_sets_up_recurrent_payment 5:
- StartTask(setup_recurrent_payment)
- SetSlot(recurrent_payment_type, standing order)
user_sets_up_recurrent_payment 6:
- StartTask(setup_recurrent_payment)
- SetSlot(recurrent_payment_type, direct debit)
user_sets_up_recurrent_payment 7:
- StartTask(setup_recurrent_payment)
- SetSlot(recurrent_payment_type, direct debit)
user_transfer_money:
- StartTask(transfer_money)
- SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_amount_of_money, 150)
- SetSlot(transfer_money_final_confirmation, true)
user_transfer_money_mentioning_one_slot_upfront:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, Jacqueline)
- SetSlot(transfer_money_amount_of_money, 130)
- SetSlot(transfer_money_final_confirmation, true)
user_transfer_money_mentioning_one_slot_upfront 2:
- StartTask(transfer_money); SetSlot(transfer_money_amount_of_money, 50)
- SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_final_confirmation, true)
user_transfer_money_mentioning_two_slots_upfront:
- StartTask(transfer_money); SetSlot(transfer_money_amount_of_money, 40); SetSlot(transfer_money_recipient, Ty)
- SetSlot(transfer_money_final_confirmation, true)
user_transfer_money_mentioning_two_slots_upfront 2:
- StartTask(transfer_money); SetSlot(transfer_money_amount_of_money, 413); SetSlot(transfer_money_recipient, Maria)
- SetSlot(transfer_money_final_confirmation, true)
user_tries_to_set_up_recurrent_payment_with_invalid_values:
- StartTask(setup_recurrent_payment)
- SetSlot(recurrent_payment_type, international transfer)
- Cancel(); StartTask(transfer_money)
user_tries_to_set_up_recurrent_payment_with_invalid_values 2:
- StartTask(setup_recurrent_payment)
- SetSlot(recurrent_payment_type, international transfer)
- SetSlot(recurrent_payment_type, international transfer)
- SetSlot(recurrent_payment_type, international transfer)
- SetSlot(recurrent_payment_type, direct debit)
user_tries_to_set_up_recurrent_payment_with_invalid_values 3:
- StartTask(setup_recurrent_payment); SetSlot(recurrent_payment_type, standing order)
- SetSlot(recurrent_payment_recipient, Jane Doe)
- SetSlot(recurrent_payment_amount_of_money, 20)
- SetSlot(recurrent_payment_frequency, weekly)
user_tries_to_set_up_recurrent_payment_with_invalid_values 4:
- StartTask(setup_recurrent_payment); SetSlot(recurrent_payment_type, direct debit)
- SetSlot(recurrent_payment_recipient, Jane Doe)
- SetSlot(recurrent_payment_amount_of_money, 20)
- SetSlot(recurrent_payment_frequency, monthly)
- SetSlot(recurrent_payment_start_date, 2020-10-01)
user_tries_to_use_abstract_values:
- StartTask(transfer_money)
- NotUnderstood()
- SetSlot(transfer_money_recipient, Mary)
- SetSlot(transfer_money_amount_of_money, 50)
- SetSlot(transfer_money_final_confirmation, true)
knowledge_question_during_flow:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, Tre)
- AnswerQuestion()
- SetSlot(transfer_money_amount_of_money, 50)
- SetSlot(transfer_money_final_confirmation, true)
user_follows_up_on_knowledge_question:
- AnswerQuestion()
- AnswerQuestion(domestic_transfers_only)
user_starts_with_a_knowledge_question:
- AnswerQuestion()
users_says_they_dont_want_one_option:
- AskWhich(transfer_money, check_balance)
- StartTask(check_balance)
users_says_they_dont_want_one_option_among_three:
- AskWhich(list_contacts, add_contact, remove_contact)
- AskWhich(list_contacts, add_contact)
- StartTask(list_contacts)
users_says_they_dont_want_the_latter_option:
- AskWhich(add_contact, setup_recurrent_payment)
- StartTask(add_contact)
user_asks_for_repetition_of_previous_action:
- StartTask(transfer_money); SetSlot(transfer_money_amount_of_money, 50); SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_final_confirmation, true)
- StartTask(transfer_money); SetSlot(transfer_money_amount_of_money, 50); SetSlot(transfer_money_recipient, John)
- SetSlot(transfer_money_final_confirmation, true)
user_asks_to_start_10_transfers:
- StartTask(transfer_money); SetSlot(transfer_money_recipient, Jim)
- SetSlot(transfer_money_amount_of_money, 10)
- SetSlot(transfer_money_final_confirmation, true)
- StartTask(transaction_search)
