import pytest

from tests.answers.conftest import PAGES


async def test_the_best_passage_is_the_answer_with_its_source(chat):
    turn = await chat()("set up the VPN on Windows")
    assert turn.reply_text == (
        "**Set up the VPN on Windows**\n\n"
        "Install the Windows client and connect to vpn.example.edu.\n\n"
        "Source: VPN › Set up the VPN on Windows (https://it.example.edu/vpn)"
    )
    assert (turn.outcome, turn.generated, turn.fell_back) == ("generated", turn.reply_text, False)
    assert [(source.id, source.cited) for source in turn.sources] == [("vpn.md", True)]


async def test_without_support_the_contact_is_given(chat):
    turn = await chat({"answers": {"contact": "desk@example.edu"}})("how do I bake bread?")
    assert "desk@example.edu" in turn.reply_text
    assert (turn.sources, turn.fell_back) == ([], True)


async def test_a_follow_up_uses_the_last_question(chat):
    ask = chat()
    await ask("How do I set up the VPN on Windows?")
    turn = await ask("and on a Mac?")
    assert "Install the macOS client" in turn.reply_text
    assert turn.steps[0].detail["query"] == "How do I set up the VPN on Windows? and on a Mac?"


async def test_a_follow_up_may_change_the_subject(chat):
    ask = chat()
    await ask("How do I set up the VPN on Windows?")
    assert (await ask("and pizza?")).fell_back
    assert (await ask("and printing?")).sources[0].id == "printing.md"


async def test_output_guards_check_a_quoted_passage(chat):
    pages = {"keys.md": "# Spare keys\nFor spare keys, write to someone@example.org."}
    turn = await chat({"guards": True}, pages=pages)("spare keys")
    assert turn.output_verdict == "output_personal_data"
    assert "someone@" not in turn.reply_text + turn.generated


async def test_the_record_names_the_documents_that_were_close_but_not_used(chat):
    turn = await chat()("bake bread in colour ovens")
    search = turn.steps[0].detail
    assert (turn.sources, search["threshold"]) == ([], 0.67)
    assert search["passed_over"][0] == {
        "title": "Printing",
        "source": "printing.md",
        "score": search["score"],
    }


async def test_a_bare_greeting_or_thanks_is_returned_and_is_no_fallback(chat):
    ask = chat(language="it")
    turns = [await ask(text) for text in ("Buongiorno!", "ok, grazie mille", "ciao, pizza?")]
    assert [turn.reply_text[:9] for turn in turns] == ["Ciao! Che", "Di niente", "Nelle pag"]
    assert [turn.fell_back for turn in turns] == [False, False, True]


async def test_little_words_do_not_outrank_the_subject(chat):
    pages = {
        "a.md": "# Voglio cambiare corso ma non sono sicuro\nParla con il tutor.",
        "b.md": "# Software\nPer installare un programma apri il pannello.",
        "c.md": "# Stampa\nUna pagina costa poco.",
    }
    turn = await chat(language="it", pages=pages)("voglio un programma ma non sono capace")
    search = turn.steps[0].detail
    assert [*(each.id for each in turn.sources), search["passed_over"][0]["source"]][0] == "b.md"


async def test_a_question_that_fits_several_like_sections_gets_the_first_and_buttons(chat):
    ask = chat()
    [reply] = (await ask("how do I set up the VPN?")).replies
    [button] = reply.metadata["buttons"]
    assert "Install the Windows client" in reply.text
    assert button["title"] == "Set up the VPN on a Mac"
    [reply] = (await ask(button["payload"])).replies
    assert "Install the macOS client" in reply.text
    assert reply.metadata["buttons"] == []


async def test_show_more_gives_the_passage_and_then_the_rest_of_the_section(chat):
    filler = "".join(f"Rule {number} is about something else entirely.\n\n" for number in range(36))
    ask = chat(pages=PAGES | {"rules.md": f"# Rules\nBarbecues are banned.\n\n{filler}The end."})
    replies = [(await ask(text)).replies[0] for text in ("barbecues?", "Show more", "show more")]
    assert ["Rule 1 " in each.text for each in replies] == [False, True, False]
    assert "The end." in replies[2].text
    buttons = [[button["title"] for button in each.metadata["buttons"]] for each in replies]
    assert buttons == [["Show more"], ["Show more"], []]


@pytest.mark.parametrize("text", ["yes", "Yes please!", "sì", "no", "好的"])
async def test_a_stray_yes_or_no_is_never_searched(chat, text):
    turn = await chat(pages={"faq.md": "# Yes or no\nYes, sì, 好的. No."})(text)
    assert (turn.reply_text, turn.steps) == ("What would you like to know?", [])


async def test_a_yes_takes_a_single_offer(chat):
    ask = chat(pages={"print.md": PAGES["printing.md"]})
    assert (await ask("does a colour poster cost much on canvas?")).steps[0].detail[
        "outcome"
    ] == "offer"
    assert "20 cents" in (await ask("yes")).reply_text


async def test_a_refusal_names_the_subject_that_no_page_has(chat):
    turn = await chat()("where is the cafeteria?")
    assert turn.reply_text == "I found nothing about “cafeteria” in the help pages."


async def test_an_editors_answer_is_said_whole_with_no_source(chat):
    rows = "question,answer\nwho are you?,A bot. Ask me.\nwho is this,A bot. Ask me."
    turn = await chat(pages=PAGES | {"reviewed/bot.csv": rows})("Who are you")
    assert turn.reply_text == "A bot. Ask me."


async def test_a_long_written_answer_is_said_word_for_word(chat):
    text = "Press  *this*. " * 300 + "Done."
    turn = await chat(pages=PAGES | {"reviewed/a.csv": f"question,answer\nkeys?,{text}"})("keys?")
    assert [(each.text, each.is_verbatim) for each in turn.replies] == [(text, True)]


@pytest.mark.parametrize("asked", ["I am Maria Rossi, can I get a locker?", "locker fee for Rossi"])
async def test_a_turn_names_a_written_answer_only_by_the_editors_question(chat, asked):
    rows = "question,answer\nLockers,Ask at the desk.\n"
    rows += '"I am Maria Rossi, student 0012345, can I get a locker?",Ask at the desk.'
    turn = await chat(pages=PAGES | {"reviewed/a.csv": rows})(asked)
    assert "Lockers" in str(turn.to_json())
    assert "0012345" not in str(turn.to_json())
