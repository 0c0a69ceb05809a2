from datetime import date

import pytest

from timetable.booking import Diary, UnavailableError
from timetable.schedule import Schedule

MONDAY = date(2025, 6, 2)


@pytest.fixture
def surgery():
    return Schedule("Mo-Fr 09:00-12:00")


def test_slots_fit_inside_the_hours(surgery):
    assert Diary(surgery, 50, gap=15).free_slots(MONDAY) == ["09:00", "10:05", "11:10"]


def test_slot_cannot_be_booked_twice(surgery):
    diary = Diary(surgery, 60)
    diary.book(MONDAY, "10:00")
    with pytest.raises(UnavailableError):
        diary.book(MONDAY, "10:00")


def test_cancelled_slot_is_free_again(surgery):
    diary = Diary(surgery, 60)
    diary.book(MONDAY, "10:00")
    diary.cancel(MONDAY, "10:00")
    assert "10:00" in diary.free_slots(MONDAY)


def test_no_slots_during_a_staff_meeting(surgery):
    surgery.add_closure(MONDAY, "10:00-11:00")
    assert Diary(surgery, 60).free_slots(MONDAY) == ["09:00", "11:00"]


def test_slots_on_a_clinic_day(surgery):
    surgery.add_opening(MONDAY, "08:00-14:00")
    slots = Diary(surgery, 120).free_slots(MONDAY)
    assert slots == ["08:00", "10:00", "12:00"]
