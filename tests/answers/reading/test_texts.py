import pytest

from tests.support.documents import shown


def test_markdown_passages_follow_headings(read):
    page = (
        "\ufeff---\nurl: 'https://example.edu/vpn'\n---\n# VPN\nIntro.\n\nLinux\n-----\n"
        "```\n# not a heading\n```\n### Debian ##\nUse apt. <!-- draft -->\n## C#\nCompile."
    )
    passages, problems = read({"net/vpn.MD": page.replace("\n", "\r\n").encode()})
    assert shown(passages) == [
        ("VPN", "Intro."),
        ("VPN › Linux", "```\n# not a heading\n```"),
        ("VPN › Linux › Debian", "Use apt."),
        ("VPN › C#", "Compile."),
    ]
    document = passages[0].document
    assert (document.id, document.url, problems) == ("net/vpn.MD", "https://example.edu/vpn", [])


def test_a_text_file_is_titled_by_its_first_line_or_its_name(read):
    passages, _ = read({"a.txt": "Opening hours\n\nFrom nine.", "lost_cards.txt": "Come to us."})
    assert shown(passages) == [("Opening hours", "From nine."), ("lost cards", "Come to us.")]


def test_what_only_a_site_generator_can_show_is_dropped(read):
    page = (
        '+++\ntitle = "Plotter"\n+++\n![Plotter](a.png)\n## Paper {{< icon "x" >}} {#paper}\n'
        "{{% hint tip %}}\n<b>See</b> [the form](/form), [prices](https://example.edu/p) and "
        '<a href="https://example.edu/h">hours</a>.<br>Type <name> or `<b>`.\n{{% /hint %}}'
    )
    passages, _ = read({"a.md": page, "spare-keys/index.md": "Ask us."})
    text = (
        "See the form, [prices](https://example.edu/p) and [hours](https://example.edu/h).\n"
        "Type <name> or `<b>`."
    )
    assert shown(passages) == [("Plotter › Paper", text), ("spare keys", "Ask us.")]


def test_a_comment_that_is_never_closed_hides_nothing(text_of):
    page = "<!-- to do\nPay here.\n\n<!-- old -->Type `<!-- x -->`."
    assert text_of("a.md", page, "never closed") == "to do\nPay here.\n\nType `<!-- x -->`."


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("1. A\n1. B\n   1. C\n   1. D\n1. E", "1. A\n2. B\n   1. C\n   2. D\n3. E"),
        (
            "A | B\n:-|-:\nx<br>y\n`a\\|b` | 2",
            "| A | B |\n| --- | --- |\n| x; y | |\n| `a\\|b` | 2 |",
        ),
        ("<table><tr><th>A<th>B\n\n<tr><td><td>2</table>", "| A | B |\n| --- | --- |\n| | 2 |"),
        ("5 m<sup>2</sup> &amp; more\n\n<div hidden>Draft</div>", "5 m² & more"),
        ("One line\nand another\n---\nEnd", "One line\nand another\n---\nEnd"),
    ],
)
def test_markdown_reads_as_it_is_shown(text_of, page, text):
    assert text_of("a.md", page) == text


def test_a_price_that_is_struck_out_is_not_said(text_of):
    assert text_of("a.md", "It is ~~10~~ 20.", "struck out") == "It is 20."


def test_a_heading_over_nothing_is_kept(read):
    passages, _ = read({"a.md": "# Desk\n## Hours\n### Closed on Monday\n## Place\nRoom 4."})
    assert shown(passages) == [("Desk › Hours", "Closed on Monday"), ("Desk › Place", "Room 4.")]


def test_plain_text_is_not_markdown(text_of):
    text = "Type these.\n# reboot\n<!-- <b>ok</b> [1](a) {% x %}\nOne.  Two.\nThree.  Four."
    assert text_of("a.txt", text) == text


@pytest.mark.parametrize(
    "table",
    [
        "Day\tFrom\tTo\nMonday\t\t17:00\n",
        "Day       From   To\n-------------------\nMonday           17:00\n",
        "+---+---+---+\n| Day | From | To |\n| Monday | | 17:00 |\n+---+---+---+",
    ],
)
def test_columns_in_plain_text_are_a_table(text_of, table):
    assert (
        text_of("a.txt", table) == "| Day | From | To |\n| --- | --- | --- |\n| Monday | | 17:00 |"
    )


@pytest.mark.parametrize(
    ("page", "warning"),
    [
        ('It is <span style="display:none">10</span> 20.', None),
        ("It is <span hidden><span>1</span>\n0</span> 20.", None),
        (
            "<style>.old, b:empty {display:none}</style>\n\nIt <b>is</b> <b class=old>1</b> 20.",
            None,
        ),
        ("<div hidden>\n\n## Draft\n\n<div>\n\n10\n\n</div>\n\n10\n\n</div>\n\nIt is 20.", None),
        ('It is <span style="text-decoration: line-through">10</span> 20.', "struck out"),
        ('It is <del class="old">1\n0</del> 20.', "struck out"),
    ],
)
def test_hidden_or_struck_html_in_markdown_is_not_read(text_of, page, warning):
    assert text_of("a.md", page, warning) == "It is 20."


def test_code_and_folded_answers_in_markdown_are_not_hidden(text_of):
    code = "`<b hidden>a</b>`\n\n```\n<div hidden>b</div>\n```"
    assert text_of("a.md", f"{code}\n\n<div class=answer hidden>Yes.</div>") == f"{code}\n\nYes."
