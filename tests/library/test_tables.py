"""Tables, and the control that steps through a process."""

import asyncio

import numpy as np
import pytest
from bs4 import BeautifulSoup

from bandit_lib.charts import Chart, Line, Moves, Panels, Strip, Table, Words
from bandit_lib.explorers import Steps, explorer
from bandit_lib.explorers.widgets import Panel


def test_the_text_form_holds_every_number_in_columns():
    rows = ["top-1", (-0.1234, 0.05), 3], ["-5%", -1e-9, 1000]
    table = Table(*rows, header=["Rule", "Lead", "n"], digits=2, caption="Two rules.")
    assert repr(table).splitlines() == [
        "Rule           Lead     n",
        "-----  ------------  ----",
        "top-1  −0.12 ± 0.05     3",
        "−5%            0.00  1000",
        "Two rules.",
    ]
    assert repr(Table([1e-5, 0.1 + 0.2])) == "1e-05  0.3"


@pytest.mark.parametrize("text", ["", "<b>$x^$</b>", "{0} &amp;"])
def test_any_text_is_shown_as_text(text, tmp_path):
    table = Table([text, Words(text, 1)], header=[text, text], shaded={0: "grey"}, caption=text)
    shown = BeautifulSoup(table._repr_html_(), "html.parser")
    assert [cell.text for cell in shown.select("thead th, tbody td")] == [text] * 4
    for figure in (table, Panels(table, Chart(Line(0, 1))), Strip(Chart(Moves(0, 1, 2)), table)):
        assert text in repr(figure)
        assert any(text in line.get_text() for line in figure.to_matplotlib().texts)
        figure.save(tmp_path / "figure.png", dpi=20)


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([], {}, "equal length"),
        ([[1], [1, 2]], {}, "equal length"),
        ([[1, 2]], {"align": "l"}, "align"),
        ([[1]], {"header": ["a", "b"]}, "equal length"),
        ([[1]], {"shaded": {0: "red"}}, "style"),
    ],
)
def test_a_bad_table_is_refused(rows, options, cause):
    with pytest.raises(ValueError, match=cause):
        Table(*rows, **options)


def test_steps_go_back_and_play_to_the_end_in_jupyter(monkeypatch):
    monkeypatch.setattr(Steps, "PAUSE", 0)

    @explorer(presses=Steps("Go", ["on", "aside"], limit=4))
    def walk(presses):
        return Table(presses)

    async def drive():
        panel = Panel(walk)
        _, _, play, back, aside = panel.box.children[0].children
        assert back.disabled and "<table" in panel.caption.value
        for button in (aside, aside, back):
            button.click()
        play.value = True
        assert play.description == "Pause"
        panel.reset.click()
        assert (panel.inputs["presses"].value, play.value) == ([0], False)
        aside.click()
        play.value = True
        for _ in range(10):
            await asyncio.sleep(0)
        assert (panel.inputs["presses"].value, play.value) == ([0, 1, 0, 0], False)

    asyncio.run(drive())


def test_digits_apply_to_any_single_float():
    table = Table([np.float32(1 / 3), (np.array([2 / 3]), np.array([0.111]))], digits=2)
    assert repr(table) == "0.33  0.67 ± 0.11"
