"""`ginrummy analyse`: every move in a position, ranked, with the coach's reasons."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy.cli import contest
from ginrummy.cli.errors import UsageError
from ginrummy.cli.melds import show, typed_cards
from ginrummy.players.levels import LEVELS
from ginrummy.rules.melds import best_arrangement

if TYPE_CHECKING:
    from ginrummy.coach.hints import AdviceJson
    from ginrummy.rules.view import View

_LIKELIEST = 8  # cards that the opponent may hold


def _cards(meaning: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="CARDS", help=meaning)
    return option


def analyse(
    cards: Annotated[
        list[str] | None,
        typer.Argument(help="Your 10 cards before a draw, or 11 after. Default: standard input."),
    ] = None,
    pile: Annotated[str | None, _cards("The discard pile, the top card last.")] = None,
    pickups: Annotated[str | None, _cards("What your opponent took and still holds.")] = None,
    upcard: Annotated[str | None, _cards("The first upcard. Default: the pile's bottom.")] = None,
    taken: Annotated[str | None, _cards("The card that you have just taken from the pile.")] = None,
    stock: Annotated[int | None, typer.Option(help="Its size, if --pile lacks cards.")] = None,
    dealer: Annotated[bool, typer.Option("--dealer", help="You dealt this hand.")] = False,
    score: Annotated[int, typer.Option(min=0, help="Your score.")] = 0,
    their_score: Annotated[int, typer.Option(min=0, help="Your opponent's score.")] = 0,
    level: Annotated[str, typer.Option(help="The level most like your opponent.")] = "expert",
    rules: contest.RulesName = "standard",
    house: contest.House = None,
    as_json: contest.AsJson = False,
) -> None:
    """Rank every move in a position, and say why each is better or worse."""
    from ginrummy.coach.analysis import PositionError, assumed, read_position

    if level not in LEVELS:
        raise UsageError(f"unknown level {level!r}: choose from {', '.join(LEVELS)}")
    request = {
        "house": contest.rules_named(rules, house).terms,
        "hand": typed_cards(cards),
        "pile": pile,
        "pickups": pickups,
        "upcard": upcard,
        "taken": taken,
        "stock": stock,
        "dealer": "you" if dealer else None,
        "scores": {"you": score, "computer": their_score},
    }
    try:
        view, ordered = read_position(request)
    except PositionError as error:
        raise UsageError(str(error)) from None
    from ginrummy.coach.hints import advise

    advice = advise(view, level, ordered=ordered)
    if as_json:
        print(json.dumps({**advice.as_json(), **assumed(view)}))
    else:
        _show_position(view, level)
        _show_advice(advice.as_json())


def _show_position(view: "View", level: str) -> None:
    from ginrummy.coach.analysis import assumed

    show(best_arrangement(view.hand))
    print("Cards read:", len(view.hand))
    doubled = ", spade hand x2" * (view.multiplier > 1)
    limit = f"knock limit {view.knock_limit}" if view.knock_limit else "gin only"
    upcard = f", first upcard {view.upcard}" if assumed(view)["upcard"] else ""
    print(f"Stock {view.stock}, {limit}{doubled}{upcard}, against {level.capitalize()}")


def _show_advice(advice: "AdviceJson") -> None:
    for number, option in enumerate(advice["options"]):
        cost = f"loses {option['loss']:.1f}" if number else "best"
        print(f"\n{option['move']}: {cost}", *option["reasons"], sep="\n  ")
    holds = sorted(advice["holds"].items(), key=lambda held: -held[1])[:_LIKELIEST]
    print("\nYour opponent may hold:", ", ".join(f"{card} {chance:.0%}" for card, chance in holds))
