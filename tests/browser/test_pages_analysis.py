"""The analysis board, and the Strategy page's examples on it, with the real engine."""

from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from ginrummy import parse_cards
from ginrummy.coach.fitted import fitted
from ginrummy.rules.cards import codes
from tests.support import decks
from tests.support.pages import become, faces, refused, spills, visit
from tests.support.servers import Server
from tests.support.visitors import Friends, Visitor

# The coach keeps the queens, although throwing one leaves the least deadwood.
QUEENS = {"hand": "4h 5h 6h 9s 9c 9d Ac 2d Qs Qd 7c", "pile": "Td Kc"}
ADDRESS = "#cards={hand}&pile={pile}".format(**QUEENS)
LEFT_BEHIND = {"play", "habits", "ask", "upcard", "taken", "dealer", "pickups"}
EXAMPLES = "(links) => links.map((link) => ({...link.dataset, address: link.hash.slice(1)}))"
ROWS = """(rows) => rows.map(
    (row) => [row.dataset.move, row.querySelector(".move-cost").textContent])"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("analysis"), [decks.gin()], engine=True) as server:
        yield server


def analysed(server, position):
    return Visitor(server).post("/api/analysis", position, 200)


def settle(page):
    expect(page.locator("#answer")).to_be_visible()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def assert_shows(page, advice):
    settle(page)
    rows = page.eval_on_selector_all("[data-move]", ROWS)
    shown = [(move, float(cost.split()[1]) if "costs" in cost else 0) for move, cost in rows]
    assert shown == [(o["move"], pytest.approx(o["loss"], abs=0.051)) for o in advice["options"]]


def assert_compares(page, best, asked):
    """The best move, then the one asked about with its cost and reasons, all in sight."""
    settle(page)
    names = [page.locator(f"[data-move='{move}'] summary") for move in (best, asked["move"])]
    expect(page.locator("#verdict h2")).to_have_text([name.text_content() for name in names])
    expect(page.locator("#verdict li")).to_have_text(asked["reasons"])
    expect(page.locator("#verdict li").first).to_be_in_viewport()


def enter(page, label, text):
    page.locator("#setup").get_by_label(label).fill(text)
    page.keyboard.press("Enter")


def test_the_calculator_melds_a_typed_hand_and_keeps_it_in_the_address(
    page, server, console_errors
):
    page.goto(f"{server.url}/melds#cards=Ah")
    expect(page.locator("#count")).to_have_text("1 card, deadwood 1")
    expect(page.locator("[aria-current=page]")).to_have_text("Analysis")
    for text, named in {"7h 8h 7h": "7h", "7h 11d": "11d"}.items():
        enter(page, "Your cards", text)
        expect(page.get_by_role("alert")).to_contain_text(named)
        expect(page.locator("#answer")).to_be_hidden()
        expect(page.locator("#cards")).to_have_value(text)
        expect(page.locator("#cards")).to_have_attribute("aria-invalid", "true")
        refused(console_errors, 422)

    enter(page, "Your cards", "7♥ 8h, 9H\n10d")
    expect(page.locator("#count")).to_have_text("4 cards, deadwood 10")
    page.reload()
    expect(page.locator("#cards-read")).to_have_text("Read 4 cards: 7♥ 8♥ 9♥ 10♦")
    expect(page.locator("#lacking")).to_contain_text("give ten cards")
    assert faces(page, "#hand") == ["7h", "8h", "9h", "Td"]

    forms = page.locator("#forms code").all_text_contents()
    assert [codes(parse_cards(form)) for form in forms] == [
        ["7h", "8h", "Td"],
        ["As", "Ks", "Qs"],
        ["Qc"],
    ]
    page.get_by_role("link", name="A hidden gin").click()
    expect(page.locator("#verdict h2")).to_have_text("Knock, discarding 9♣ best")
    expect(page.locator("#least")).to_have_text("Throwing 9♣ makes gin.")


def test_every_move_is_ranked_and_any_card_answers_why_not(page, server, axe_violations):
    advice = analysed(server, QUEENS)
    reasons = {option["move"]: option["reasons"] for option in advice["options"]}
    page.goto(f"{server.url}/analysis{ADDRESS}")
    assert_shows(page, advice)
    expect(page.locator("#verdict li")).to_have_text(advice["options"][0]["reasons"])

    expect(page.locator("#least")).to_contain_text("least deadwood, 20. That is only a count")
    page.get_by_role("button", name="Why not").click()
    expect(page.locator("#verdict li")).to_have_text(reasons["discard Qd"])
    page.locator("[data-card='4h']").press("Enter")
    expect(page.locator("#verdict li")).to_have_text(reasons["discard 4h"])
    page.locator("#stock-pile").click()
    expect(page.locator("#verdict")).to_contain_text("You have drawn already")

    page.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
    expect(page.locator("[data-holds='Qs']")).to_have_text("Q♠ yours")
    expect(page.locator("[data-holds='Td']")).to_have_text("10♦ pile")
    percent = int(page.locator("[data-holds='5s']").text_content()[3:-1])
    assert percent == pytest.approx(100 * advice["holds"]["5s"], abs=0.501)
    assert spills(page) == []
    widths = page.eval_on_selector_all("[data-card], [data-pick]", "b => b.map(c => c.offsetWidth)")
    assert (len(widths), min(widths) >= 44) == (11 + 52, True)
    assert axe_violations(page) == []


def test_a_position_is_tapped_in_and_an_impossible_one_is_refused(page, server, console_errors):
    page.goto(f"{server.url}/analysis#cards=Ah+2h+3h+7c+7d+7s+9d+Td+Qs")
    settle(page)
    page.get_by_text("Tap the cards in").click()
    for place, cards in {"Hand": "Qs Jd Kc", "Pile": "Ks 5s 4h", "Their pickups": "5s"}.items():
        page.get_by_label(place, exact=True).check()
        for card in cards.split():
            page.locator(f"[data-pick='{card}']").click()
    page.keyboard.press("ArrowUp")
    expect(page.locator("[data-pick='5h']")).to_be_focused()
    expect(page.locator("#picked")).to_have_text("Hand 10, pile 2, pickups 1")

    page.get_by_text("Pickups, score and rules").click()
    page.locator("#rules").select_option("oklahoma")
    expect(page.get_by_role("alert")).to_contain_text("depend on the first upcard")
    page.get_by_label("First upcard").select_option("Ks")
    enter(page, "Their score", "140")
    position = {"hand": "Ah 2h 3h 7c 7d 7s 9d Td Jd Kc", "pile": "Ks 4h", "pickups": "5s"}
    position |= {"rules": "oklahoma", "upcard": "Ks", "scores": {"computer": 140}}
    advice = analysed(server, position)
    assert_shows(page, advice)
    page.reload()
    assert_shows(page, advice)
    expect(page.locator("#context")).to_have_text(
        "Oklahoma against Expert, at 0–140. They hold 5♠. "
        "With K♠ as the first upcard, the knock limit is 10. A spade hand counts ×2."
    )

    enter(page, "The pile", "Ks Kc")
    expect(page.get_by_role("alert")).to_contain_text("Kc is in the hand and in the pile")
    expect(page.locator("#answer")).to_be_hidden()

    enter(page, "The pile", "Ks 4h")
    enter(page, "Cards in the stock", "17")
    expect(page.locator("#forgotten")).to_contain_text("leaves out 13 discards")
    assert_shows(page, analysed(server, position | {"stock": 17}))
    expect(page.locator("#stock-pile .count")).to_have_text("17")
    refused(console_errors, 422)


def test_a_reviewed_decision_opens_with_the_advice_that_it_had_in_play(page, server):
    you = Visitor(server)
    you.start("hollywood", house={"gin_bonus": 10})
    hints = {}
    for move in ("pass", "stock", "discard Td", "stock"):
        you.play(move)
        hints[len(you.view["events"])] = you.get(f"{you.path}/hint")
    you.finish_hand()
    become(page, you)
    theirs = you.get(f"{you.path}/hands/1/review")["steps"][5]["hands"]["computer"]
    visit(page, f"{server.url}/review?match={you.view['id']}&hand=1#5")
    page.get_by_role("link", name="Analyse", exact=True).click()
    expect(page.locator("[data-move]")).to_have_count(11)
    assert set(faces(page, "#hand")) == set(theirs["unmelded"]).union(*theirs["melds"])
    for step in sorted(hints)[-2:]:
        visit(page, f"{server.url}/review?match={you.view['id']}&hand=1#{step}")
        page.get_by_role("link", name="Analyse", exact=True).click()
        assert_shows(page, hints[step])
    expect(page.locator("#context")).to_contain_text("Hollywood (gin bonus: 10) against Beginner")
    page.get_by_text("Pickups, score and rules").click()
    enter(page, "Target", "many")
    expect(page.locator("#terms")).to_contain_text("Target must be a whole number")
    enter(page, "Target", "250")
    expect(page.locator("#context")).to_contain_text("Hollywood (target: 250, gin bonus: 10)")
    expect(page.locator("#ordered")).to_be_visible()
    enter(page, "The pile", "Qh")
    expect(page.locator("#ordered")).to_be_hidden()


def open_analysis(page, review, step):
    page.goto("about:blank")
    visit(page, f"{review}#{step}")
    page.get_by_role("link", name="Analyse", exact=True).click()


def assert_analyses_as_reviewed(page, you, review):
    """The two costliest decisions of the second hand. Returns the last one's advice."""
    path = f"{you.path}/hands/2"
    for made in sorted(you.get(f"{path}/review")["decisions"], key=lambda d: d["loss"])[-2:]:
        advice = you.get(f"{path}/steps/{made['step']}")
        open_analysis(page, review, made["step"])
        assert_shows(page, advice)
        if made["loss"]:
            assert_compares(page, made["best"], {**made, "move": made["played"]})
        expect(page.locator("#opponent")).to_contain_text("habits from 1 earlier hand")
    assert made["loss"] > 0
    return advice


