"""Charts and controls under a finger, a mouse and a keyboard."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from harness.reader import press
from matplotlib.image import imread
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
CENTRE = "node => node.scrollIntoView({ block: 'center', behavior: 'instant' })"


def swipe(target, across, down):
    """Put a finger near the target's left end, move it and lift it."""
    area = target.bounding_box()
    x, y = area["x"] + 0.2 * area["width"], area["y"] + area["height"] / 2
    screen = target.page.context.new_cdp_session(target.page)
    for i in range(11):
        finger = {"x": x + across * i / 10, "y": y + down * i / 10}
        kind = "touchMove" if i else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_slider_follows_a_tap_or_a_sideways_finger_but_not_a_scroll(visit):
    page = visit("book/02-softmax.html", **PHONE)
    slider = page.get_by_role("slider").first
    slider.evaluate(CENTRE)
    start = int(slider.input_value())
    slider.tap(position={"x": 30, "y": 10})
    tapped = int(slider.input_value())
    swipe(slider, 200, 8)
    dragged, top = int(slider.input_value()), page.evaluate("scrollY")
    assert tapped < start < dragged
    swipe(slider, 4, -120)
    page.wait_for_function("top => scrollY > top + 50", arg=top)
    assert int(slider.input_value()) == dragged
    slider.press("ArrowLeft")
    assert int(slider.input_value()) == dragged - 1


def test_two_panels_fit_a_phone_and_the_first_tap_shows_values(visit):
    page = visit(
        "book/02-softmax.html",
        before="window.Worker = class extends EventTarget { postMessage() {} }",
        **PHONE,
    )
    chart = page.locator(".live-explorer .live-chart").first
    expect(chart.locator(".live-panel > svg")).to_have_count(2)
    assert chart.bounding_box()["height"] <= 330
    chart.locator(".live-panel > svg").last.tap()
    values = chart.locator("[aria-label=tip] text")
    expect(values).to_contain_text(re.compile(r"Arm.*\d"))
    page.locator("article h1").first.tap()
    expect(values).to_have_count(0)


def test_the_game_keeps_a_click_after_a_seed_adds_up_and_ends(visit):
    box = visit("book/01-bandit-problem.html").locator("#explorer-play-bandit")
    announced = box.locator(".live-caption[aria-live=polite]")
    box.get_by_label("Seed", exact=True).click()
    box.page.keyboard.type("7")
    total = 0
    for pull in range(1, 31):
        press(box, f"Arm {pull % 4}")
        expect(announced).to_contain_text(f"Pull {pull} of 30", timeout=30_000)
        words = announced.text_content().replace("−", "-")
        paid, shown = map(float, re.findall(r"-?\d+\.\d", words)[:2])
        total += paid
        assert shown == pytest.approx(total)
    expect(box.get_by_role("button", name="Arm 0")).to_be_disabled()
    expect(box.locator(".live-clicks [role=group]")).to_be_focused()
    box.locator(".live-panels").hover()
    box.locator("[aria-label=dot] > *").first.hover(force=True)
    expect(box.locator("[aria-label=tip]")).to_contain_text("Arm (pulls so far): 0 (7)")
    press(box, "New seed")
    expect(box.get_by_role("button", name="Arm 0")).to_be_enabled()


def test_a_chart_is_saved_whole_at_its_current_settings(visit):
    page = visit("book/01-bandit-problem.html", color_scheme="dark")
    box = page.locator("#explorer-play-bandit")
    box.get_by_label("Show the true means").select_option("now")  # and save before it is drawn

    def save(tabs):
        box.get_by_role("button", name="Save this chart").press("Enter")
        with page.expect_download() as download:
            for key in ["Tab"] * tabs + ["Enter"]:
                page.keyboard.press(key)
        return download.value

    svg, png = save(1), save(2)
    assert svg.suggested_filename == "explorer-play-bandit.svg"
    text = svg.path().read_text()
    assert "light-dark" not in text and "var(" not in text
    drawn = ElementTree.fromstring(text).findall(".//{*}text")
    words = {"".join(node.itertext()).strip() for node in drawn}
    assert {"true mean", "Reward", "Arm (pulls so far)"} <= words
    assert any("Show the true means: now" in line for line in words)
    pixels = np.round(255 * imread(png.path(), "png"))
    assert pixels.shape[1] == 2400 and (pixels[0, 0] == 255).all()
    assert (pixels[..., :3] == 0x22).all(axis=-1).sum() > 2000  # the true means' ink
