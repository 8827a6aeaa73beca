import jwt
import pytest
import yaml

from tests.server.bot import GREETING, TOKEN, say

SET_DRINK = {"event": "slot", "name": "drink", "value": "milk"}


def bearer(user, key=TOKEN, **claims):
    return {"Authorization": f"Bearer {jwt.encode({'user': user, **claims}, key)}"}


def kinds(tracker):
    return [event["event"] for event in tracker["events"]]


def test_the_token_guards_the_api_but_not_webhooks_or_probes(visitor):
    for query in ("", "?token=wrong", "?token=%C3%A8"):
        refusal = visitor.get(f"/status{query}")
        assert (refusal.status_code, refusal.json()["reason"]) == (401, "NotAuthenticated")
    for path in ("/", "/version", "/health", "/ready", "/webhooks/rest/", "/docs"):
        assert visitor.get(path).status_code == 200, path


@pytest.mark.parametrize(
    ("headers", "path", "status"),
    [
        (bearer({"role": "admin"}), "/status", 200),
        (bearer({"role": "user", "username": "anna"}), "/conversations/anna/tracker", 200),
        (bearer({"role": "user", "username": "anna"}), "/conversations/ben/tracker", 403),
        (bearer({"role": "user"}), "/status", 403),
        (bearer("admin"), "/status", 403),
        (bearer({"role": "admin"}, exp=1), "/status", 401),
        (bearer({"role": "admin"}, key=TOKEN[::-1]), "/status", 401),
    ],
)
def test_a_jwt_opens_what_its_role_allows(visitor, headers, path, status):
    assert visitor.get(path, headers=headers).status_code == status


def test_parse_reads_json_whatever_the_content_type(owner):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    parsed = owner.post("/model/parse", content='{"text": "hello"}', headers=form).json()
    assert (parsed["text"], parsed["intent"]["name"]) == ("hello", "greet")
    assert owner.post("/model/parse", content=rb'{"text": "\udc00"}').status_code == 400
    assert owner.post("/model/parse", json={"text": "a" * 20_001}).status_code == 413


def test_the_domain_comes_as_json_or_yaml(owner):
    domain = owner.get("/domain").json()
    assert "utter_greet" in domain["responses"]
    as_yaml = owner.get("/domain", headers={"Accept": "application/x-yml"})
    assert yaml.safe_load(as_yaml.text) == domain
    assert owner.get("/domain", headers={"Accept": "image/png"}).status_code == 406


def test_a_new_conversation_opens_with_a_session_and_its_id_may_hold_a_slash(owner, sender):
    tracker = owner.get(f"/conversations/{sender}/é/tracker").json()
    assert tracker["sender_id"] == f"{sender}/é"
    assert kinds(tracker) == ["action", "session_started", "action"]


def test_include_events_and_until_choose_the_events(visitor, owner, sender):
    for message in ('/inform{"drink": "tea"}', "/restart", "hello"):
        say(visitor, sender, message)

    def tracker(**query):
        return owner.get(f"/conversations/{sender}/tracker", params=query).json()

    everything = tracker(include_events="ALL")
    restart = kinds(everything).index("restart")
    assert tracker()["events"] == everything["events"][restart + 1 :]
    assert tracker(include_events="none")["events"] is None
    assert kinds(tracker(include_events="APPLIED")).count("user") == 1
    assert everything["slots"]["drink"] is None
    first_reply = everything["events"][kinds(everything).index("bot")]
    assert tracker(until=first_reply["timestamp"])["slots"]["drink"] == "tea"
    assert "include_events" in tracker(include_events="SOME")["message"]


def test_events_are_appended_or_replaced(visitor, owner, sender):
    path = f"/conversations/{sender}/tracker/events"
    appended = owner.post(path, json=SET_DRINK).json()
    assert kinds(appended) == ["action", "session_started", "action", "slot"]
    assert say(visitor, sender, "/inform") == ["One milk, coming up."]
    replaced = owner.put(path, json=[SET_DRINK | {"value": "juice"}]).json()
    assert (kinds(replaced), replaced["slots"]["drink"]) == (["slot"], "juice")


@pytest.mark.parametrize("body", [[], [SET_DRINK, {"event": "slott"}], {"event": "slot"}, 7])
def test_a_bad_event_stores_nothing(owner, sender, body):
    assert owner.post(f"/conversations/{sender}/tracker/events", json=body).status_code == 400
    assert owner.get(f"/conversations/{sender}/story").status_code == 404


def test_a_message_is_logged_then_predicted_then_executed(owner, sender):
    path = f"/conversations/{sender}"
    assert owner.post(f"{path}/predict").status_code == 404
    assert owner.post(f"{path}/messages", json={"text": "hi", "sender": "bot"}).status_code == 400
    malformed = {"text": "hi", "sender": "user", "parse_data": {"intent": "greet"}}
    assert owner.post(f"{path}/messages", json=malformed).status_code == 400

    logged = owner.post(f"{path}/messages", json={"text": "hello", "sender": "user"}).json()
    assert "bot" not in kinds(logged)
    assert owner.post(f"{path}/predict").json()["scores"][0]["action"] == "utter_greet"
    executed = owner.post(f"{path}/execute", json={"name": "utter_greet"}).json()
    assert [message["text"] for message in executed["messages"]] == GREETING
    assert executed["tracker"]["latest_action_name"] == "utter_greet"


def test_a_triggered_intent_returns_its_replies(owner, sender):
    path = f"/conversations/{sender}/trigger_intent"
    result = owner.post(path, json={"name": "inform", "entities": {"drink": "tea"}}).json()
    assert result["messages"] == [{"recipient_id": sender, "text": "One tea, coming up."}]
    unknown = owner.post(path, json={"name": "infrom"})
    assert unknown.status_code == 404
    assert 'Did you mean "inform"?' in unknown.json()["message"]


def test_the_story_tells_the_last_session_or_all(visitor, owner, sender):
    for message in ('/inform{"drink": "tea"}', "/restart", "hello"):
        say(visitor, sender, message)
    path = f"/conversations/{sender}/story"
    last = [{"intent": "greet", "user": "hello"}, {"action": "utter_greet"}]
    assert yaml.safe_load(owner.get(path).text)["stories"] == [{"story": sender, "steps": last}]
    first, second = yaml.safe_load(owner.get(f"{path}?all_sessions=true").text)["stories"]
    assert first["steps"][:3] == [
        {"intent": "inform", "entities": [{"drink": "tea"}]},
        {"slot_was_set": [{"drink": "tea"}]},
        {"action": "utter_drink"},
    ]
    assert second == {"story": f"{sender}, story 2", "steps": last}


@pytest.mark.parametrize(
    "body",
    [
        {"model_file": "absent.sportello"},
        {"model_file": "domain.yml"},
        {"model_file": "a\0" + "b" * 5000},
        {"remote_storage": "aws"},
    ],
)
def test_a_bad_model_is_refused_and_the_old_one_stays(visitor, owner, sender, body):
    assert owner.put("/model", json=body).status_code == 400
    assert say(visitor, sender, "hello") == GREETING
