import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.answers.reading.html import read_html
from tests.support.documents import shown


def test_html_keeps_content_lists_and_links_in_its_declared_encoding(read):
    page = """<html><head><meta charset="windows-1252"><title>Site</title>
        <link rel="canonical" href="https://example.edu/it/wifi"></head><body><nav>Menu</nav>
        <h1>Wi-Fi</h1><script>x()</script><h2>Modalità</h2><p>Apri <a href="/app">l'app</a>,
        <b>poi</b>:</p><ol><li>Uno</li><li><p>Due</p></li></ol><footer>Cookie</footer></body></html>"""
    passages, _ = read({"wifi.html": page.encode("cp1252")})
    text = "Apri l'app (https://example.edu/app), poi:\n\n1. Uno\n2. Due"
    assert shown(passages) == [("Wi-Fi › Modalità", text)]


@pytest.mark.parametrize(
    ("head", "text", "encoding"),
    [
        ("", "Un caffè", "cp1252"),
        ("<meta charset=iso-8859-1>", "Un caffè, 5 €", "cp1252"),
        ("<meta charset=iso-8859-1>", "Un caffè, 5 €", "utf-8"),
        ("<meta charset=iso-8859-2>", "Jeden čaj", "iso-8859-2"),
        ("<meta charset=gb2312>", "朱镕基", "gbk"),
        ("<meta charset=nonsense>", "Un caffè", "utf-8"),
    ],
)
def test_a_page_keeps_its_letters_whatever_it_declares(read, head, text, encoding):
    passages, _ = read({"bar.html": f"{head}<p>{text}</p>".encode(encoding)})
    assert shown(passages) == [("bar", text)]


def test_a_page_saved_by_a_browser_loses_its_furniture(read):
    page = """<title>PEC</title><div id="cookie-banner">Cookies!</div>
        <div id="header"><h1>Site</h1></div><p>Ask us.</p><div id="footer">Privacy</div>"""
    passages, problems = read({"PEC.html": page, "PEC_files/a.css": "", "PEC_files/ad.html": "Ad"})
    assert (shown(passages), problems) == ([("PEC", "Ask us.")], [])


def test_an_interrupted_list_keeps_its_numbers(read):
    page = "<ol><li>Log in</li><li>Click</li></ol><img src=a.png><ol start=3><li>Save</li></ol>"
    assert shown(read({"steps.html": page})[0]) == [("steps", "1. Log in\n2. Click\n\n3. Save")]


@pytest.mark.parametrize(
    "hidden",
    [
        "<p hidden>Draft</p>",
        "<div style='DISPLAY : none'><p>Draft</div>",
        "<span style='font-size:0'>Draft</span>",
        "<style>/* { */ @media print { p { display: none } } .old, #x { display: none }</style>"
        "<p class=old>Draft",
        "<svg><use xlink:href=#icon /><text>Draft</text></svg>",
        "<span class=sr-only>Draft</span><!-- Draft --><template>Draft</template>",
        "<aside><a href=/a>News</a> <a href=/b>Events</a></aside>",
    ],
)
def test_what_nobody_sees_is_not_read(text_of, hidden):
    assert text_of("a.html", f"<p>Open.</p>{hidden}") == "Open."


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<main>Go.<aside>Never share it.</aside></main>", "Go.\n\nNever share it."),
        ("<aside>Closed today.</aside><div>Ad</div><main>Go.</main>", "Closed today.\n\nGo."),
        ("<button aria-controls=a>Why?</button><p id=a hidden>Because.", "Why?\n\nBecause."),
        ("<p>10<sup>3</sup> <img alt=gear src=g.png>", "10³ gear"),
        ("<dl><dt>Monday<dd>9-17<dt>Friday:<dd>9-12</dl>", "- Monday: 9-17\n- Friday: 9-12"),
        (
            "<ol reversed><li>A<ol type=i><li value=4>B<li>C</ol><li><p>D<p>E</ol>",
            "2. A\n    - iv. B\n    - v. C\n1. D\n    E",
        ),
        ("<pre>a\n  b</pre>", "```\na\n  b\n```"),
        ("<table><tr><td><p>Take care.<p>Really.</table>", "Take care.\n\nReally."),
        ("<div>" * 3000 + "Deep.", "Deep."),
    ],
    ids=range(9),
)
def test_what_a_visitor_sees_is_read(text_of, page, text):
    assert text_of("a.html", page) == text