@pytest.mark.usefixtures("failed_requests")  # the new hand may clash with the old pile
def test_a_later_hand_opens_with_the_habits_and_the_level_that_its_review_knew(new_page, server):
    you, page, stranger = Visitor(server), new_page(), new_page()
    you.start("oklahoma", "intermediate", house={"target": 500})
    you.finish_hand()
    you.play("deal")
    you.finish_hand()
    become(page, you)
    assert_analyses_as_reviewed(page, you, f"{server.url}/review?match={you.view['id']}&hand=2")
    expect(page.locator("#level")).to_have_value("intermediate")

    shared = you.post(f"{you.path}/hands/2/share")
    made = you.get(f"{you.path}/hands/2/review")["decisions"][-1]
    open_analysis(
        stranger, f"{server.url}/shared?token={shared['token']}&show=review", made["step"]
    )
    assert_shows(stranger, you.get(f"{you.path}/hands/2/steps/{made['step']}"))

    enter(page, "Your cards", " ".join(reversed(page.input_value("#cards").upper().split())))
    page.locator("#level").select_option("beginner")
    expect(page.locator("#opponent")).to_contain_text("Beginner. It uses their habits")
    enter(page, "Your cards", QUEENS["hand"])
    enter(page, "The pile", QUEENS["pile"])
    terms = {"rules": "oklahoma", "house": {"target": 500}, "level": "beginner"}
    scores = you.get(f"{you.path}/sheet")["hands"][0]["scores"]
    assert_shows(page, analysed(server, QUEENS | terms | {"scores": scores}))
    assert dict(parse_qsl(page.url.partition("#")[2])).keys().isdisjoint(LEFT_BEHIND)
    expect(page.locator("#opponent")).not_to_contain_text("habits")


