"""A family's rules change only when the player says so, and go by a true name."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from ginrummy import house_rules
from ginrummy.rules.variants import CLASSIC
from tests.support import decks
from tests.support.table import PHONE, centre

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
    link = page.evaluate("navigator.clipboard.readText()").replace("=250", "=300")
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
        "Own rules (extra boxes for gin: 2 but unused)": {"gin_boxes": 2},
        "Oklahoma (limit under an ace: 1)": house_rules("oklahoma", ace_limit=1).terms,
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


def test_the_rarer_terms_are_folded_away_passed_on_and_settled(sit, axe_violations):
    hands = decks.knock("Ac"), decks.big_gin(dealer="you")
    table = sit(*hands, permissions=["clipboard-read", "clipboard-write"], **PHONE)
    page, idle = table.page, table["own-dialog"].locator(".idle")
    table.edit_rules("modern", shutout="points")
    expect(table.term("ace_limit")).to_be_hidden()
    table.hit(page.get_by_text("More terms"))
    table.term("ace_limit").select_option("1")
    table.term("gin_boxes").select_option("2")
    expect(idle).to_have_text("This counts only where the upcard sets the knock limit.")
    table.term("knock_limit").select_option("upcard")
    table.term("box_bonus").fill("0")
    expect(idle).to_have_text("Extra boxes are worth nothing without a box bonus.")
    assert axe_violations(page) == []
    table.term("box_bonus").fill("25")
    table.press("own-copy")
    expect(table["own-status"]).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")
    # Cut short anywhere, it lacks `games`, and so cannot pass for a link without the rarer terms.
    assert link.endswith("&games=1") and "undercut_boxes" not in link

    page.goto(f"{link}&undercut_boxes=4")
    expect(table.term("undercut_boxes")).to_be_focused()
    expect(table["own-dialog"].get_by_role("alert")).to_have_text(
        "Extra boxes for an undercut must be one of its choices."
    )
    page.goto(link)
    expect(table.term("gin_boxes")).to_be_visible()
    expect(table["own-intro"]).to_contain_text("limit under an ace: 1, extra boxes for gin: 2).")
    table.press("own-play", "pile")
    table.says(limit="1")
    table.press("knock", "knock", "next", "pile", "big-gin")
    table.says(standing="Settlement: you 508, the computer 0")
    assert table.sheet() == [
        "Hand 1 Knock +56|56|",
        "Hand 2 Big gin +98 2 extra boxes|154|",
        "Total of 100|154|0",
        "Boxes|2|0",
        "Extra boxes|2|0",
        "Box bonus 25 a box|100|–",
        "Game bonus|100|–",
        "Shutout points again|154|–",
        "Settlement|508|0",
    ]

    # A link from before there were rarer terms turns off the player's own.
    old = {term: "" if value is None else value for term, value in CLASSIC.stored_terms.items()}
    page.goto(f"{link.partition('?')[0]}?rules=custom&{urlencode(old)}")
    expect(table["own-intro"]).to_contain_text("This link offers Classic.")
    table.press("own-play")
    assert table.view()["rules"] == "classic"
