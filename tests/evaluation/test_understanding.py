import json
from pathlib import Path

import pytest

from sportello.runtime.evaluation.metrics import calibration_error, label_report, suggest_threshold


def result(name):
    return json.loads(Path("results", name).read_bytes())


def test_held_out_examples(run):
    run("train nlu")
    held_out = (
        "## intent:greet\n- hello you\n- order a drink\n## intent:inform\n- [beer](drink) please"
    )
    run("test nlu -u held_out.md", {"held_out.md": held_out})
    report = result("intent_report.json")
    assert report["accuracy"] == pytest.approx(2 / 3)
    assert report["greet"]["confused_with"] == {"order": 1}
    assert [each["text"] for each in result("intent_errors.json")] == ["order a drink"]
    assert result("CRFEntityExtractor_report.json")["drink"]["recall"] == 1


def test_figures_on_training_examples_come_with_a_warning(run):
    assert "trained on 15 of them" in run("test").stdout


def test_cross_validation_reads_each_example_once_unseen(run):
    output = run("test nlu --cross-validation -f 3 --successes").stdout
    assert "on 15 examples in 3 folds" in output
    read = result("intent_successes.json") + result("intent_errors.json")
    assert len({each["text"] for each in read}) == 15
    assert all(each["intent_prediction"]["confidence"] < 1 for each in read)


def test_report_figures():
    report = label_report([("a", "a"), ("a", "b"), ("b", "b"), ("b", "b")])
    assert report["a"] == {
        "precision": 1,
        "recall": 0.5,
        "f1-score": pytest.approx(2 / 3),
        "support": 2,
        "confused_with": {"b": 1},
    }
    assert report["accuracy"] == report["micro avg"]["f1-score"] == 0.75


def test_calibration_error_is_the_weighted_gap_of_each_bin():
    guesses = [(0.95, True), (0.95, False), (0.25, False), (0.25, False)]
    assert calibration_error(guesses) == pytest.approx(0.5 * 0.45 + 0.5 * 0.25)


def test_the_threshold_is_the_lowest_that_separates_best():
    threshold = suggest_threshold([(0.2, False), (0.42, False), (0.3, True), (0.9, True)])
    assert (threshold.value, threshold.wrong_stopped, threshold.right_stopped) == (0.45, 2, 1)
    assert suggest_threshold([(0.9, True)]) is None
