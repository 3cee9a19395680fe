"""A family's rules change only when the player says so, and go by a true name."""

from playwright.sync_api import expect

from ginrummy import house_rules
from tests.support import decks
from tests.support.table import centre

NAMES = """async (houses) => {
    const {presets} = await (await fetch("/api/rules")).json();
    const {houseName} = await import("/static/common/terms.js");
    return houses.map((house) => houseName(house, presets));
}"""


def look_up_the_terms(page):
    page.get_by_role("link", name="What the terms mean").press("Enter")
    page.wait_for_url("**/rules#custom")
    # Unlike a key, a click waits until the page is drawn and can take it.
    page.get_by_role("link", name="Back to the table").click()
    page.wait_for_url("**/?match=*")


def own_target(table):
    table.edit_rules()
    target = table.term("target").input_value()
    table.close_dialog()
    return target


def test_rules_from_a_link_outlast_a_look_elsewhere_and_replace_nothing_until_played(sit):
    table = sit(decks.wall(), permissions=["clipboard-read", "clipboard-write"])
    page = table.page
    table.edit_rules(target="250")
    table.press("own-copy")
    expect(table["own-dialog"]).to_contain_text("This link will not work on another device")
    expect(table["own-status"]).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()").replace("250", "300")
    table.press("own-play", "pass")

    page.goto(link)
    table.term("gin_bonus").fill("30")
    table.press("own-copy")
    page.reload()
    look_up_the_terms(page)
    table.says(own_title="Rules from a link")
    assert [table.term(name).input_value() for name in ("target", "gin_bonus")] == ["300", "30"]
    table.press("own-play", "keep-playing")
    page.reload()
    table.phase()
    assert own_target(table) == "250"

    page.goto(link)
    table.press("own-play", "confirm-new")
    assert own_target(table) == "300"


def test_a_half_deleted_number_is_not_saved_and_a_drag_does_not_close_the_editor(sit):
    table = sit(decks.wall())
    mouse = table.page.mouse
    table.edit_rules(target="250")
    table.press("own-play")
    table.edit_rules(target="25")
    for start, end in (
        (centre(table.term("target")), (5, 5)),
        ((5, 300), centre(table["own-title"])),
    ):
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()
        expect(table["own-dialog"]).to_be_visible()
    mouse.click(5, 600)
    expect(table["own-dialog"]).to_be_hidden()
    assert own_target(table) == "250"


def test_own_rules_are_not_called_after_a_preset_that_they_only_resemble(sit):
    names = {
        "Own rules (target: 150, spades double: yes)": {"target": 150, "spades_double": True},
        "Own rules (target: 150, knock limit: the upcard)": {
            "target": 150,
            "knock_limit": "upcard",
        },
        "Own rules (knock limit: the upcard, spades double: yes)": {
            "knock_limit": "upcard",
            "spades_double": True,
        },
        "Standard (target: 150)": {"target": 150},
        "Oklahoma": house_rules("oklahoma").terms,
        "Oklahoma (target: 250)": house_rules("oklahoma", target=250).terms,
    }
    houses = [house_rules("standard", **changes).terms for changes in names.values()]
    assert sit().page.evaluate(NAMES, houses) == [*names]


def test_a_name_for_a_friend_outlasts_a_look_at_the_terms(sit):
    table = sit(decks.wall())
    table.choose("level", "friend")
    table["friend-name"].fill("North")
    table.press("friend-own")
    look_up_the_terms(table.page)
    table.press("own-play")
    expect(table["friend-name"]).to_have_value("North")