def test_a_friends_review_opens_with_its_verdict_from_either_seat(new_page, server):
    friends = Friends(server, house={"target": 500})
    friends.finish_hand()
    while friends.host.view["result"]:
        friends.play("deal")
    friends.finish_hand()
    for you in friends.both:
        page = new_page()
        become(page, you)
        assert_analyses_as_reviewed(page, you, f"{server.url}/review?match={you.view['id']}&hand=2")


def test_the_knock_card_sets_the_terms_shown_and_does_not_outlast_its_hand(page, server):
    page.goto(f"{server.url}/analysis#rules=oklahoma")
    page.get_by_role("button", name="Analyse").click()
    expect(page.get_by_role("alert")).to_contain_text("Type or tap your cards")
    enter(page, "Your cards", "Ah 2h 3h 7c 7d 7s 8d Td Jd 5c")
    enter(page, "The pile", "As 8h")
    expect(page.locator("#context")).to_contain_text("A♠ as the first upcard, it is gin only")
    expect(page.locator("#context")).to_contain_text("×2")

    page.get_by_text("Pickups, score and rules").click()
    page.get_by_label("knock card").select_option("6c")
    enter(page, "Pickups that", "Qs")
    expect(page.locator("#context")).to_contain_text("Q♠. With 6♣ as the first upcard, the knock")
    expect(page.locator("#stock-pile .count")).to_have_text("29")
    expect(page.locator("#forgotten")).to_be_hidden()

    page.get_by_text("Pickups, score and rules").click()
    enter(page, "Your cards", QUEENS["hand"])
    enter(page, "The pile", QUEENS["pile"])
    expect(page.locator("#context")).to_contain_text("10♦ as the first upcard")
    expect(page.locator("#dropped")).to_contain_text("upcard")
    assert_shows(page, analysed(server, QUEENS | {"rules": "oklahoma"}))


