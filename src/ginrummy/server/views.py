"""What the visitor is shown of a match. Only `result` reads the hidden cards, once it is over."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import cast

from ginrummy.rules.cards import Card, codes, mask_of
from ginrummy.rules.export import SEATS
from ginrummy.rules.hand import Hand, Phase
from ginrummy.rules.melds import Arrangement, best_arrangement, deadwood_after_discards, meldable
from ginrummy.rules.moves import PASS, STOCK, TAKE, Action, IllegalMove, Kind, Move
from ginrummy.rules.showdown import knock_options
from ginrummy.rules.shuffle import commitment
from ginrummy.rules.view import View
from ginrummy.server.game import COMPUTER, YOU, Game
from ginrummy.server.shapes import Event, HandResult, Laid, MatchView, Proof, Scores, Who

WHO = cast(tuple[Who, Who], SEATS)


def who(seat: int | None) -> Who | None:
    return None if seat is None else WHO[seat]


def scores(yours: int, computers: int) -> Scores:
    return {"you": yours, "computer": computers}


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def laid(arrangement: Arrangement) -> Laid:
    return {
        "melds": [codes(meld) for meld in arrangement.melds],
        "unmelded": codes(arrangement.unmelded),
        "deadwood": arrangement.deadwood,
    }


@lru_cache(maxsize=1024)
def event(action: Action) -> Event:
    """Shared between answers: do not change it."""
    card = None if action.card is None else str(action.card)
    return cast(Event, {"who": WHO[action.seat], "action": action.kind.value, "card": card})


def view(game: Game) -> MatchView:
    match, practice, hidden = game.match, game.practice, game.secrets
    seen = match.view(YOU)
    arrangement = best_arrangement(seen.hand)
    discarding = seen.phase is Phase.DISCARD
    left = deadwood_after_discards(seen.hand, seen.taken) if discarding else {}
    return {
        "id": game.id,
        "seq": game.seq,
        "rules": seen.rules.name,
        "level": game.level,
        "started": game.seq > 0,
        "hinted": game.hinted,
        "practice": (
            {"match": practice.match, "hand": practice.hand, "swapped": practice.swapped}
            if practice
            else None
        ),
        "target": seen.rules.target,
        "scores": scores(seen.score, seen.opponent_score),
        "winner": who(match.winner),
        "hand_number": match.number,
        "dealer": WHO[seen.dealer],
        "commitment": commitment(hidden.seed) if hidden.seed else None,
        "next_commitment": commitment(hidden.next_seed) if hidden.next_seed else None,
        "upcard": str(seen.upcard),
        "knock_limit": seen.knock_limit,
        "multiplier": seen.multiplier,
        "wall": seen.rules.wall,
        "phase": seen.phase,
        "stock": seen.stock,
        "pile": codes(seen.pile),
        "pile_top": str(seen.pile[-1]) if seen.pile else None,
        "pickups": codes(seen.pickups),
        "events": list(map(event, seen.history)),
        "hand": codes(seen.hand),
        "drawn": str(seen.hand[-1]) if discarding else None,
        "deadwood": min(left.values()) if discarding else arrangement.deadwood,
        "arrangement": laid(arrangement),
        "dead_outs": _dead_outs(seen, arrangement),
        "legal": list(map(_spelled, seen.legal or game.legal_moves)),
        "after_discard": dict(zip(codes(left), left.values(), strict=True)),
        "knocks": {str(c): _knocks(seen, c) for c in left if left[c] <= seen.knock_limit},
        "refusals": _refusals(match.hand, seen, left),
        "result": result(game),
    }


_spelled = lru_cache(maxsize=128)(Move.__str__)


def _knocks(seen: View, card: Card) -> list[Laid]:
    kept = [held for held in seen.hand if held != card]
    return list(map(laid, knock_options(kept, seen.knock_limit, (*seen.pile, card))))


def _dead_outs(seen: View, arrangement: Arrangement) -> list[str]:
    loose = mask_of(arrangement.unmelded)
    return codes([card for card in seen.pile[:-1] + seen.pickups if meldable(loose | 1 << card)])


def _refusals(hand: Hand, seen: View, left: dict[Card, int]) -> dict[str, str]:
    """The rules' own reasons, found by trying the moves that are not legal."""
    best = min(left, key=left.__getitem__, default=seen.hand[0])
    tries = {
        "take": TAKE,
        "pass": PASS,
        "stock": STOCK,
        "discard": Move(Kind.DISCARD, best),
        "knock": Move(Kind.KNOCK, best),
    }
    if seen.taken:
        tries[f"discard {seen.taken}"] = Move(Kind.DISCARD, seen.taken)
    reasons = {}
    for name, move in tries.items():
        if move not in seen.legal:
            try:
                hand.play(move)
            except IllegalMove as refusal:
                reasons[name] = str(refusal)
    return reasons


def result(game: Game) -> HandResult | None:
    hand = game.match.hand
    if hand.result is None:
        return None
    knocker, showdown = hand.result.knocker, hand.result.showdown
    if showdown is None:
        yours, computers = map(best_arrangement, hand.hands)
    elif knocker == YOU:
        yours, computers = showdown.knocker, showdown.defender
    else:
        yours, computers = showdown.defender, showdown.knocker
    melds, layoffs = (showdown.knocker.melds, showdown.layoffs) if showdown else ((), ())
    return {
        "outcome": hand.result.outcome,
        "knocker": who(knocker),
        "winner": who(hand.result.winner),
        "points": hand.result.points,
        "bonus": showdown.bonus if showdown else 0,
        "multiplier": hand.multiplier,
        "melds": [codes(meld) for meld in melds],
        "layoffs": [{"card": str(layoff.card), "meld": layoff.meld} for layoff in layoffs],
        "hands": {"you": codes(hand.hands[YOU]), "computer": codes(hand.hands[COMPUTER])},
        "arrangements": {"you": laid(yours), "computer": laid(computers)},
        "proof": _proof(game),
    }


def _proof(game: Game) -> Proof | None:
    seed, nonce, _ = game.secrets
    if seed is None:
        return None
    deck = codes(game.match.hand.deck)
    return {"commitment": commitment(seed), "seed": seed, "nonce": nonce, "deck": deck}
