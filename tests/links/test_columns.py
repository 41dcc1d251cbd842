"""Records of numbers, which a link writes by column."""

import pytest

from rollbook.links.inputs import pack_inputs, unpack_inputs
from rollbook.links.refusals import AlteredLinkError
from rollbook.rules.fields import Number
from rollbook.rules.inputs import Inputs, Rows


class Cell(Inputs):
    armour = Number("Armour", code=1)
    lost = Number("Lost", code=2)
    full = Number("Full", code=3)


class Body(Inputs):
    cells = Rows("Cells", Cell, item="Cell", code=1)


def test_a_shared_number_is_written_once_and_a_default_not_at_all():
    body = Body.parse({"cells": [{"armour": 2, "full": full} for full in (5, 6, 4)]})
    packed = pack_inputs(body, "")
    assert packed == {1: {0: 3, 1: 2, 3: [5, 6, 4]}}
    assert Body.parse(unpack_inputs(Body, packed, "")) == body


@pytest.mark.parametrize("columns", [{}, {0: 10**9}, {0: -1}, {0: "3"}, {0: 3, 1: [1, 2]}])
def test_columns_that_do_not_fit_their_count_are_refused(columns):
    with pytest.raises(AlteredLinkError):
        unpack_inputs(Body, {1: columns}, "")
