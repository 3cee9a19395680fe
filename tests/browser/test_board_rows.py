"""A hand in two rows: its melds stay whole and where they were, whatever their sizes."""

import json
from itertools import product

from playwright.sync_api import expect

from tests.support import decks
from tests.support.table import PHONE

# Shows the hands of each series in turn. Gives the narrowest card, and the groups in each row.
LAY_OUT = """async (asked) => {
    const [series, tappable] = JSON.parse(asked);
    const {twoRows, rowsOfMelds} = await import("/static/board/rows.js");
    const {layOut} = await import("/static/board/layout.js");
    const entries = (hand) => Object.entries(hand).flatMap(([group, size]) =>
        Array.from({length: size}, (_, at) => ({
            card: `${group} ${at}`, group,
            band: /meld|layoff/.test(group) ? {id: group} : undefined,
        })));
    return JSON.stringify(series.map((hands) => {
        let earlier = new Map();
        return hands.map((hand) => {
            const rows = twoRows(entries(hand), tappable, earlier);
            earlier = rowsOfMelds(rows, earlier);
            const {places} = layOut(rows, {width: 344, height: 240}, tappable);
            const reach = Math.min(...places.map((place) => place.reach));
            return [reach, ...rows.map((row) => row.map((entry) => entry.group))];
        });
    }));
}"""


def lay_out(page, series, *, tappable=True):
    laid = json.loads(page.evaluate(LAY_OUT, json.dumps([series, tappable])))
    return zip(series, laid, strict=True)


def melds(most_cards, longest=11):
    """Every list of sizes, in every order."""
    for count in range(4):
        for sizes in product(range(3, longest + 1), repeat=count):
            if sum(sizes) <= most_cards:
                yield {f"meld{at}": size for at, size in enumerate(sizes)}


def filled(groups, cards):
    return {**groups, "loose": cards - sum(groups.values())}


def check_whole(hand, first, second):
    assert sorted(first + second) == sorted(g for g, size in hand.items() for _ in range(size))
    for group, size in hand.items():
        parts = first.count(group), second.count(group)
        if group != "loose" and all(parts):
            assert size > 7, (hand, first, second)
            assert min(parts) >= 3, (hand, first, second)


def test_no_meld_of_seven_or_fewer_is_split_and_each_card_takes_a_finger(serve, page):
    page.goto(f"{serve().url}/rules")
    held = [filled(groups, cards) for cards in (10, 11) for groups in melds(cards)]
    held += [{**filled(groups, 10), "knock": 1} for groups in melds(10)]
    held += [
        filled({**groups, "layoff": laid}, 10)
        for groups in melds(9)
        for laid in range(1, 11 - sum(groups.values()))
    ]
    # What lay before must never force a bad parting.
    pairs = [[before, after] for before in held[:60:6] for after in held]
    for pair, laid in lay_out(page, pairs):
        for hand, (reach, first, second) in zip(pair, laid, strict=True):
            check_whole(hand, first, second)
            assert reach >= 44, hand
            assert "knock" not in hand or second[-1] == "knock"

    # A knocker's melds grow by up to ten layoffs.
    grown = [{**groups, "loose": loose} for groups in melds(20, 13) for loose in range(5)]
    shown = [[hand] for hand in held + grown if sum(hand.values()) >= 10]
    for [hand], [(_, *rows)] in lay_out(page, shown, tappable=False):
        check_whole(hand, *rows)

    # Drawing and discarding moves no meld; nor does a meld's growth, while its row has room.
    turns = [
        [filled(groups, 10), filled(groups, 11), filled(groups, 10), filled(groups | longer, 11)]
        for groups in melds(10, 6)
        for longer in ({name: size + 1} for name, size in groups.items())
    ]
    for hands, laid in lay_out(page, turns):
        before, *later, last = ({g for g in first if g != "loose"} for _, first, _ in laid)
        assert later == [before, before], hands
        assert last == before or sum(hands[-1][meld] for meld in before) > 7, hands


def test_keys_and_drags_follow_melds_that_changed_places(sit):
    hand = "2c 2d 2h 8d 9d Td Jd Qd 5s Kc"
    table = sit(decks.stacked(hand, "3c 4h 6c 8s Ts Qs 3d 5d Kh 9h", "7c", "As"), **PHONE)
    shown = table.cards()
    assert " ".join(shown) == "8d 9d Td Jd Qd 2c 2d 2h 5s Kc"
    assert table["hand"].locator(".band").all_text_contents() == ["Run", "Set"]
    table.card("Qd").focus()
    table.page.keyboard.press("ArrowRight")
    expect(table.card("2c")).to_be_focused()
    table.drag(table.card("8d"), table.card("9d"))
    assert table.cards() == ["9d", "8d", *shown[2:]]