def test_a_price_that_is_struck_out_is_not_said(text_of):
    assert text_of("a.html", "<del>10</del> <ins>20</ins> euro", "struck out") == "20 euro"


def test_text_after_a_fold_is_not_its_answer(read):
    passages, _ = read({"a.html": "<details><summary>Why?</summary>Because.</details>Call us."})
    assert shown(passages) == [("a › Why?", "Because."), ("a", "Call us.")]


@pytest.mark.parametrize(
    ("rows", "header", "body"),
    [
        ("<tr><td>Day<td>To<tr><td>Monday<td>17", "Day | To", ["Monday | 17"]),
        ("<tr><td>Monday<td>9-17<tr><td>Friday<td>9-12", "|", ["Monday | 9-17", "Friday | 9-12"]),
        ("<tr><th>Room<td>Blue<tr><th>Floor<td>Top", "|", ["Room | Blue", "Floor | Top"]),
        ("<tr><td>Fee<td>2030<tr><td>Card<td>1500", "Fee | 2030", ["Card | 1500"]),
        (
            "<tr><th rowspan=2>Visit<th colspan=2>Price<tr><th>Adult<th>Child"
            "<tr><td rowspan=2>Eyes<td colspan=2>free<tr><td style=visibility:hidden>1<td>5",
            "Visit | Price Adult | Price Child",
            ["Eyes | free | free", "Eyes | | 5"],
        ),
        (
            "<tr><th>Visit<th>Price<tr><td colspan=2>Heart<tr><td>First<td>90"
            "<tr><td colspan=2>Skin<tr><td>First<td>70",
            "| Visit | Price",
            ["Heart | First | 90", "Skin | First | 70"],
        ),
        (
            "<tfoot><tr><td>Sum<td>a|b</tfoot><thead><tr><td>Day<td>Open</thead><tbody>"
            "<tr><td>Monday<td><table><tr><th>From<th>To<tr><td>9<td>12<tr><td>14<td>17</table>",
            "Day | Open",
            ["Monday | From: 9, To: 12; From: 14, To: 17", r"Sum | a\|b"],
        ),
        ("<tr><th>Plan<th>VPN<tr><td>Staff<td><img alt=yes>", "Plan | VPN", ["Staff | yes"]),
    ],
    ids=["unclosed", "no header", "side", "year", "merged", "groups", "nested", "tick"],
)
def test_each_value_stays_under_its_header_and_beside_its_name(text_of, rows, header, body):
    first, _, *others = text_of("a.html", f"<table>{rows}</table>").splitlines()
    assert [first, *others] == [f"| {row} |" for row in (header, *body)]


TAGS = [
    "p",
    "div",
    "b",
    "ul",
    "ol",
    "li",
    "dl",
    "dt",
    "dd",
    "table",
    "tr",
    "td",
    "th",
    "caption",
    "h2",
    "pre",
    "details",
    "summary",
    "sup",
    "a",
    "br",
]


@given(st.lists(st.sampled_from([f"<{end}{tag}>" for tag in TAGS for end in ("", "/")])))
def test_no_word_is_lost_however_the_tags_are_nested(tags):
    words = [f"w{chr(97 + at % 26) * (1 + at // 26)}w" for at in range(len(tags))]
    outline = read_html("".join(f"{tag} {word} " for tag, word in zip(tags, words, strict=True)))
    text = outline.markdown
    assert [word for word in words if word not in text] == []


