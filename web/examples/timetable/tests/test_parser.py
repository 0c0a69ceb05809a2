import pytest

from timetable.parser import ParseError, parse_days, parse_week
from timetable.spans import Span


def test_day_lists_and_ranges():
    assert parse_days("Mo,We-Fr") == [0, 2, 3, 4]


def test_range_wraps_round_the_weekend():
    assert parse_days("Sa-Mo") == [5, 6, 0]


def test_later_rule_wins():
    week = parse_week("Mo-Sa 09:00-17:00; We off;")
    assert week[1] == [Span(540, 1020)]
    assert week[2] == []


@pytest.mark.parametrize("text", ["Mo", "Xx 09:00-10:00", "Mo 17:00-09:00"])
def test_rejects_bad_rules(text):
    with pytest.raises(ParseError):
        parse_week(text)
