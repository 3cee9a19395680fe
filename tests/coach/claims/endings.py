"""What a player takes each sentence about knocks, the wall and the score to claim."""

from ginrummy.coach.verdicts import Judge
from ginrummy.rules.moves import Kind, Move
from tests.coach.claims.reader import Reader, about_one_in, claims, rounds_to
from tests.coach.counts import left


class Endings(Reader):
    @claims("Knocking with <card> is gin: a bonus of <n>, with no layoffs and no undercut")
    def gin(self, card, bonus):
        return left(self.ten(card)) == 0 and bonus == self.doubled("gin_bonus")

    @claims("Knocking with <card> is gin, and wins the match")
    def gin_wins(self, card):
        return left(self.ten(card)) == 0 and self.ends_match(self.doubled("gin_bonus"))

    @claims("All eleven cards meld: big gin has a bonus of <n>, gin of <n>")
    def big_gin(self, bonus, less):
        bonuses = self.doubled("big_gin_bonus"), self.doubled("gin_bonus")
        return left(self.hand) == 0 and (bonus, less) == bonuses

    @claims("Knocking on <n> is undercut <share>, and otherwise wins about <n> points?")
    def undercut(self, count, often, gain):
        chance = self.judge.undercut(self.knock)
        return count == left(self.ten(self.knock)) > 0 and abs(often - chance) <= 0.1 and gain > 0

    @claims(
        "Knocking on <n> is undercut <share>, losing <n> or more; "
        "otherwise it wins about <n> points?"
    )
    def undercut_costs(self, count, often, bonus, gain):
        return self.undercut(count, often, gain) and bonus == self.doubled("undercut_bonus")

    @claims(
        "Knocking on <n> is undercut <share>, and an undercut loses the match; "
        "otherwise it wins about <n> points?"
    )
    def undercut_loses(self, count, often, gain):
        fatal = self.ends_match(self.doubled("undercut_bonus"), theirs=True)
        return fatal and self.undercut(count, often, gain)

    def worths(self, level):
        judge = Judge(self.view, level)
        moves = [Move(kind, self.card_of(kind)) for kind in (Kind.KNOCK, Kind.DISCARD)]
        return [judge.option(move).points for move in moves]

    @claims(
        "(?:All told|Against <word>), knocking now is worth <n> on average and playing on <n>",
        "(?:All told|Against <word>), knocking now and playing on are each worth about <n>",
    )
    def worth(self, level, now, later=None):
        """Only where a hand is unlikely to end the match are these like points scored."""
        said = [now, now if later is None else later]
        far = min(self.game[1:]) > self.doubled("gin_bonus")
        named = (level or "expert").lower() == self.level
        return far and named and said == list(map(round, self.worths(self.level)))

    @claims(
        "<word> is slow to finish and ignores what you collect, "
        "so waiting pays more than against Expert",
        "<word> ignores what you collect and knocks into undercuts, "
        "so waiting pays more than against Expert",
    )
    def leeway(self, level):
        (now, later), (usual, usually_later) = self.worths(self.level), self.worths("expert")
        return level.lower() == self.level and later - now > usually_later - usual + 1

    @claims("Throwing <card> leaves <outs>, <share>, and gin (?:pays <n> extra|wins the match)")
    def gin_hope(self, card, outs, odds, bonus):
        cards, pays = self.outs(self.ten(card), gin=True), self.doubled("gin_bonus")
        prize = bonus == (None if self.ends_match(pays) else pays)
        return prize and self.gin_outs(card, outs) and about_one_in(odds, cards, self.unseen)

    @claims(
        "Throwing <card> leaves <outs>, (?:and|but) lets your opponent shed points or knock first"
    )
    def waiting(self, card, outs):
        return card == self.card_of(Kind.DISCARD) and self.gin_outs(card, outs)

    @claims("throwing <card> takes you up to <n>, over the knock limit")
    def over_limit(self, card, count):
        return count == left(self.ten(card)) > self.view.knock_limit

    @claims("Waiting keeps the knock in hand for your next turn, if the hand lasts")
    def keeps_knock(self):
        ten = self.ten(self.card_of(Kind.DISCARD))
        return self.has_next_turn and left(ten) <= self.view.knock_limit

    def next_draw(self, said, outcome):
        judge = self.judge
        stock = {card: 1 - judge.beliefs[card].held for card in self.unseen}
        chance = sum(n * getattr(judge.beliefs[card], outcome) for card, n in stock.items()) / sum(
            stock.values()
        )
        return rounds_to(said, max(chance, 0.01))

    @claims("There is time: your opponent's next draw allows a knock only <share> of the time")
    def has_time(self, chance):
        return self.has_next_turn and chance <= 0.2 and self.next_draw(chance, "allows_knock")

    @claims(
        "There is time: your opponent's next draw allows a knock only <share> of the time, "
        "and you can still knock later"
    )
    def has_time_to_knock(self, chance):
        return self.has_time(chance) and self.keeps_knock()

    @claims("Your opponent looks close: their next draw is gin <share> of the time")
    def threat(self, chance):
        return chance > 0.05 and self.next_draw(chance, "gives_gin")

    @claims("Your opponent is not far off: their next draw allows a knock <share> of the time")
    def hurry(self, chance):
        return chance > 0.25 and self.next_draw(chance, "allows_knock")

    @claims("This hand is gin only, so melds count for far more than low deadwood")
    def gin_only(self):
        return self.view.knock_limit == 0

    @claims("Throw <card> and <n> of the <n> unseen cards lets? you knock lower next turn")
    def improving(self, card, draws, unseen):
        lower = self.within(self.ten(card), left(self.ten(self.knock)) - 1)
        return self.has_next_turn and (draws, unseen) == (len(lower), len(self.unseen))

    @claims(
        "Sitting on <n>, you undercut any knock (?:with <n> or more|short of gin), "
        "for a bonus of <n>"
    )
    def ambush(self, count, least, bonus):
        held = left(self.ten(self.card_of(Kind.DISCARD)))
        low = held == count == (least or 1) < self.view.knock_limit
        return low and bonus == self.doubled("undercut_bonus")

    @claims("This is the last turn: without a knock, nobody scores")
    def last_turn(self):
        return self.view.stock == 2

    @claims("This is the last turn and you cannot knock: any discard ends the hand unscored")
    def last_turn_lost(self):
        return self.last_turn() and not any("knock" in move for move in self.legal)

    @claims("If your opponent draws from the stock, it is the last turn: you get no other")
    def last_draw(self):
        return self.view.stock == 3 and len(self.hand) == 11

    @claims("The wall is <n> draws? away, and then nobody scores")
    def near_wall(self, draws):
        return 0 < draws == self.view.stock - 2


