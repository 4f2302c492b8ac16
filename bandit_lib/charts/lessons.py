"""The pictures of Chapter 3's update and proof. They lay out the numbers that they are given."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._support.checks import Floats
from .figures import Chart, Strip
from .marks import Arrow, Line, Mark, Moves, Points, Rule, Shade, Text
from .tables import Table, Words

PREFERENCE, REWARD, POLICY, BASELINE, FAULT = 0, 1, 2, 3, 1  # styles
_LOW, _HIGH = -1.8, 10.2  # of the rewards' axis

_REASONS = [
    "write out the objective",
    "move the derivative inside",
    "subtract the baseline",
    "multiply and divide by π(b)",
    "read the sum as an expectation",
    "replace the value by the reward",
    "insert the softmax's derivative",
    "cancel",
]


class Pull(NamedTuple):
    """One step: the arm, whether the policy drew it, and the numbers before and after."""

    A: int
    drawn: bool
    R: float
    B: float
    H: Floats
    pi: Floats
    new_H: Floats
    new_pi: Floats


def show_pull(pulls: Sequence[Pull], q: Floats, alpha: float) -> Strip:
    """The latest of one or more pulls: its reward, what it moved, and the update's arithmetic."""
    *earlier, now = pulls
    A, arms, paid = now.A, range(len(q)), f"{now.R:.1f}"

    def chart(title: str, ylim: Sequence[float], *marks: Mark, room: float = 0) -> Chart:
        ticks: dict[float, str] = {a: f"A = {a}" if a == A else str(a) for a in arms}
        xlim = (-0.55 - room, len(arms) - 0.45 + room)
        return Chart(Shade(A), *marks, title=title, x="Arm", xticks=ticks, xlim=xlim, ylim=ylim)

    places = [pull.A + (0.618 * t % 1 - 0.5) * 0.7 for t, pull in enumerate(earlier)]
    *past, R, B = np.clip([*(pull.R for pull in pulls), now.B], _LOW, _HIGH)
    label = R + (0.9 if R > B - 1e-9 else -0.9)
    rewards = chart(
        "Reward R",
        (_LOW, _HIGH),
        *(Line([a - 0.4, a + 0.4], [q[a], q[a]], style=5, faint=True) for a in arms),
        Points(places, past, style="grey", small=True),
        Rule(y=B, style=BASELINE),
        Text(-0.68, B + 0.65, "B", BASELINE),
        Text(len(arms) - 0.35, np.clip(q[-1], _LOW, _HIGH), "q"),
        Arrow(A, B, R, REWARD),
        Text(A, label if _LOW + 0.4 < label < _HIGH - 0.4 else B + np.sign(B - R), paid, REWARD),
        room=0.3,
    )
    return Strip(
        rewards,
        chart("Preference H", (-3.6, 5.2), Moves(arms, now.H, now.new_H, PREFERENCE)),
        chart("Policy π", (0, 1.15), Moves(arms, now.pi, now.new_pi, POLICY)),
        _arithmetic(now, alpha),
        caption=f"Pull {len(pulls)}: {'the policy drew' if now.drawn else 'you chose'} arm {A}, "
        f"which paid {paid}. {_outcome(now)}",
    )


def _outcome(pull: Pull) -> str:
    if abs(pull.R - pull.B) < 1e-9:
        return "That is the baseline itself, so nothing moves."
    side, way = ("above", "up") if pull.R > pull.B else ("below", "down")
    old, new = f"{pull.pi[pull.A]:.2f}", f"{pull.new_pi[pull.A]:.2f}"
    move = f"barely moves from {old}" if old == new else f"goes {way}, from {old} to {new}"
    return f"That is {abs(pull.R - pull.B):.2f} {side} the baseline. Its probability {move}."


def _arithmetic(pull: Pull, alpha: float) -> Table:
    """The update rule, with each arm's numbers under its symbols."""

    def row(name: str, sign: str, *terms: str) -> list[object]:
        new, H, step, R, B, indicator, pi = terms
        return [
            Words(name, "grey"),
            *(Words(new, PREFERENCE), sign, Words(H, PREFERENCE), "+", step),
            *("(", Words(R, REWARD), "−", Words(B, BASELINE), ")"),
            *("(", indicator, "−", Words(pi, POLICY), ")"),
        ]

    shared = f"{alpha:g}", f"{pull.R:.1f}", f"({pull.B:.2f})" if pull.B < 0 else f"{pull.B:.2f}"
    rows = [
        row(f"arm {a}", "=", f"{new:.2f}", f"{H:.2f}", *shared, str(int(a == pull.A)), f"{pi:.2f}")
        for a, (new, H, pi) in enumerate(zip(pull.new_H, pull.H, pull.pi, strict=True))
    ]
    rule = row("", "←", "H(a)", "H(a)", "α", "R", "B", "1[a = A]", "π(a)")
    return Table(*rows, header=rule, align="lrcr" + "c" * 12, shaded={pull.A: "grey"})


def show_lines(values: Sequence[float], why: str = "") -> Table:
    """The eight lines beside their values. ``why`` explains the first that differs, if one does."""
    values = np.round(values, 7).tolist()  # finite differences are good to about this
    jumps = np.diff(values, prepend=values[0])
    failing = np.flatnonzero(np.abs(jumps) > 1e-6).tolist()
    gap = jumps[failing[0]] if failing else 1
    digits = max(4, int(np.ceil(-np.log10(abs(gap)))))  # enough for the failure to be seen
    rows = [
        [
            Words(i + 1, FAULT if i in failing else "grey"),
            Words(reason, equation=f"eq-line-{i + 1}"),
            Words(f"{value:.{digits}f}", FAULT if failing and i >= failing[0] else None),
        ]
        for i, (reason, value) in enumerate(zip(_REASONS, values, strict=True))
    ]
    if failing:
        caption = f"Line {failing[0] + 1} fails, by {gap:.{digits}f}. {why}"
    else:
        luck = "These numbers happen to hide the fault: move a slider."
        caption = f"All eight lines give {values[0]:.{digits}f}. {luck if why else ''}"
    return Table(*rows, align="llr", shaded=dict.fromkeys(failing, FAULT), caption=caption.strip())
