import numpy as np
import pytest

from byhand.lab.arithmetic import num
from byhand.lab.brevity import long_sum, short, window
from byhand.lab.notation import Plain


@pytest.mark.parametrize("count", range(9))
def test_a_long_sum_keeps_its_value_and_never_sums_up_a_single_term(count):
    values = np.arange(1.0, count + 1) ** 2
    written = long_sum(values, lambda i: num(i + 1) ** 2, start=[10])
    assert written.value() == 10 + values.sum()
    assert (f"{count - 2} more" in Plain().whole(written)) == (count > 6)


def test_a_rest_that_cancels_is_0_and_an_infinite_one_stays():
    assert Plain().whole(long_sum(np.array([1, 2, 0.1, 0.2, -0.3]), whole=0)) == "1 + 2 + 0 {3 more}"
    assert long_sum(np.array([1, 2, 3, np.inf]), whole=0).value() == np.inf


def test_a_short_name_fits_and_keeps_both_ends():
    assert [len(short("origin = Europe", most)) for most in range(1, 18)] == [*range(1, 16), 15, 15]
    assert short("origin = Europe", 11) == "origi…urope"


def test_a_window_holds_its_place():
    assert [window(at, 5, 3) for at in (-1, 2, 3, 9)] == [range(3), range(3), range(1, 4), range(2, 5)]
    assert window(1, 2, 3) == range(2)