def test_the_strategy_page_agrees_with_the_coach_and_each_link_opens_on_its_comparison(
    new_page, server
):
    page = new_page((390, 844))
    page.goto(f"{server.url}/strategy")
    expect(page.locator("section:not(:has([data-better]))")).to_have_count(0)
    disagreements = []
    for number, example in enumerate(page.eval_on_selector_all("[data-better]", EXAMPLES)):
        setup = dict(parse_qsl(example["address"]))
        scores = {"you": int(setup.pop("you", 0)), "computer": int(setup.pop("them", 0))}
        advice = analysed(server, {"hand": setup.pop("cards"), "scores": scores, **setup})
        best = advice["options"][0]
        worse = next(option for option in advice["options"] if option["move"] == example["worse"])
        if best["move"] != example["better"] or worse["loss"] < 1:  # or too close to teach
            disagreements.append((example, best["move"], worse["loss"]))
            continue
        page.locator("[data-better]").nth(number).click()
        assert_compares(page, best["move"], worse)
        expect(page.locator("#opponent")).to_contain_text("Expert")
        page.go_back()
    assert disagreements == []

    cells = page.locator("#knock-or-wait td").all_inner_texts()
    for text, cell in zip(cells, fitted().knock_or_wait, strict=True):
        advice, _, by = text.lower().partition(" by ")
        assert advice == (cell["advice"] or "rare")
        assert int(by or 0) == (round(abs(cell["edge"])) if advice in ("knock", "wait") else 0)


def test_the_strategy_pages_rule_for_an_early_knock_is_the_tables():
    """Knock with at most one out for gin; two or three make it close; with four or more, wait."""
    early = [c for c in fitted().knock_or_wait if c["stage"] == "early" and c["advice"]]
    few, some, many = ([c["edge"] for c in early if c["gin_outs"][0] == n] for n in (0, 2, 4))
    assert min(few) > 0 > max(many)
    assert max(map(abs, some)) < 3


def test_a_link_gives_the_limit_under_an_ace_or_leaves_it_at_gin_only(page, server):
    position = "cards=Ah+2h+3h+7c+7d+7s+9d+Td+Jd+Ac+Kc&pile=Ad+5s+Qh&upcard=Ad&rules=oklahoma"
    visit(page, f"{server.url}/analysis#{position}&ace_limit=1")
    expect(page.locator("#answer")).to_contain_text("the knock limit is 1.")
    expect(page.locator("[data-move='knock Kc']")).to_have_count(1)
    page.locator("#more > summary").press("Enter")
    page.get_by_label("Limit under an ace").select_option("0")
    expect(page.locator("#answer")).to_contain_text("it is gin only.")
    assert "ace_limit" not in page.url
