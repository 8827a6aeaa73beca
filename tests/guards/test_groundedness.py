import pytest

SOURCE = (
    "Open https://it.example.edu/vpn#mac from 09:00-17:30. The quota is 1,000 MB at 2.5 euros. "
    "Room 050 123 456."
)


@pytest.mark.parametrize(
    "answer",
    [
        SOURCE,
        "See [the page](https://it.example.edu/vpn). [1]",
        "See it.example.edu, e.g. from 9 to 17:30 [1, 2].",
        "Open 9-17:30, that is until 5:30 pm.",
        "1. You get 1000 MB\n2. It costs 2,5 euros",
        "请访问https://it.example.edu/vpn。",
        "Room 050123456, or write to desk@example.edu.",
    ],
)
async def test_what_a_source_holds_passes(load, turn, answer):
    assert (await load().check_output(answer, turn, [SOURCE])).refusal is None


@pytest.mark.parametrize(
    ("answer", "masked"),
    [
        ("See https://it.example.edu/vpn2.", "See [removed]."),
        ("See it.example.edu.example.org", "See [removed]"),
        ("You get 100 MB for 25 euros", "You get [removed] MB for [removed] euros"),
        ("Write to vpn@it.example.edu", "Write to [removed]"),
    ],
)
async def test_what_no_source_holds_is_caught(load, turn, answer, masked):
    guards = load(output_groundedness="mask", output_personal_data="off")
    assert (await guards.check_output(answer, turn, [SOURCE])).text == masked
    await load(output_personal_data="off").check_output(answer, turn, [SOURCE])
    assert turn.output_verdict == "output_groundedness"
