"""The lessons that teach the rules. A word is explained before it is used."""

from ginrummy.language import N_
from ginrummy.rules.hand import Phase
from ginrummy.rules.variants import OKLAHOMA
from ginrummy.table.lessons.steps import THEM, Ask, Deal, LayOff, Lesson, Say, They

MELDS = Lesson(
    "melds",
    N_("Making melds"),
    (
        Deal("4h 5h 6h 9c 9s Ad 2c 3d 7s Kd", "As 3s 5c 6d 8c 8h Tc Jh Qs Kc", pile="9d"),
        Say(
            N_(
                "Your goal is to sort your ten cards into groups, called melds, before your "
                "opponent does."
            )
        ),
        Say(
            N_(
                "One kind of meld is a run: three or more cards in a row, all of one suit, "
                "like {cards}."
            ),
            "4h 5h 6h",
        ),
        Ask(
            N_(
                "The other kind is a set, three or four cards of one rank: press the face-up "
                "{top} to make one."
            ),
            "take",
            "9c 9d 9s",
        ),
        Ask(
            N_(
                "You may keep only ten cards, so discard {card}: press it, and then press the pile."
            ),
            "discard Kd",
            "Kd",
            {
                "discard": N_(
                    "{tried} could go too, but high cards are best thrown first, so discard {card}."
                )
            },
        ),
        Say(
            N_(
                "A card can be in only one meld, and an ace is always low: it runs with a two, "
                "not a king."
            )
        ),
        Say(
            N_(
                "That is a whole turn: you drew one card and discarded one, and now you hold "
                "two melds."
            )
        ),
    ),
    counts=False,
)

DEADWOOD = Lesson(
    "deadwood",
    N_("Shedding deadwood"),
    (
        Deal(
            "Kc Kd Kh 5s 6s 7s Ad 3h 8c Qd", "As 2d 4c 4h 6d 9h 9s Tc Jh Qs", pile="Jc", stock="2c"
        ),
        Say(
            N_(
                "Cards outside your melds are called deadwood, and you win by having less "
                "than your opponent."
            ),
            "Ad 3h 8c Qd",
        ),
        Say(
            N_(
                "An ace counts 1, a jack, queen or king 10, and the rest their number, so you"
                " have {deadwood}."
            ),
            "Ad 3h 8c Qd",
        ),
        Ask(
            N_("{top} is no use to you, so draw from the stock: the stack of face-down cards."),
            "stock",
        ),
        Ask(
            N_(
                "Your deadwood can fall to {deadwood}, as the arrow shows: which discard does that?"
            ),
            "discard Qd",
        ),
        Say(
            N_(
                "Your deadwood has fallen to {deadwood}, and cards in melds count "
                "nothing, even kings."
            )
        ),
    ),
)

DRAWING = Lesson(
    "drawing",
    N_("The pile or the stock"),
    (
        Deal(
            "5d 6d 7d Qc Qs Ac 2h 4s 9h Kh",
            "Ah 3c 3d 6s 7h 8c Ts Jc Jh Kc",
            pile="Jd",
            stock="3s 8d",
            phase=Phase.OFFER,
        ),
        Ask(
            N_(
                "A hand opens with one card face up, the upcard: take it if it makes a meld, "
                "or else press Pass."
            ),
            "pass",
        ),
        They("take, discard 8c"),
        Ask(
            N_(
                "On each later turn, take the face-up card if it makes a meld, or else draw "
                "from the stock."
            ),
            "stock",
        ),
        Ask(
            N_("Now discard a high card, choosing one that is not close to making a meld."),
            "discard Kh",
        ),
        They("stock, discard 8d"),
        Ask(
            N_("Your opponent has discarded {top}, so choose again: the pile or the stock?"), "take"
        ),
        Ask(
            N_("You may not throw back a card taken from the pile, so discard another high card."),
            "discard 9h, discard Qc, discard Qs",
        ),
        Say(N_("A sure meld beats a hidden card, so look at the pile before every draw.")),
    ),
)

KNOCKING = Lesson(
    "knocking",
    N_("Knocking"),
    (
        Deal("3c 4c 5c 6c Jd Js As 2d 3h Kd", "7h 8h 9h Tc Td Ts 4d 5s 9d Qs", pile="Kc 7s Qc Jh"),
        Say(
            N_(
                "Once your deadwood is {limit} or less, you may end the hand, which is called"
                " knocking."
            )
        ),
        Ask(N_("You have {deadwood} now, so choose the draw that brings it down."), "take"),
        Ask(
            N_(
                "Discarding {card} leaves you only {deadwood}, so press Knock to discard it "
                "and end the hand."
            ),
            "knock Kd",
            "Kd",
        ),
        Say(
            N_(
                "Both players show their cards: your deadwood is {deadwood}, and your "
                "opponent’s is {theirs}."
            ),
            "As 2d 3h 4d 5s 9d Qs",
        ),
        Say(N_("You have less, so you score the difference: {theirs} − {deadwood} = {points}.")),
        # Translators: target is 100.
        Say(
            N_(
                "Then new hands are dealt, and the first player to reach {target} points wins"
                " the match."
            )
        ),
    ),
)

