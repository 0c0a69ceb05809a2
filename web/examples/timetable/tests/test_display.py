from datetime import date, datetime

from timetable.display import status_banner, weekly_table
from timetable.schedule import Schedule


def test_open(shop):
    assert status_banner(shop, datetime(2025, 6, 2, 14, 0), twelve_hour=True) == "Open until 6 pm"


def test_closing_soon(shop):
    assert status_banner(shop, datetime(2025, 6, 2, 17, 40)) == "Closing soon, at 18:00"


def test_lunch_break(shop):
    assert status_banner(shop, datetime(2025, 6, 2, 13, 0)) == "Closed, opens today at 13:30"


def test_names_the_holiday(shop):
    banner = status_banner(shop, datetime(2025, 4, 18, 10, 0))
    assert banner == "Closed for Good Friday, opens tomorrow at 09:00"


def test_never_open():
    banner = status_banner(Schedule("Mo-Su off"), datetime(2025, 6, 2, 10, 0))
    assert banner == "Closed until further notice"


def test_afternoon_of_a_book_signing(shop):
    shop.add_opening(date(2025, 5, 24), "11:00-13:00")
    assert status_banner(shop, datetime(2025, 5, 24, 14, 0)) == "Open until 16:00"


def test_table_groups_equal_days(shop):
    assert weekly_table(shop) == [
        ("Monday to Friday", "09:00-12:30, 13:30-18:00"),
        ("Saturday", "09:00-16:00"),
        ("Sunday", "Closed"),
    ]
