"""A kind word on each wrong move. Each says what to try, since it takes the question's place."""

from ginrummy.language import _
from ginrummy.rules.cards import Card
from ginrummy.rules.hand import Phase
from ginrummy.rules.moves import PASS, STOCK, TAKE, IllegalMove, Kind, Move
from ginrummy.table.basics import meld_with, partners
from ginrummy.table.lessons.position import Position, cards_in, in_words
from ginrummy.table.lessons.steps import YOU, Ask


def wrong_moves(position: Position, step: Ask) -> dict[str, str]:
    """By move. A knock is "knock", since its button chooses the card."""
    rights = [Move.parse(move) for move in step.moves.split(", ")]
    held, left = position.hand.hands[YOU], position.after_discard
    tries = [TAKE, STOCK, PASS, *(Move(Kind.DISCARD, card) for card in held)]
    if rights[0].kind is not Kind.KNOCK:
        tries.append(Move(Kind.KNOCK, min(left, key=left.__getitem__, default=held[0])))
    return {
        "knock" if move.kind is Kind.KNOCK else str(move): _why_not(position, step, move, rights[0])
        for move in tries
        if move not in rights
    }


def _why_not(position: Position, step: Ask, move: Move, right: Move) -> str:
    hand = position.hand
    if hand.phase is Phase.DISCARD and move.card is None and right.kind is Kind.DISCARD:
        return _("You have drawn already, so press a card in your hand.")
    try:
        hand.play(move)
    except IllegalMove as refusal:
        return str(refusal)
    facts = position.facts(cards_in(step.cards))
    if move.card:
        facts |= {"tried": move.card.label, "card": right.card and right.card.label}
    if move.kind is Kind.DISCARD and move.card not in position.laid(YOU).unmelded:
        return _("{tried} is part of a meld, so keep it.", **facts)
    if worded := step.why_not.get(str(move)) or step.why_not.get(move.kind):
        return _(worded, **facts)
    if right == TAKE and (meld := meld_with(hand.hands[YOU], hand.pile[-1])):
        return _("{top} gives you the meld {meld}, so take it.", meld=in_words(meld), **facts)
    if move == TAKE and not meld_with(hand.hands[YOU], hand.pile[-1]):
        if right == PASS:
            return _("{top} makes no meld with your cards, so press Pass.", **facts)
        return _("{top} makes no meld with your cards, so try the stock.", **facts)
    if right.kind is Kind.KNOCK and not position.deadwood():
        return _("A plain discard does not end the hand, so press Gin.")
    if right.kind is Kind.KNOCK:
        return _("A plain discard does not end the hand, so press Knock.")
    if move.kind is Kind.DISCARD and move.card and right.card:
        return _worse_discard(position, move.card, right.card)
    raise ValueError(f"The lesson must say why not: {move}")


def _worse_discard(position: Position, tried: Card, right: Card) -> str:
    if tried.points < right.points:
        return _(
            "{tried} counts only {points}, so look for a higher card.",
            tried=tried.label,
            points=tried.points,
        )
    pairs = partners(position.laid(YOU).unmelded, position.hand.pile)
    pair = next(pair for pair in pairs if tried in pair.cards)
    return _(
        "{cards} need only one more card to make a meld, so keep them and try another.",
        cards=in_words(pair.cards),
    )


def wrong_layoffs(position: Position) -> dict[str, str]:
    melds, loose = position.laid(YOU)
    later = [layoff.card for layoff in position.to_lay_off]
    fitting = [layoff.card for layoff in position.fitting]

    def why_not(card: Card) -> str:
        if card not in loose:
            return _("{tried} is in a meld of your own, so try your deadwood.", tried=card.label)
        if card in later:
            return _("{tried} would leave a gap in their run, so try another.", tried=card.label)
        return _("{tried} fits none of their melds, so try another.", tried=card.label)

    held = (card for cards in (*melds, loose) for card in cards)
    return {f"layoff {card}": why_not(card) for card in held if card not in fitting}
