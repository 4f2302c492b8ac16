"""Where Chapters 1, 2 and 4 to 7 say "set this, and see that", the last frame shows it."""

import re
from functools import cache

import numpy as np
import pytest
from harness.catalogue import explorers


@cache
def frame(name, **settings):
    return next(entry for entry in explorers() if entry.name == name).load()(**settings)


def said(pattern, name, **settings):
    """The numbers that stand in a frame's caption where the pattern has ``#``."""
    caption = frame(name, **settings).caption.replace("−", "-")
    found = re.search(pattern.replace("#", r"([-+]?[\d,]*\.?\d+)"), caption)
    return np.array([float(number.replace(",", "")) for number in found.groups()])


def drawn(name, panel=0, **settings):
    """The heights of a panel's marks."""
    marks = frame(name, **settings).panels()[panel]["marks"]
    return [np.array(mark["data"]["y"]) for mark in marks if "y" in mark["data"]]


def test_a_hundred_times_the_runs_narrow_the_band_tenfold_and_leave_few_inside():
    few, many = (said("± #, and #%", "runs_and_bands", runs=runs) for runs in (20, 2000))
    assert few[0] / many[0] == pytest.approx(10, abs=2)
    assert many[1] < 5


def test_fifteen_trials_beat_one_and_a_hundred():
    one, fifteen, hundred = (
        said("regret is # .* end #%", "trials_then_greedy", trials=m) for m in (1, 15, 100)
    )
    assert 5 <= fifteen[0] < 6.5 < min(one[0], hundred[0]) / 2
    assert hundred[1] <= 1
    clumps = drawn("trials_then_greedy", 1, trials=1)[0]
    assert clumps[0] + clumps[-1] > 0.8


def test_a_shift_leaves_the_policy_and_a_rise_leaves_the_others_ratio():
    start, shifted, raised = (
        said(r"\(#, #, #\).* is #", "softmax_dials", **moved)
        for moved in ({}, {"shift": 3}, {"h0": 3})
    )
    assert (start == shifted).all()
    assert start[1] - raised[1] > start[2] - raised[2] > 0
    assert raised[3] == 2.718


def test_the_slope_peaks_at_an_even_bet():
    slopes = said(r"= 0.50, and the slopes are #, # and #", "softmax_slopes", h0=1.3)
    assert slopes[0] == 0.25 == pytest.approx(-slopes[1:].sum())


@pytest.mark.parametrize("sd", [0, 1])
def test_the_cloud_is_tightest_at_2_and_its_mean_stays(sd):
    seen = [said(r"is #, .*\(#, #, #", "baseline_cloud", B=B, sd=sd) for B in (1.9, 2, 2.1)]
    assert np.argmin(seen, axis=0)[0] == 1
    assert not np.ptp(seen, axis=0)[1:].any()


def test_only_no_baseline_moves_with_the_offset():
    p = np.linspace(0.0025, 0.9975, 200)
    for offset, wins in [(0, p > 2 / 3), (-0.5, p > 0), (1, p < 0)]:
        none, average, best = drawn("two_arm_spread", offset=offset)
        assert ((none < average) == wins).all()
        np.testing.assert_allclose([average, best], drawn("two_arm_spread")[1:], atol=1e-6)


def test_the_baseline_s_lead_changes_sign_and_then_all_but_vanishes():
    leads = np.array([said("is # at .* and # at", "four_curves", seed=s) for s in range(2, 12)])
    assert (leads[0] < 0).all()
    assert (leads.max(axis=0) > 0).all()
    assert abs(said("is # at .* and # at", "four_curves", runs="200")).max() < 0.01


def test_the_two_camps():
    def stuck(**settings):
        return said("in #% .* in #%", "stuck_runs", **settings)

    assert stuck() == pytest.approx([12.5, 50], abs=3)
    assert (stuck(alpha=0.4) > stuck()).all()
    assert stuck(offset=-4)[1] < stuck()[1]
    assert all(bars[1:-1].sum() < 0.05 for bars in drawn("stuck_runs", 1))
    assert all(bars[1:-1].sum() > 0.8 for bars in drawn("stuck_runs", 1, alpha=0.01))
    ends = [drawn("stuck_runs", alpha=alpha)[1][-1] for alpha in (0.01, 0.025, 0.1)]
    assert max(ends) == ends[1] == pytest.approx(0.65, abs=0.03)


def test_the_better_start_is_slower():
    starts = [(0, 4), (4, 0), (3, 3)]
    worst, second, both = (said("after #", "plateau", second=a, worst=b) for a, b in starts)
    assert worst < 50 < 200 < second < 2000 < both


def test_a_larger_step_lowers_the_median_but_in_the_end_raises_the_mean():
    means, medians = np.transpose(
        [said("mean is #, the median is #", "coin_or_nothing", alpha=a) for a in (0.1, 0.5, 2)]
    )
    assert (np.diff(medians) < 0).all()
    assert means.argmin() == 1


@pytest.mark.parametrize(("baseline", "victors"), [(-1, [1, 2]), (0, [1]), (0.6, []), (0.7, [])])
def test_the_natural_gradient_s_failures_are_in_the_picture(baseline, victors):
    shares = np.concatenate(drawn("commitment", baseline=baseline)[:3])
    assert [arm for arm in (1, 2) if shares[arm]] == victors
    ends = [path[-1] for path in drawn("commitment", 1, baseline=baseline)]
    assert (min(ends) < 0.01) == bool(victors)


@pytest.mark.parametrize("rival", ["Thompson", "optimistic", "ε-greedy", "UCB"])
def test_only_ucb_survives_an_offset_and_noise_levels_the_race(rival):
    tuned, high, low, noisy = (
        said(r"gradient #, \S+ #", "tuned_race", rival=rival, **moved)
        for moved in ({}, {"offset": 5}, {"offset": -5}, {"noise": 3})
    )
    assert tuned[0] == high[0] == low[0]
    assert (high[1] < high[0]) == (high[1] == low[1]) == (rival == "UCB")
    assert low[1] <= high[1]
    assert 2 * tuned[0] < noisy.min() < noisy.max() < 1.3 * noisy.min()


@pytest.mark.parametrize(("trend", "ratio"), [(0, 1), (-0.05, 2), (0.05, 2)])
def test_a_trend_doubles_the_regret_of_a_baseline_that_never_forgets(trend, ratio):
    stale, forgetful = said("rewards #, exponential mean #", "stale_baseline", trend=trend)
    assert stale / forgetful == pytest.approx(ratio, rel=0.1)
