"""What a seat is shown of a match. Only `result` reads the hidden cards, once the hand is over."""

import time
from typing import cast

from ginrummy.language import _
from ginrummy.rules.cards import Card, Cards, codes, mask_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import (
    Arrangement,
    best_arrangement,
    deadwood_after_discards,
    least_deadwood,
    meldable,
)
from ginrummy.rules.moves import BIG_GIN, PASS, STOCK, TAKE, Action, IllegalMove, Kind, Move
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.showdown import knock_options
from ginrummy.rules.shuffle import commitment, split_nonces
from ginrummy.rules.view import View
from ginrummy.table.basics import meld_with, partners, spare_card
from ginrummy.table.records import HOST, Invite, MatchKind, Pov, Practice
from ginrummy.table.seats import Asking, games, name, sides, standing, who
from ginrummy.table.shapes import (
    Basics,
    BetweenFriends,
    CalledOff,
    Event,
    HandResult,
    InviteView,
    Laid,
    MatchView,
    PracticeOf,
    Proof,
    timestamp,
)


def laid(arrangement: Arrangement) -> Laid:
    return {
        "melds": [codes(meld) for meld in arrangement.melds],
        "unmelded": codes(arrangement.unmelded),
        "deadwood": arrangement.deadwood,
    }


def event(action: Action, asking: Asking) -> Event:
    card = None if action.card is None else str(action.card)
    return cast(
        Event, {"who": name(action.seat, asking), "action": action.kind.value, "card": card}
    )


def any_view(match: Pov | Invite) -> MatchView | InviteView:
    return view(match) if isinstance(match, Pov) else invite_view(match)


def invite_view(invite: Invite) -> InviteView:
    sheet = Scoresheet.blank(invite.rules)
    return {
        "id": invite.match,
        "seq": 0,
        "kind": MatchKind.FRIEND,
        "level": None,
        "invite": invite.token,
        "expires_at": timestamp(invite.expires_at),
        "phase": "invited",
        "target": invite.rules.target,
        **standing(sheet, invite, (invite.name, None)),
        "games": games(sheet, invite),
        "commitment": commitment(invite.seed),
        "hand": [],
        "pile": [],
        "events": [],
        "legal": [],
        "result": None,
    }


def view(pov: Pov) -> MatchView:
    table, hidden = pov.table, pov.table.secrets
    seen = pov.match.view(pov.seat)
    arrangement = best_arrangement(seen.hand)
    discarding = seen.phase is Phase.DISCARD and bool(seen.legal)
    left = deadwood_after_discards(seen.hand, seen.taken) if discarding else {}
    restored = table.restored
    return {
        "id": table.id,
        "seq": table.seq,
        "kind": table.kind,
        "level": pov.level,
        "started": table.seq > 0,
        "offline": table.offline,
        "hinted": table.hinted,
        "takebacks": table.takebacks,
        "can_take_back": pov.takeback_refusal is None,
        "practice": _practice(table.practice) if table.practice else None,
        "target": seen.rules.target,
        **standing(seen.sheet, pov, pov.names),
        "games": games(seen.sheet, pov),
        "game": min(pov.match.sheet_before.open_games, default=0),
        "hand_number": pov.match.number,
        "dealer": name(seen.dealer, pov),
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
        "habits": seen.opponent_habits._asdict(),
        "events": [event(action, pov) for action in seen.history],
        "hand": codes(seen.hand),
        "drawn": str(seen.hand[-1]) if discarding else None,
        "deadwood": min(left.values()) if discarding else arrangement.deadwood,
        "arrangement": laid(arrangement),
        "dead_outs": _dead_outs(seen, arrangement),
        "basics": _basics(seen, arrangement, left),
        "legal": list(map(str, seen.legal or pov.legal_moves)),
        "after_discard": dict(zip(codes(left), left.values(), strict=True)),
        "knocks": {str(c): _knocks(seen, c) for c in left if left[c] <= seen.knock_limit},
        "refusals": _refusals(pov, seen, left),
        "result": result(pov),
        "restored": {"at": timestamp(restored.at), "hand": restored.hand} if restored else None,
        **_between_friends(pov),
    }


def _practice(copied: Practice) -> PracticeOf:
    described: PracticeOf = {"match": copied.match, "hand": copied.hand, "swapped": copied.swapped}
    return {**described, "shared": copied.shared} if copied.shared else described