@pytest.mark.parametrize(
    "page",
    [
        "<div role=table><div role=rowgroup><p role=row><b role=columnheader>Room</b>"
        "<b role=columnheader>Price</b></div><p role=row><i role=cell>1</i><i role=cell>25</i>",
        "<div style=display:table><p style=display:table-row><b style=display:table-cell>Room</b>"
        "<b style=display:table-cell>Price</b><p style=display:table-row>"
        "<i style=display:table-cell>1</i><i style=display:table-cell>25</i>",
        "<table><tr><th>Room<th>Price<tr><td>1<td style=display:none>id<td hidden>7<td>25",
        "<style>.id{display:none}</style><table><tr><th>Room<th>Price<tr><td class=id>7<td>1<td>25",
    ],
    ids=["roles", "styles", "cell not displayed", "by a sheet"],
)
def test_a_table_has_the_cells_that_a_browser_shows(text_of, page):
    assert text_of("a.html", page) == "| Room | Price |\n| --- | --- |\n| 1 | 25 |"


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<b style=display:block>Room 1</b><b>25</b>", "Room 1\n25"),
        ("<p style='display: flex'><b>Room 1</b><b>25</b>", "Room 1 25"),
        ("<style>p{display:grid}</style><p><b>Room 1</b><b>25</b>", "Room 1 25"),
        ("<div role=table>Fees<p role=row><b role=cell>1</b><b role=cell>25</b>", "Fees\n\n1 25"),
        ("<b>2</b><b>5</b> <math><mi>x</mi><mo>=</mo><mn>3</mn></math>", "25 x=3"),
    ],
)
def test_words_are_parted_where_a_browser_parts_them(text_of, page, text):
    assert text_of("a.html", page) == text


@pytest.mark.parametrize(
    ("cell", "text", "warning"),
    [
        ("<i class='fa fa-times' aria-label=No></i>", "No ", None),
        ("<i class='fa fa-check'></i><span class=sr-only>Yes</span>", "Yes ", None),
        ("<span class=icon><svg><title>Yes</title><path/></svg></span> 5 GB", "Yes 5 GB ", None),
        ("<a title=Yes><svg></svg></a>", "Yes ", None),
        ("<img src=a.png title=Yes>", "Yes ", None),
        ("<i class='fa fa-phone'></i> 112", "112 ", None),
        ("5 <span class=sr-only>Draft</span>", "5 ", None),
        ("<svg hidden><title>Draft</title></svg>5", "5 ", None),
        ("<svg><path/></svg>", "", "Pictures"),
        ("<i class='fa fa-times'></i> Mac", "Mac ", "Pictures"),
    ],
)
@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_an_icon_in_a_cell_is_read_as_its_words(text_of, name, cell, text, warning):
    page = {
        "a.html": f"<table><tr><th>Plan<th>VPN<tr><td>Staff<td>{cell}</table>",
        "a.md": f"| Plan | VPN |\n|-|-|\n| Staff | {cell} |",
    }
    assert text_of(name, page[name], warning).endswith(f"| Staff | {text}|")


@pytest.mark.parametrize("body", ["<p>Open daily.", "<main>Open daily.</main>"])
def test_a_notice_in_the_header_is_read_without_the_menu(read, body):
    menu = "<h1>Site</h1><ul><li><a href=/>Home</a><li><a href=/a>Plan 2030</a></ul>"
    notice = "<h2>Strike</h2><p>No service. <a href=/x>More</a></p>"
    passages, _ = read({"a.html": f"<header>{menu}{notice}</header>{body}"})
    assert shown(passages) == [("a", "Strike\n\nNo service. More\n\nOpen daily.")]
    passages, _ = read({"a.html": f"<header>{menu}<p>Our motto</header>{body}"})
    assert shown(passages) == [("a", "Open daily.")]


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_a_fraction_is_not_read_as_a_whole_number(text_of, name):
    page = "Take <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> dose"
    assert text_of(name, page, "equations").split() == ["Take", "dose"]