LAYING_OFF = Lesson(
    "laying-off",
    N_("Laying off"),
    (
        Deal(
            "As 2s 3s Td Th Ts 7d 8c 9c Qc",
            "5c 6c 7c Qd Qh Qs 2h 3h 4d Ks",
            pile="Jc 9h Kh 6s",
            stock="4h",
            turn=THEM,
        ),
        They("stock, knock Ks"),
        Say(
            N_(
                "This time your opponent has knocked, with {theirs} deadwood against your "
                "{deadwood}."
            ),
            "4d 7d 8c 9c Qc",
        ),
        LayOff(
            N_(
                "You may now lay off, which is adding your deadwood to their melds: press a "
                "card that fits one."
            )
        ),
        LayOff(N_("That card no longer counts against you, so find another that fits.")),
        LayOff(N_("One more card fits: which is it?")),
        Say(
            N_(
                "Laying off left you {deadwood}, so your opponent scores only {deadwood} − "
                "{theirs} = {points}."
            ),
            "4d 7d",
        ),
        Say(
            N_("Only the player who did not knock may lay off, and in a match it is done for you.")
        ),
    ),
)

UNDERCUT = Lesson(
    "undercut",
    N_("Being undercut"),
    (
        Deal(
            "3c 4c 5c 8d 8h 8s Ad 2h 2s 4d Kh",
            "Th Jh Qh Kc Kd Ks As 3d 6c 7c",
            pile="Qc Js 9d Td 7h 6s Qs Jd Tc 9s 5h 7d Jc 9h",
        ),
        Ask(
            N_(
                "You can knock with {deadwood}, but a knock has a risk: press Knock to see "
                "what it is."
            ),
            "knock Kh",
            why_not={
                "discard": N_(
                    "Playing on is often wise, but this time press Knock to see what happens."
                )
            },
        ),
        Say(
            N_(
                "Your opponent has {theirs} deadwood against your {deadwood}, but may still "
                "lay off {cards}."
            ),
            "6c 7c",
        ),
        They("layoff, layoff"),
        Say(
            N_(
                "That leaves only {theirs}: when it is the same as yours or less, you are undercut."
            ),
            "As 3d",
        ),
        Say(
            N_(
                "Your opponent then scores a bonus of {bonus} plus the difference: {bonus} + "
                "{difference} = {points}."
            )
        ),
    ),
)

GIN = Lesson(
    "gin",
    N_("Going gin"),
    (
        Deal("2s 3s 4s 7c 7d 7h 9d Td Jd 5c", "Kc Kh Ks 8c 9c Tc Ah 4h 5s 6d", pile="Qs 2c Jh Qd"),
        Ask(
            N_("Your only deadwood is {cards}: which draw would give you ten cards in melds?"),
            "take",
            "5c",
        ),
        Ask(N_("Knocking with no deadwood at all is called going gin, so press Gin."), "knock 5c"),
        Say(
            N_("Nothing may be laid off on gin, not even {cards}, so gin can never be undercut."),
            "5s",
        ),
        Say(
            N_(
                "Gin scores a bonus of {bonus} plus all your opponent’s deadwood: {bonus} + "
                "{theirs} = {points}."
            )
        ),
    ),
)

UPCARD = Lesson(
    "oklahoma",
    N_("Oklahoma’s upcard"),
    (
        Deal(
            "7h 8h 9h Jc Jd Js Ac 2d 6c Kd",
            "Qc Qd Qs 3c 4c 5c 2h 7s 8d 9s",
            pile="4s",
            stock="Th 6h",
            phase=Phase.OFFER,
            rules=OKLAHOMA,
        ),
        Say(N_("Oklahoma is another way to play Gin, which you can choose for a later match.")),
        Say(N_("Here the upcard sets the knock limit, so with {upcard} you need {limit} or less.")),
        Say(
            N_(
                "If the upcard is an ace you must go gin, and if it is a spade, the score is "
                "doubled."
            )
        ),
        Ask(N_("The limit stays whether or not the upcard is taken: take it, or pass?"), "pass"),
        They("pass"),
        Ask(
            N_("When both players pass the upcard, the first draw must be from the stock."), "stock"
        ),
        Ask(
            N_("Knock if this hand’s limit allows it, or else discard your highest deadwood."),
            "discard Kd",
        ),
        They("stock, discard 6h"),
        Ask(N_("Your opponent has discarded {top}: the pile or the stock?"), "take"),
        Ask(
            N_("Your deadwood can now be {deadwood}, so knock if this hand allows it."), "knock 6c"
        ),
        Say(
            N_(
                "You score {theirs} − {deadwood} = {difference}, and the spade doubles that "
                "to {points}."
            )
        ),
    ),
)

HOW_TO_PLAY = (MELDS, DEADWOOD, DRAWING, KNOCKING, LAYING_OFF, UNDERCUT, GIN, UPCARD)