def _between_friends(pov: Pov) -> BetweenFriends:
    if not pov.friends:
        return {}
    friend, winner, off = pov.friends[1 - pov.seat], pov.match.winner, pov.table.called_off
    return {
        "invite": None,
        "host": name(HOST, pov),
        "present": time.time() < friend.present_until,
        "left": friend.left,
        "ready": sides([nonce is not None for nonce in pov.table.nonces], pov),
        "tally": sides([each.wins + (winner == n) for n, each in enumerate(pov.friends)], pov),
        "rematch": pov.table.rematch,
        "called_off": off and cast(CalledOff, {"by": name(off.seat, pov), "move": off.move}),
    }


def _knocks(seen: View, card: Card) -> list[Laid]:
    kept = [held for held in seen.hand if held != card]
    return list(map(laid, knock_options(kept, seen.knock_limit, (*seen.pile, card))))


def _out_of_reach(seen: View) -> Cards:
    """The top of the pile too, unless it can be taken now or may yet be offered."""
    offered = TAKE in seen.legal or (seen.phase is Phase.OFFER and seen.seat == seen.dealer)
    return (seen.pile[:-1] if offered else seen.pile) + seen.pickups


def _basics(seen: View, arrangement: Arrangement, left: dict[Card, int]) -> Basics:
    meld = meld_with(seen.hand, seen.pile[-1]) if TAKE in seen.legal else None
    pairs = partners(arrangement.unmelded, seen.hand + _out_of_reach(seen))
    return {
        "pile_meld": codes(meld) if meld else None,
        "spare": str(spare_card(arrangement, left, pairs)) if left else None,
        "partners": [codes(pair.cards) for pair in pairs],
    }


def _dead_outs(seen: View, arrangement: Arrangement) -> list[str]:
    """Cards out of reach that the hand could meld at no cost, in a new meld or a longer one."""
    held, gone = mask_of(seen.hand), _out_of_reach(seen)
    fitting = [card for card in gone if meldable(held | 1 << card) >> card & 1]
    return codes([c for c in fitting if least_deadwood(held | 1 << c) <= arrangement.deadwood])


def _refusals(pov: Pov, seen: View, left: dict[Card, int]) -> dict[str, str]:
    """The rules' own reasons, found by trying the moves that are not legal."""
    best = min(left, key=left.__getitem__, default=seen.hand[0])
    tries = {
        "take": TAKE,
        "pass": PASS,
        "stock": STOCK,
        "discard": Move(Kind.DISCARD, best),
        "knock": Move(Kind.KNOCK, best),
    }
    if seen.rules.big_gin_bonus is not None:
        tries["biggin"] = BIG_GIN
    if pov.waiting:  # a try would be made with the other seat's cards
        return dict.fromkeys(tries, _("It is not your turn."))
    if pov.match.resigned is not None:
        return dict.fromkeys(tries, _("This match is over."))
    if seen.taken:
        tries[f"discard {seen.taken}"] = Move(Kind.DISCARD, seen.taken)
    reasons = {}
    for text, move in tries.items():
        if move not in seen.legal:
            try:
                pov.match.hand.play(move)
            except IllegalMove as refusal:
                reasons[text] = str(refusal)
    return reasons


def result(pov: Pov) -> HandResult | None:
    hand = pov.match.hand
    if hand.result is None:
        return None
    knocker, showdown = hand.result.knocker, hand.result.showdown
    if showdown is None:
        shown = list(map(best_arrangement, hand.hands))
    else:
        shown = [showdown.knocker if each == knocker else showdown.defender for each in (0, 1)]
    melds, layoffs = (showdown.knocker.melds, showdown.layoffs) if showdown else ((), ())
    return {
        "outcome": hand.result.outcome,
        "knocker": who(knocker, pov),
        "winner": who(hand.result.winner, pov),
        "points": hand.result.points,
        "bonus": showdown.bonus if showdown else 0,
        "multiplier": hand.multiplier,
        "melds": [codes(meld) for meld in melds],
        "layoffs": [{"card": str(layoff.card), "meld": layoff.meld} for layoff in layoffs],
        "hands": sides([codes(cards) for cards in hand.hands], pov),
        "arrangements": sides([laid(arrangement) for arrangement in shown], pov),
        "proof": _proof(pov),
    }


def _proof(pov: Pov) -> Proof | None:
    seed, nonce = pov.table.secrets.seed, pov.table.secrets.nonce
    if seed is None:
        return None
    deck = codes(pov.match.hand.deck)
    proof: Proof = {"commitment": commitment(seed), "seed": seed, "nonce": nonce, "deck": deck}
    if pov.friends:
        proof["nonces"] = sides(split_nonces(nonce), pov)
    return proof
