import pytest

from timetable.spans import Span, subtract, union


def test_end_is_excluded():
    assert 60 in Span(60, 120)
    assert 120 not in Span(60, 120)


def test_empty_span_is_rejected():
    with pytest.raises(ValueError):
        Span(60, 60)


def test_union_sorts_separate_spans():
    assert union([Span(300, 400), Span(60, 120)]) == [Span(60, 120), Span(300, 400)]


def test_union_joins_touching_spans():
    assert union([Span(60, 120), Span(120, 180)]) == [Span(60, 180)]


def test_subtract_splits_a_span():
    assert subtract([Span(60, 300)], Span(120, 180)) == [Span(60, 120), Span(180, 300)]


def test_subtract_leaves_other_spans_alone():
    assert subtract([Span(60, 120), Span(200, 300)], Span(150, 400)) == [Span(60, 120)]
