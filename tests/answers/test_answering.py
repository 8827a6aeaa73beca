async def test_the_best_passage_is_the_answer_with_its_source(chat):
    turn = await chat()("set up the VPN on Windows")
    assert turn.reply_text == (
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
    assert turn.reply_text.startswith("Install the macOS client")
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
    assert (turn.sources, search["threshold"]) == ([], 0.5)
    assert search["passed_over"][0] == {
        "title": "Printing",
        "source": "printing.md",
        "score": search["score"],
    }


async def test_a_bare_greeting_or_thanks_is_returned_and_is_no_fallback(chat):
    ask = chat(language="it")
    turns = [await ask(text) for text in ("Buongiorno!", "ok, grazie mille", "ciao, pizza?")]
    assert [turn.reply_text[:9] for turn in turns] == ["Ciao! Che", "Di niente", "Non l'ho "]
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
    assert reply.text.startswith("Install the Windows client")
    assert button["title"] == "Set up the VPN on a Mac"
    [reply] = (await ask(button["payload"])).replies
    assert reply.text.startswith("Install the macOS client")
    assert reply.metadata["buttons"] == []
