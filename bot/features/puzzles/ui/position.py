"""One position of a puzzle, in words and as a picture. The day's puzzle, practice and solutions all show it so.

The goal and the cards are in the message's content, so it can be solved with no picture and with no embed.
"""

from collections.abc import Callable

from discord import ButtonStyle

from bot.features.puzzles.model.puzzle import Line, PilesRanOut, Puzzle, Ranks
from bot.features.puzzles.model.solver import solved
from bot.features.puzzles.ui.buttons import PuzzleButton
from bot.features.puzzles.ui.picture import PuzzleScene
from bot.locales import Words
from bot.rules.game import OPEN_CARDS
from bot.ui import phrases
from bot.ui.controls import Button, Control
from bot.ui.frame import Colour, Frame, Picture, Row, dotted, lines, paragraphs


def position_frame(
    title: str, line: Line, _: Words, *, news: str | None, rows: tuple[Row, ...], pictures: bool
) -> Frame:
    """On a phone the top may be out of view, so the news stands by the picture, which repeats all that is above."""
    heading = _("Round {number} of {limit}", number=len(line.rounds) + 1, limit=line.puzzle.rounds)
    if line.over:
        return Frame(content=lines(f"**{title}**", goal(line, _), news), rows=rows)
    if not pictures:
        text = paragraphs(lines(f"**{title}**", goal(line, _), news), lines(f"**{heading}**", *cards(line, _)))
        return Frame(content=text, rows=rows)
    return Frame(
        content=lines(goal(line, _), *(f"-# {text}" for text in cards(line, _))),
        title=title,
        description=news or "",
        colour=Colour.FELT,
        picture=Picture(scene(line, heading, _), lines(heading, *cards(line, _)).replace("`", "")),
        rows=rows,
    )


def goal(line: Line, _: Words) -> str:
    puzzle = line.puzzle
    best = _.plural(
        "Best possible: {gain} in {n} round", "Best possible: {gain} in {n} rounds", puzzle.rounds, gain=par(puzzle)
    )
    return lines(f"**{best}**", score(line, _))


def par(puzzle: Puzzle) -> str:
    return phrases.signed(solved(puzzle).par.gain)


def score(line: Line, _: Words) -> str:
    return _("Score: {score}", score=phrases.signed(line.gain))


def named(ranks: Ranks) -> str:
    """In one span, which keeps a whole pile on one line of a phone."""
    return " ".join(map(phrases.rank, ranks)).replace("` `", " ")


def battles_ahead(line: Line) -> tuple[int, ...]:
    try:
        return line.puzzle.battles(line.position.column)
    except PilesRanOut:
        # In a puzzle, that means that no open card ties.
        return ()


def cards(line: Line, _: Words) -> list[str]:
    puzzle, (_played, own, rivals, column) = line.puzzle, line.position
    found = [
        _("Rival plays {card}, then {cards}", card=phrases.rank(rivals[0]), cards=named(rivals[1:])),
        _("Your cards: {cards}", cards=named(own)),
    ]
    if puzzle.own[column:]:
        found.append(_("Rival's pile: {cards}", cards=named(puzzle.rivals[column:])))
        found.append(_("Your pile: {cards}", cards=named(puzzle.own[column:])))
    if battles := battles_ahead(line):
        found.append(_("In a war: {cards}", cards=" → ".join(turned_up(puzzle, battles, _))))
    return found


def turned_up(puzzle: Puzzle, battles: tuple[int, ...], _: Words) -> list[str]:
    return [against(puzzle.own[column], puzzle.rivals[column], _) for column in battles]


def against(own: int, rivals: int, _: Words) -> str:
    return _("you {own}, rival {rivals}", own=phrases.rank(own), rivals=phrases.rank(rivals))


def last_round(line: Line, _: Words) -> str | None:
    if not line.rounds:
        return None
    played = line.rounds[-1]
    opening = _("Round {number}: {cards}", number=len(line.rounds), cards=against(played.own, played.rivals, _))
    battles = ["⚔️ " + _("War: {cards}", cards=each) for each in turned_up(line.puzzle, played.battles, _)]
    return f"{lines(opening, *battles)} →\N{NO-BREAK SPACE}**{phrases.signed(played.gain)}**"


def slipped(line: Line, _: Words) -> str:
    return _("Round {number} put {gain} out of reach.", gain=par(line.puzzle), number=solved(line.puzzle).slip(line))


def scene(line: Line, heading: str, _: Words) -> PuzzleScene:
    puzzle, (_played, own, rivals, column), battles = line.puzzle, line.position, battles_ahead(line)
    return PuzzleScene(
        own=own + puzzle.own[column:],
        rivals=rivals + puzzle.rivals[column:],
        war_column=OPEN_CARDS + battles[-1] - column if battles else None,
        heading=heading,
        score=dotted(score(line, _), _("Goal: {gain}", gain=par(puzzle))),
        plays_label=_("Rival plays"),
        own_label=_("Your cards"),
        piles_label=_("Piles, drawn from the left"),
        war_label=_("Decides a war"),
    )


def card_buttons(line: Line, control: Callable[[int], Control]) -> Row:
    return tuple(Button(phrases.rank_label(rank), control(rank), ButtonStyle.primary) for rank in line.position.own)


def gist(_: Words) -> str:
    return _(
        "Beat the rival's card for **+1**, or lose for **−1**. Then you both draw. The rival plays from the left,"
        " and the joker ★ is highest.\nA tie is war, for **±3**: skip one card of each pile, and the next decides."
    )


def rules_button(_: Words) -> Button:
    return Button(_("How to play"), Control(PuzzleButton.RULES))


def practice_button(_: Words) -> Button:
    return Button(_("Practice"), Control(PuzzleButton.PRACTICE))


def rules_frame(_: Words) -> Frame:
    rules = [
        _("Reach the best possible score. Nothing is hidden, and there is no luck."),
        _("Each round, play one of your three cards. The rival plays from the left."),
        _("The higher card wins: +1 if it is yours, −1 if not. Then you each draw your pile's first card."),
        _("From low to high: 2 to 10, jack, queen, king, ace, joker.") + " " + _("The joker is the star."),
        _(
            "A tie is war. Each pile's first card is laid face down, and its second decides: +3 or −3."
            " If those tie too, the next two go the same way, for +5 or −5."
        ),
        _("A war uses up those cards, so it changes what you both draw next."),
    ]
    return Frame(content=lines(f"**{_('How to play')}**", phrases.bullets(rules)))


def solution_frame(
    title: str, puzzle: Puzzle, step: int, turn: Callable[[int], Control], back: Button, _: Words, *, pictures: bool
) -> Frame:
    """After `step` rounds of it. `turn` makes the control that shows another step."""
    ranks = solved(puzzle).solution().ranks
    step = min(step, len(ranks))
    line = puzzle.follow(ranks[:step])
    news = _("The whole solution: {cards}", cards=named(ranks))
    if not line.over:
        news = "👉 " + _("Now play {card}.", card=phrases.rank(ranks[step]))
    buttons = (
        Button(_("Previous"), turn(max(step - 1, 0)), disabled=not step),
        Button(_("Next"), turn(step + 1), ButtonStyle.primary, disabled=line.over),
        back,
    )
    title = dotted(title, _("Solution"))
    return position_frame(title, line, _, news=lines(last_round(line, _), news), rows=(buttons,), pictures=pictures)
