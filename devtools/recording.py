"""Draws the README's animation from the tutorial's recorded conversation: `python -m devtools.recording`."""

import base64
import json
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from devtools.mcp_client import ROOT, JsonObject
from server.view import style

DOCS = ROOT / "docs"
CONVERSATION = DOCS / "tutorial.json"
ANIMATION = DOCS / "images" / "conversation.svg"

TITLE = "A model plays the simulator: real calls and answers, shortened"
WIDTH, HEIGHT = 860, 560
TITLE_HEIGHT, LINE_HEIGHT = 36, 22
MARGIN, INDENT, GAP = 20, 92, 12
PICTURE_WIDTH, PICTURE_HEIGHT = style.WIDTH // 2, style.HEIGHT // 2

# Characters to a line, which leave room for the widest usual fonts.
SPEECH_COLUMNS, CODE_COLUMNS = 84, 92

# How long each thing stands before the next appears.
WORD_S, CALL_S, STEP_S, PICTURE_S, ENDING_S, SCROLL_S = 0.15, 0.7, 0.8, 2.5, 4.0, 0.3

SPEAKERS = {"player": style.YELLOW, "model": style.BLUE}
SHOWN_FIELDS = {
    "ksp_status": ("backend", "scene", "game_mode"),
    "ksp_editor_design": ("part_count", "total_mass", "total_cost", "budget_delta_v"),
    "ksp_mission_rehearse": ("state", "runs", "successes", "delta_v_margin"),
    "ksp_mission_start": ("state", "delta_v_needed", "delta_v_margin"),
    "ksp_mission_wait": ("state", "delta_v"),
    "ksp_mission_control": ("state",),
}


@dataclass(frozen=True)
class Block:
    """What appears at one moment. Its markup is drawn from y = 0."""

    markup: str
    height: int
    seconds: float


def read_conversation() -> JsonObject:
    conversation: JsonObject = json.loads(CONVERSATION.read_bytes())
    return conversation


def animation(turns: Sequence[JsonObject]) -> str:
    blocks = list(_blocks(turns))
    duration = sum(block.seconds for block in blocks) + ENDING_S
    loop = f'dur="{duration:.2f}s" repeatCount="indefinite"'

    shapes, scrolls = [], [(0.0, 0)]
    top, now = TITLE_HEIGHT, 0.0
    for block in blocks:
        timing = f'values="0;1" keyTimes="0;{now / duration:.4f}" calcMode="discrete" {loop}'
        appearance = f'<animate attributeName="opacity" {timing}/>' if now else ""
        shapes.append(f'<g transform="translate(0 {top})">{appearance}{block.markup}</g>')
        top += block.height
        if (overflow := top + MARGIN - HEIGHT) > 0:
            scrolls += [(now, scrolls[-1][1]), (now + SCROLL_S, overflow)]
        now += block.seconds
    scrolls.append((duration, scrolls[-1][1]))

    offsets = ";".join(f"0 {-offset}" for _, offset in scrolls)
    times = ";".join(f"{time / duration:.4f}" for time, _ in scrolls)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" height="{HEIGHT}" '
        'role="img" font-family="Helvetica, Arial, sans-serif" font-size="16">',
        f"<title>{TITLE}</title>",
        "<style>.code { font: 13px Consolas, Menlo, monospace; white-space: pre }</style>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{style.NIGHT}"/>',
        f'<g><animateTransform attributeName="transform" values="{offsets}" keyTimes="{times}" {loop}/>',
        *shapes,
        "</g>",
        f'<rect width="{WIDTH}" height="{TITLE_HEIGHT}" fill="{style.GRID}"/>',
        f'<text x="{MARGIN}" y="23" font-size="14" fill="{style.MUTED}">{TITLE}</text>',
        "</svg>\n",
    ]
    return "\n".join(lines)


def _blocks(turns: Sequence[JsonObject]) -> Iterator[Block]:
    steps_shown = 0
    for turn in turns:
        if "tool" not in turn:
            [(speaker, words)] = turn.items()
            yield _speech(speaker, words)
            continue
        tool, result = turn["tool"], turn["result"]
        yield _code(f"{tool} {_arguments(turn['arguments'])}", style.VIOLET, CALL_S, gap=GAP // 2)
        if "picture" in turn:
            yield _picture(turn["picture"])
            continue
        done = [step for step in result.get("steps", ()) if step.get("state") == "succeeded"]
        for step in done[steps_shown:]:
            yield _code(f"  ✓ {step['do']:<11}{_evidence(step)}", style.GREEN, STEP_S)
        steps_shown = max(steps_shown, len(done))
        fields = ", ".join(f"{name}: {result[name]}" for name in SHOWN_FIELDS[tool] if name in result)
        yield _code(f"  → {fields}", style.MUTED, CALL_S)


def _arguments(arguments: JsonObject) -> str:
    def brief(name: str, value: object) -> str:
        if name == "steps":
            return f"[{', '.join(step['do'] for step in arguments['steps'])}]"
        return json.dumps(value)

    return " ".join(f"{name}={brief(name, value)}" for name, value in arguments.items() if name != "detail")


def _evidence(step: JsonObject) -> str:
    if orbit := step.get("orbit"):
        return f"{step['body']}, {style.distance(orbit['apoapsis'])} by {style.distance(orbit['periapsis'])}"
    if touchdown := step.get("touchdown"):
        return f"{step['body']}, {step['biome']}, at {-touchdown['vertical_speed']:.1f} m/s"
    return str(step.get("kerbal") or ", ".join(step.get("crew", ())))


def _speech(speaker: str, words: str) -> Block:
    lines = textwrap.wrap(words, SPEECH_COLUMNS)
    look = f'fill="{SPEAKERS[speaker]}" font-weight="bold"'
    label = f'<text x="{MARGIN}" y="{GAP + LINE_HEIGHT}" {look}>{speaker.title()}</text>'
    markup = label + _text(lines, f'fill="{style.INK}"', GAP)
    return Block(markup, GAP + LINE_HEIGHT * len(lines), CALL_S + WORD_S * len(words.split()))


def _code(text: str, colour: str, seconds: float, gap: int = 0) -> Block:
    lines = textwrap.wrap(text, CODE_COLUMNS, subsequent_indent="    ")
    return Block(_text(lines, f'class="code" fill="{colour}"', gap), gap + LINE_HEIGHT * len(lines), seconds)


def _text(lines: Sequence[str], look: str, gap: int) -> str:
    return "".join(
        f'<text x="{INDENT}" y="{gap + LINE_HEIGHT * number}" {look}>{escape(line)}</text>'
        for number, line in enumerate(lines, 1)
    )


def _picture(path: str) -> Block:
    """It is embedded, since an SVG that is shown as an image may load no other file."""
    data = base64.b64encode((DOCS / path).read_bytes()).decode()
    place = f'x="{INDENT}" y="{GAP}" width="{PICTURE_WIDTH}" height="{PICTURE_HEIGHT}"'
    return Block(f'<image {place} href="data:image/png;base64,{data}"/>', GAP + PICTURE_HEIGHT, PICTURE_S)


def main() -> None:
    ANIMATION.write_bytes(animation(read_conversation()["turns"]).encode())
    print(f"Wrote {ANIMATION}")


if __name__ == "__main__":
    main()
