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
