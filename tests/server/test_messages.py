"""The check that every marked message reaches the translators."""

import runpy
from pathlib import Path

import pytest

gather = runpy.run_path(Path(__file__).parents[2] / ".ci/messages.py")["gather"]

AWKWARD_SCRIPT = """class Seat {
  #name = /["'`]/.test(text) ? _("After a pattern") : half / 2 + _("After a division");
  say = () => `${_("In a template")} ${this.#name}`;
}
// Translators: a button.
pgettext("verb", "Deal");
ngettext(
  "{count} card",
  "{count} cards",
  cards.length,
);
"""


def test_messages_are_found_in_awkward_places(tmp_path):
    (tmp_path / "seat.js").write_text(AWKWARD_SCRIPT)
    catalogue, faults = gather(tmp_path)
    assert faults == []
    assert {message.id for message in catalogue if message.id} == {
        *("After a pattern", "After a division", "In a template", "Deal"),
        ("{count} card", "{count} cards"),
    }
    assert catalogue.get("Deal", "verb").auto_comments == ["Translators: a button."]


def test_a_message_that_babel_misses_is_refused(tmp_path):
    (tmp_path / "a.js").write_text('ngettext("{a}", "{a}s", 2, { a: _("Inner") });')
    assert gather(tmp_path)[1] == ["a.js: Babel and the server differ on ('Inner',)"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.js", "_(`Take ${card}`)"),
        ("a.js", '_("Take " + card)'),
        ("a.js", '_(won ? "Won" : "Lost")'),
        ("a.js", 'ngettext("card", many, 2)'),
        ("a.js", 'pgettext("verb", word)'),
        ("a.py", '_(f"Take {card}")'),
        ("a.py", '_("Won" if won else "Lost")'),
        ("a.py", 'ngettext("card", many, 2)'),
        ("a.html", '{{ _("Take " ~ card) }}'),
        ("a.html", '{{ pgettext("verb", word) }}'),
    ],
)
def test_a_message_that_is_not_a_literal_is_refused(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    assert gather(tmp_path)[1][0] == f"{name}:1: a message must be one plain literal"
