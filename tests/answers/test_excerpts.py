import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.answers.statements import quoted, statements_of

FILLER = " ".join(f"Filler sentence number {number} talks of other things." for number in range(8))
STEPS = "1. Open the app.\n2. Choose Cards.\n   Wait for the list.\n\n3. Tap Freeze."
HEADER = "| Visit | Fee |\n| --- | --- |"
PAGES = {
    "fees.md": f"# Fees\nIn euros:\n\n{HEADER}\n| Dermatology | 120 |\n| Cardiology | 150 |\n"
    "| Physiotherapy | 60 |\n\nNote: tests are extra.",
    "cards.md": f"# Cards\n{FILLER}\n\nTo freeze a card:\n\n{STEPS}\n\nCards are blue.\n\n"
    "**Warning:** standing orders stop too. Restart them yourself.",
    "garden.md": f"# Garden\n{FILLER} Barbecues are allowed. However, charcoal is banned. {FILLER}",
    "门诊.md": "# 门诊\n| 项目 | 价格 |\n|---|---|\n| 洗牙 | 200元 |\n| 拔牙 | 400元 |",
}


@pytest.mark.parametrize(
    ("question", "quote"),
    [
        (
            "what is the fee for cardiology?",
            f"In euros:\n\n{HEADER}\n| Cardiology | 150 |\n\nNote: tests are extra.",
        ),
        ("fees", PAGES["fees.md"].removeprefix("# Fees\n")),
        (
            "how do I freeze a card?",
            f"To freeze a card:\n\n{STEPS}\n\n"
            "**Warning:** standing orders stop too. Restart them yourself.",
        ),
        ("are barbecues allowed?", "Barbecues are allowed. However, charcoal is banned."),
        ("拔牙多少钱", "| 项目 | 价格 |\n| --- | --- |\n| 拔牙 | 400元 |"),
    ],
    ids=["row", "table", "steps", "sentences", "Chinese row"],
)
def test_what_answers_is_quoted_with_what_qualifies_it(make_index, question, quote):
    index = make_index(PAGES)
    assert index.excerpt(index.search(question)).replace(" ", "") == quote.replace(" ", "")


def test_a_warning_below_a_long_table_holds_for_all_its_rows(make_index):
    rows = "".join(f"| Visit of kind {number} | {number} euros |\n" for number in range(90))
    page = f"# Fees\n{HEADER}\n| Dermatology | 120 |\n{rows}\nImportant: fees double at night."
    index = make_index({"fees.md": page})
    assert len(index.passages) > 1
    quote = index.excerpt(index.search("dermatology"))
    assert quote.endswith("| Dermatology | 120 |\n\nImportant: fees double at night.")


@pytest.mark.parametrize(
    "sentences",
    [
        ["Ask Dr. Rossi or John F. Kennedy.", "We open at 9 a.m. on Monday.", "Come early."],
        ["Vedi l'art. 5 del regolamento.", "Chiedi al dott. Verdi."],
        ['It says "Stop."', "Wait."],
        ["他说：“好。”", "然后走了。"],
    ],
)
def test_a_sentence_is_not_cut_at_an_abbreviation_or_before_its_closing_quote(sentences):
    assert [each.text for each in statements_of(" ".join(sentences))] == sentences


@given(st.lists(st.sampled_from(["a", ". ", "。", "\n", "|", "|-|", "- ", "1. ", " ", "```", ":"])))
def test_quoting_every_statement_loses_nothing(parts):
    text = "".join(parts)
    statements = statements_of(text)
    whole = quoted(text, statements, range(len(statements)))
    assert whole.split() == text.split()
