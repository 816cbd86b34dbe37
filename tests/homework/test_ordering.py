"""The lines that a step uses are written before it."""

from byhand.homework.ordering import Written
from byhand.lab import Worked
from byhand.lab.arithmetic import num


def test_a_chain_is_followed_back_unless_steps_were_left_out():
    line = Worked("0", "x", num(1), 1)
    for step in range(1, 4):
        line = Worked(str(step), "x", line.ref * 2, 2**step)
    assert [one.label for one in Written().in_order([line])] == ["0", "1", "2", "3"]
    before, last, remark = Written(has_gap=True).in_order([line])
    assert (before.label, last.label) == ("2", "3") and "not written out" in remark
