from textwrap import dedent, indent

import pytest

from sportello.dialogue.responses import render
from sportello.project.validation import validate_project

DOMAIN = """
slots:
  size: {type: categorical, values: [Small, Large]}
  paid: {type: bool, mappings: [{type: controlled}]}
actions: [action_pay]
responses:
  utter_ask_size: [{text: "Which size?"}]
"""
HEAD = "flows:\n  order:\n    description: Order a coffee.\n    steps:\n"


def flow(steps):
    """The first step is on line 5."""
    return HEAD + indent(dedent(steps).lstrip("\n"), "    ")


def test_nested_steps_are_flattened_and_every_step_says_where_it_leads(load):
    steps = """
        - collect: size
          next:
          - if: slots.size = "Large"
            then:
            - set_slots: [{paid: false}]
            - action: action_pay
              next: done
          - else: END
        - id: done
          link: other
    """
    order = load({"domain.yml": DOMAIN, "data/order.yml": flow(steps)}).domain.flows["order"]
    assert [
        (name, step.place.line, [each.target for each in step.next])
        for name, step in order.steps.items()
    ] == [
        ("order_0_collect_size", 5, ["order_1_set_slots", None]),
        ("order_1_set_slots", 9, ["order_2_action_pay"]),
        ("order_2_action_pay", 10, ["done"]),
        ("done", 13, [None]),
    ]
    assert order.slots_to_reset == ("size", "paid")


@pytest.mark.parametrize(
    ("steps", "line", "code", "is_error"),
    [
        ("- collect: size\n  next: END\n- action: action_pay", 7, "S221", True),
        ("- collect: size\n- collect: sise", 6, "S204", True),
        ("- collect: size\n- collect: paid", 6, "S213", True),
        ("- collect: size\n- action: action_pai", 6, "S203", True),
        ("- collect: size\n  next: nowhere", 6, "S220", True),
        ("- collect: size\n- call: nothing", 6, "S220", True),
        ("- collect: size\n- {call: weigh, mcp_server: scales}", 6, "S223", False),
        ("- collect: size\n- {id: again, action: action_pay, next: again}", 6, "S222", True),
        ("- {id: again, collect: size, next: again}", 5, "S222", False),
        ("- collect: size\n  next: [{if: slots.size >, then: END}, else: END]", 6, "S131", True),
        ("- collect: size\n  next: [{if: slots.sise, then: END}, else: END]", 6, "S204", True),
        ("- collect: size\n  next:\n  - {if: slots.size, then: END}", 6, "S130", True),
        ("- collect: size\n  action: action_pay", 6, "S130", True),
    ],
)
def test_a_fault_is_reported_once_with_its_line(load, steps, line, code, is_error):
    project = load({"domain.yml": DOMAIN, "data/flows.yml": flow(steps)})
    found = [each for each in validate_project(project) if each.code != "S212"]
    assert [(str(each.place), each.code, each.is_error) for each in found] == [
        (f"data/flows.yml:{line}", code, is_error)
    ]


def test_a_loop_that_asks_each_time_is_sound(load):
    steps = "- {id: again, collect: size, ask_before_filling: true, next: again}"
    assert not list(validate_project(load({"domain.yml": DOMAIN, "data/flows.yml": flow(steps)})))


def test_a_calm_project_needs_no_key_and_is_told_what_stands_in(load):
    project = load(
        {
            "domain.yml": DOMAIN,
            "data/flows.yml": flow("- collect: size"),
            "faq/hours.txt": "We open at nine.",
            "config.yml": """
                pipeline:
                - name: CompactLLMCommandGenerator
                  llm: {api_key: "${NO_SUCH_KEY}"}
                policies:
                - name: FlowPolicy
                - name: EnterpriseSearchPolicy
                  vector_store: {type: faiss, source: ./faq}
            """,
            "endpoints.yml": 'model_groups: [{id: a, models: [{api_key: "${NO_SUCH_KEY}"}]}]',
        }
    )
    assert not list(validate_project(project))
    assert project.documents == project.folder / "faq"
    assert [note.partition(":")[0] for note in project.config.notes] == [
        "In place of CompactLLMCommandGenerator",
        "In place of FlowPolicy",
        "In place of EnterpriseSearchPolicy",
        "model_groups",
    ]
    slots = project.domain.slots
    assert slots["size"].from_llm
    assert not slots["paid"].from_llm


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{{ slots.size | upper }} for {{ context.names | join(', ') }}", "{{ 7*7 }} for a, b"),
        ("{{ slots.missing.deeper }}.", "."),
        ("{{ slots.__class__ }}.", "."),
    ],
)
def test_a_jinja_response_reads_values_and_nothing_else(load, text, said):
    response = f'  utter_sum: [{{text: "{text}", metadata: {{template: jinja}}}}]'
    domain = load({"domain.yml": DOMAIN + response}).domain
    message = {"response": "utter_sum", "context": {"names": ["a", "b"]}}
    assert render(message, domain, {"size": "{{ 7*7 }}"}, "rest")[0].text == said


def test_a_broken_template_is_reported(load):
    response = '  utter_sum: [{text: "{% if %}", metadata: {template: jinja}}]'
    assert [each.code for each in load({"domain.yml": DOMAIN + response}).problems] == ["S133"]
