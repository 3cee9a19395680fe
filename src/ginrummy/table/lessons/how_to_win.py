"""The lessons on the Strategy page's ideas. A test holds their answers to the coach's."""

from ginrummy.language import N_
from ginrummy.table.lessons.steps import THEM, Ask, Deal, Lesson, Say, They

OUTS = Lesson(
    "outs",
    N_("Four ways in"),
    (
        Deal(
            "Ah 2h 3h 4h Qc Qd Qs 7c 7h 5d",
            "As 2d 3s 4s 6h 8d Th Js Kc Ks",
            pile="Kd Jh",
            stock="8c 9c",
        ),
        Say(
            N_("An out is a card that would give you a meld, and {cards} have two outs: {outs}."),
            "7c 7h",
        ),
        Ask(N_("Draw from the stock, and see whether you can do better."), "stock"),
        Say(N_("A pair with a neighbour, like {cards}, has four ways in: {outs}."), "7h 7c 8c"),
        Ask(N_("Choose a discard that keeps all four outs."), "discard 5d"),
        They("stock, discard 9c"),
        Ask(N_("Take {top} if it is one of your outs, or else draw from the stock."), "take"),
        Ask(N_("Keeping the card with more outs has paid off, so go gin."), "knock 7h"),
        Say(
            N_(
                "When you must choose what to keep, keep the cards with more outs, even if "
                "they count more."
            )
        ),
    ),
)

PICKUPS = Lesson(
    "pickups",
    N_("What a pickup tells"),
    (
        Deal(
            "2h 3h 4h Kc Kh Ks As 5c 5s Td",
            "7d 8d Ac 2c 3c 4d 4s 6s 8h Jh",
            pile="Jc Qs 7h 9d",
            stock="Qc",
            turn=THEM,
        ),
        Say(N_("You have just discarded {top}, so watch what your opponent does.")),
        They("take, discard 6s"),
        Say(
            N_(
                "Your opponent picked up {cards}, so it probably made a set of nines or a run"
                " in diamonds."
            ),
            "9d",
        ),
        Ask(N_("Now take your own turn: the pile or the stock?"), "stock"),
        Ask(
            N_(
                "{cards} count the same, so discard the one that is less likely to help your "
                "opponent."
            ),
            "discard Qc",
            "Td Qc",
            {
                "discard Td": N_(
                    "{tried} is next to the nine that your opponent took, so it may lengthen a "
                    "run: try the other."
                )
            },
        ),
        Say(
            N_(
                "Your opponent held {cards}, so the ten that you kept back would have "
                "lengthened that run."
            ),
            "7d 8d 9d",
            reveal=True,
        ),
    ),
)

TIMING = Lesson(
    "timing",
    N_("When to knock"),
    (
        Deal("3c 4c 5c 6c 8d 8h 8s 2h 3s 5d Kh", "Th Jh Qh 3d 5s 6d 7s 9c Kd Ks", pile="Qc Js"),
        Ask(
            N_(
                "The hand has just begun, and you can already knock with {deadwood}: knock, "
                "or discard and play on?"
            ),
            "knock Kh",
            why_not={
                "discard": N_(
                    "This early, your opponent still holds high cards, so even a high knock pays "
                    "well: try it."
                )
            },
        ),
        Say(
            N_(
                "An early knock catches your opponent with high cards: here {theirs} "
                "deadwood, so you score {points}."
            )
        ),
        Deal(
            "3c 4c 5c 6c 8d 8h 8s 2h 3s 5d Kh",
            "Th Jh Qh Kc Kd Ks As 3d 2c 7c",
            pile="Qc Js 9d Td 7h 6s Qs Jd Tc 9s 5h 7d Jc 9h 6h 4s Qd 5s",
        ),
        Ask(
            N_(
                "Here you hold the same cards, but most of the stock is gone: knock, or "
                "discard and play on?"
            ),
            "discard Kh, discard 5d",
            why_not={
                "knock": N_(
                    "This late, your opponent has had time to meld, so a knock with {deadwood} is"
                    " often undercut: play on."
                )
            },
        ),
        Say(
            N_(
                "Your opponent could have laid off {cards} and undercut you, so knock early "
                "and take care late."
            ),
            "2c 7c",
            reveal=True,
        ),
    ),
)

HOW_TO_WIN = (OUTS, PICKUPS, TIMING)
