"""HTML in which every string is text, unless `tag` made it."""

from html import escape


class Markup(str):
    """A string that is HTML already."""


def tag(name: str, *children: str, **attributes: str) -> Markup:
    """Write `class_` for `class`."""
    pairs = "".join(f' {key.rstrip("_")}="{escape(value)}"' for key, value in attributes.items())
    content = "".join(child if isinstance(child, Markup) else escape(child) for child in children)
    return Markup(f"<{name}{pairs}>{content}</{name}>")