class Verdicts(Reader):
    @claims(
        "You need <n> to win (?:the match|game <n>) and your opponent <n>",
        "You need <n> more points? to win (?:the match|game <n>), and your opponent <n>",
    )
    def needs(self, yours, game, theirs):
        decisive = self.ends_match(yours) and self.ends_match(theirs, theirs=True)
        return (game or self.game[0], yours, theirs) == self.game and (game or decisive)

    @claims("A knock wins it if they are left with <n> deadwood or more")
    def catch(self, theirs):
        return theirs - left(self.ten(self.knock)) == self.undoubled(self.game[1])

    @claims(
        "So a <word> win will do",
        "So a <word> must be kept small",
        "So it pays to <word> the hand before they can",
        "So almost <word> loss ends it, and you must play to win the hand",
        "So a <word> win is worth (?:a risk|more than a big one)",
    )
    def moral(self, word):
        yours, theirs = map(self.undoubled, self.game[1:])
        return {
            "small": yours <= 10,
            "loss": 10 < theirs <= yours,
            "end": theirs <= 10,
            "any": theirs <= 10,
            "big": theirs < yours,
            "safe": yours < theirs,
        }[word]

    def names(self, move, verb, card):
        verbs = {"discard": "throwing", "stock": "drawing", "take": "taking"}
        return (verb, card) == (verbs.get(move.kind, f"{move.kind}ing"), move.card)

    MOVE = "<word>(?: the card| from the stock| with| )?(?: ?<card>)?"

    @claims(
        f"With good play you win the match about <share> of the time "
        f"by {MOVE}, and <share> by {MOVE}"
    )
    def chances(self, chance, verb, card, less, other_verb, other):
        judge = self.judge
        named = self.names(self.better, verb, card) and self.names(self.worse, other_verb, other)
        quoted = [judge.match_chance(move) for move in (self.better, self.worse)]
        close = abs(chance - quoted[0]) + abs(less - quoted[1]) <= 0.02
        return named and close and self.needs(self.game[1], None, self.game[2])

    @claims(f"This is about as good as {MOVE}")
    def as_good(self, verb, card):
        return self.names(self.better, verb, card)

    @claims(f"The engine prefers {MOVE} to {MOVE}, and cannot say why")
    def unexplained(self, verb, card, other_verb, other):
        return self.names(self.better, verb, card) and self.names(self.worse, other_verb, other)
