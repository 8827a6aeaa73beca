import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.core.jsontext import dumps
from sportello.core.slots import Slot, SlotCheck, SlotMapping
from sportello.guards.identifiers import find_identifiers
from sportello.guards.plain import PlainText


@pytest.mark.parametrize(
    ("language", "text", "stored"),
    [
        ("en", "I am Some.One+x@mail.example.org.", "I am [email]."),
        ("en", "ring (202) 555-0143 today", "ring [phone] today"),
        ("en", "it is +39 347 123 4567", "it is [phone]"),
        ("it", "347 1234567 grazie", "[phone] grazie"),
        ("zh", "我的手机是１３８００１３８０００。", "我的手机是[phone]。"),
        ("en", "to GB82 WEST 1234 5698 7654 32 as agreed by us", "to [iban] as agreed by us"),
        ("it", "iban it60x0542811101000000123456", "iban [iban]"),
        ("en", "4111-1111-1111-1111 123", "[card] 123"),
        ("en", "3782 822463 10005", "[card]"),
        ("it", "cf RSSMRA85T10A562S", "cf [codice_fiscale]"),
        ("zh", "身份证11010519491231002X谢谢", "身份证[resident_id]谢谢"),
        ("en", "a@example.org, b@example.org", "[email], [email]"),
    ],
)
async def test_personal_data_is_blocked_and_never_recorded(load, turn, language, text, stored):
    checked = await load(language).check_input(text, turn)
    assert (turn.input_verdict, checked.stored_text) == ("personal_data", stored)
    assert text.encode() not in dumps(turn.to_json())


@pytest.mark.parametrize(
    "text",
    [
        "4111 1111 1111 1112",
        "GB82 WEST 1234 5698 7654 33",
        "RSSMRA85T10A562X",
        "110105194912310021",
        "error 0x80070005 on 192.168.100.200",
        "since 2024-03-15 10:30",
        "ticket 3471234567",
        "DESK@example.edu",
        "I called 050 509111",
        "anyone@it.example.edu",
    ],
)
async def test_failed_checksums_other_numbers_and_public_contacts_pass(load, turn, text):
    checked = await load("it", public_contacts=["@it.example.edu"]).check_input(text, turn)
    assert (checked.refusal, checked.stored_text) == (None, text)


@pytest.mark.parametrize(
    "slot",
    [
        Slot(name="replyEmail"),
        Slot(name="where", mappings=(SlotMapping(type="from_entity", entity="email"),)),
        Slot(name="where", check=SlotCheck(pattern=r"\S+@\S+")),
    ],
)
async def test_only_the_kind_that_a_form_asked_for_is_exempt(load, turn, slot):
    checked = await load().check_input("a@example.org, card 4111111111111111", turn, [slot])
    assert checked.stored_text == "a@example.org, card [card]"


async def test_a_free_text_slot_exempts_nothing(load, turn):
    slot = Slot(name="description", check=SlotCheck(pattern=".{5,}"))
    assert (await load().check_input("I am a@example.org", turn, [slot])).refusal


async def test_a_personal_address_in_an_answer_is_withheld_and_masked_in_the_log(load, turn):
    turn.generated = text = "Ask someone@example.org."
    checked = await load().check_output(text, turn, [text])
    assert checked.refusal
    assert (turn.output_verdict, turn.generated) == ("output_personal_data", "Ask [email].")


@given(st.text() | st.text("0123456789 +-().@abIT60ﬁ\u200b"))
def test_spans_always_lie_inside_the_original(text):
    plain = PlainText(text)
    for found in find_identifiers(plain.text, ["IT"]):
        span = plain.span(found.start, found.end)
        assert 0 <= span.start < span.end <= len(text)
