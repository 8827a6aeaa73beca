from hypothesis import given
from hypothesis import strategies as st

from sportello.answers.documents import Document, Part
from sportello.answers.reading.cutting import PASSAGE_BYTES, cut


@given(
    st.lists(st.sampled_from(["word ", "End. ", "a\n", "b\n\n", "汉字。", "x" * 700]), max_size=400)
)
def test_cutting_loses_nothing_and_keeps_to_the_limit(pieces):
    text = "".join(pieces)
    passages = cut(Document("a", "a", "A"), [Part("", text)])
    assert "".join("".join(each.text for each in passages).split()) == "".join(text.split())
    assert all(len(each.text.encode()) <= PASSAGE_BYTES for each in passages)


def test_numbered_steps_are_not_parted():
    steps = "".join(f"{number}. {'Press the button. ' * 15}\n" for number in range(1, 7))
    [passage] = cut(Document("a", "a", "A"), [Part("", steps)])
    assert len(passage.text) > PASSAGE_BYTES


HEAD = "In euros:\n\n| Visit | Price |\n| --- | --- |\n"


@given(st.lists(st.integers(0, 60), min_size=1, max_size=60))
def test_every_row_of_a_table_stays_whole_under_its_header(lengths):
    rows = [f"| Visit {at} | {'ten. ' * length}|" for at, length in enumerate(lengths)]
    text = "Before.\n\n" + HEAD + "\n".join(rows) + "\n\nAfter."
    texts = [passage.text for passage in cut(Document("a", "a", "A"), [Part("", text)])]
    assert [line for each in texts for line in each.splitlines() if line in rows] == rows
    assert all(each.count(HEAD) == 1 for each in texts if "|" in each)
    assert all(len(each.encode()) <= PASSAGE_BYTES for each in texts)


def test_a_cell_longer_than_a_passage_stays_beside_its_name():
    passages = cut(Document("a", "a", "A"), [Part("", f"{HEAD}| Scan | {'It depends. ' * 300}|")])
    assert len(passages) > 2
    assert all(each.text.startswith(f"{HEAD}| Scan | It depends.") for each in passages)
    assert sum(each.text.count("It depends.") for each in passages) == 300
