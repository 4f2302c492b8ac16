"""The role {preset}`text <explorer control=value ...>`: a link that sets an explorer's controls."""

import shlex
from typing import Any
from urllib.parse import urlencode

from docutils import nodes
from sphinx.application import Sphinx

from . import borrowing


def check(control: dict[str, Any], text: str) -> None:
    """Refuse a value that ``parse`` in settings.ts would ignore, or round to another stop."""
    values, parts = control["values"], text.split(",") if text else []
    match control["kind"]:
        case "seed":
            wanted = f"a whole number up to {values[-1]}"
            fits = text.isascii() and text.isdecimal() and int(text) <= values[-1]
        case "rewards":
            (low, high), count = values, len(control["value"])
            wanted = f"{count} numbers from {low} to {high}, joined by commas"
            fits = len(parts) == count and all(low <= float(part) <= high for part in parts)
        case "clicks":
            wanted = f"up to {control['limit']} numbers below {len(values)}, joined by commas"
            known = set(parts) <= set(map(str, range(len(values))))
            fits = known and ("pause" in control) <= len(parts) <= control["limit"]
        case kind:
            names = values if kind == "choice" else [f"{value:.12g}" for value in values]
            wanted, fits = f"one of {', '.join(names)}", text in names
    if not fits:
        raise ValueError(f"{control['name']} must be {wanted}, not {text!r}")


class Preset(borrowing.Loan):
    """A link on the site, and the same words with the settings spelt out on paper."""

    def settle(self, app: Sphinx) -> nodes.Node:
        name, *pairs = shlex.split(self["target"])
        page, anchor, spec = borrowing.explorer(app.env, name)
        controls = {control["name"]: control for control in spec["controls"]}
        query, spelt = {}, []
        for pair in pairs:
            key, _, text = pair.partition("=")
            control = borrowing.choose(f"control of {name}", key, controls)
            check(control, text)
            query[f"{name}.{key}"] = text
            spelt.append(f"{control['label']}: {text.replace('-', '−')}")
        words = self["text"] or self["target"]
        if app.builder.format != "html":
            return nodes.Text(f"{words} [{'; '.join(spelt) or 'default settings'}]")
        address = app.builder.get_relative_uri(self["page"], page)
        address += f"?{urlencode(query)}" if query else ""
        return nodes.reference(
            "", words, refuri=f"{address}#{anchor}", internal=True, classes=["preset"]
        )
