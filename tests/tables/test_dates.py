from datetime import datetime, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_emolex import EmolexError
from spacy_emolex.tables.dates import parse_dates


def moments(*texts, pattern=None):
    seconds = parse_dates({text: f"line {n}" for n, text in enumerate(texts, 2)}, pattern)
    return [datetime.fromtimestamp(seconds[text], timezone.utc).replace(tzinfo=None) for text in texts]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2024-03-05T11:00:00+01:00",
            "2024-03-05 10:00:00 UTC",
            "2024-03-05 12:00 GMT+2",
            "2024/03/05 10:00",
        ),
        *("1709632800", "1709632800000", "05.03.2024 10:00", "March 5, 2024 10:00 AM", "5-Mar-24 10:00"),
        *("Tue Mar 05 10:00:00 +0000 2024", "2024-03-05T10:00:00.000Z"),
    ],
)
def test_forms(text):
    assert moments(text) == [datetime(2024, 3, 5, 10)]


def test_years_and_months():
    assert moments("1850", "2024-03") == [datetime(1850, 1, 1), datetime(2024, 3, 1)]


@given(
    st.dates(datetime(1970, 1, 1).date(), datetime(2060, 1, 1).date()),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y"]),
)
def test_one_plain_date_settles_the_column(day, pattern):
    assert moments(day.strftime(pattern), datetime(2024, 3, 25).strftime(pattern))[0].date() == day
    assert moments(day.strftime(pattern), pattern=pattern)[0].date() == day


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["02/01/1970"], "line 2: '02/01/1970' is ambiguous"),
        (["25/03/2024", "03/25/2024"], "line 3"),
        (["1970-01-02", "soon"], "line 3: 'soon'"),
        (["March 5"], "line 2"),
        (["45356"], "line 2"),
        (["2024-03-05 10:00 CST"], "line 2"),
    ],
)
def test_doubt_is_refused(texts, message):
    with pytest.raises(EmolexError, match=f"{message}.*--date-format"):
        moments(*texts)
