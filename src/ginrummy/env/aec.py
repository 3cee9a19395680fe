"""A match as a PettingZoo environment in which the agents take turns."""

from random import Random
from typing import Any, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from ginrummy.env import encoding
from ginrummy.env.encoding import Observation
from ginrummy.players.levels import player
from ginrummy.rules.cards import DECK, codes
from ginrummy.rules.match import Match
from ginrummy.rules.melds import by_rank
from ginrummy.rules.variants import Rules

AGENTS = ("player_0", "player_1")  # by seat
RENDER_MODES = ["ansi", "human"]
MAX_WALLS = 20  # in a row: agents that never knock would play for ever


def env(rules: str | Rules = "standard", render_mode: str | None = None) -> AECEnv[str, Any, Any]:
    """An environment whose episode is a match, under a preset's name or any `house_rules`."""
    return OrderEnforcingWrapper(MatchEnv(encoding.as_rules(rules), render_mode))


class MatchEnv(AECEnv[str, Any, Any]):
    metadata = {"name": "ginrummy_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"unknown render_mode {render_mode!r}: choose 'ansi', 'human' or None")
        self.rules, self.render_mode = rules, render_mode
        self.possible_agents = list(AGENTS)
        self.observation_spaces = {agent: encoding.observation_space() for agent in AGENTS}
        self.action_spaces = {agent: spaces.Discrete(len(encoding.MOVES)) for agent in AGENTS}
        # Apart, so that asking a level changes no deal.
        self._deal_rng, self._level_rng = Random(), Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._deal_rng.seed(f"{seed}/deals")
            self._level_rng.seed(f"{seed}/levels")
        deck = self._deal_rng.sample(DECK, len(DECK))
        self._match = Match.start(self.rules, deck, dealer=self._deal_rng.randrange(2))
        self._walls = 0
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self._begin_turn()

    def observe(self, agent: str) -> Observation:
        return encoding.observation(self._match.view(AGENTS.index(agent)))

    def step(self, action: SupportsIndex | None) -> None:
        """An illegal action raises IllegalMove, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._match = self._match.play(encoding.move_of(action))
        if result := self._match.hand.result:
            self._walls = self._walls + 1 if result.winner is None else 0
            self._end_hand()
        self._begin_turn()

    def level_action(self, level: str) -> int:
        """What a level would play for the agent whose turn it is."""
        view = self._match.view(self._match.hand.turn)
        return encoding.action_of(player(level)(view, self._level_rng))

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        hand = self._match.hand
        seats = zip(AGENTS, self._match.scores, hand.hands, strict=True)
        lines = [f"{a} ({score}): {' '.join(codes(by_rank(cards)))}" for a, score, cards in seats]
        text = "\n".join([*lines, f"stock: {len(hand.stock)}, pile: {' '.join(codes(hand.pile))}"])
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _end_hand(self) -> None:
        if (winner := self._match.winner) is not None:
            self.rewards = {AGENTS[winner]: 1.0, AGENTS[1 - winner]: -1.0}
            self.terminations = dict.fromkeys(AGENTS, True)
            self._accumulate_rewards()
        elif self._walls >= MAX_WALLS:
            self.truncations = dict.fromkeys(AGENTS, True)
        else:
            self._match = self._match.deal(self._deal_rng.sample(DECK, len(DECK)))

    def _begin_turn(self) -> None:
        match = self._match
        self.agent_selection = AGENTS[match.hand.turn]
        self.infos = {
            agent: {"hand": match.number, "score": score}
            for agent, score in zip(AGENTS, match.scores, strict=True)
        }
        if self.render_mode == "human":  # which, by PettingZoo's convention, shows itself unasked
            self.render()
