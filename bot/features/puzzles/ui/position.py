"""One position of a puzzle, in words and as a picture. The day's puzzle, practice and solutions all show it so.

The goal and the cards are in the message's content, so it can be solved with no picture and with no embed.
"""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.features.puzzles.model.puzzle import Line, PilesRanOut, Puzzle, PuzzleRound, Ranks, Rival
from bot.features.puzzles.model.solver import solved
from bot.features.puzzles.ui.buttons import PuzzleButton
from bot.features.puzzles.ui.picture import PuzzleScene, Reply
from bot.features.puzzles.ui.rivals import habit, rival_name
from bot.locales import Words
from bot.rules.game import OPEN_CARDS
from bot.ui import phrases
from bot.ui.controls import Button, Control
from bot.ui.frame import Colour, Frame, Picture, Row, dotted, lines, paragraphs
from bot.ui.guides import Guide, how_to_play_button

TOPIC = "puzzle"


def position_frame(
    title: str, line: Line, _: Words, *, news: str | None, rows: tuple[Row, ...], pictures: bool
) -> Frame:
    """On a phone the top may be out of view, so the cards come first: the picture repeats them."""
    if line.over:
        return Frame(content=lines(f"**{title}**", news), rows=rows)
    heading = _("Round {number} of {limit}", number=len(line.rounds) + 1, limit=line.puzzle.rounds)
    task = lines(goal(line.puzzle, _), habit(line.puzzle.rival, _))
    state = dotted(heading, score(line, _))
    if not pictures:
        text = paragraphs(lines(f"**{title}**", task), lines(f"**{state}**", *cards(line, _)), news)
        return Frame(content=text, rows=rows)
    return Frame(
        content=lines(*(f"-# {text}" for text in (state, *cards(line, _))), task),
        title=title,
        description=news or "",
        colour=Colour.FELT,
        picture=Picture(scene(line, heading, _), lines(state, *cards(line, _)).replace("`", "")),
        rows=rows,
    )


def goal(puzzle: Puzzle, _: Words) -> str:
    aim = _("End round {number} with a score of {gain}.", number=puzzle.rounds, gain=par(puzzle))
    return f"🎯 **{aim}** " + _("Only that solves the puzzle.")


def par(puzzle: Puzzle) -> str:
    return phrases.signed(solved(puzzle).par.gain)


def score(line: Line, _: Words) -> str:
    return _("Score: {score}", score=phrases.signed(line.gain))


def named(ranks: Ranks) -> str:
    """In one span, which takes less of a phone's line."""
    return f"`{', '.join(map(phrases.rank_label, ranks))}`"


def battles_ahead(line: Line) -> tuple[int, ...]:
    try:
        return line.puzzle.battles(line.position.column)
    except PilesRanOut:
        # In a puzzle, that means that no open card ties.
        return ()


def cards(line: Line, _: Words) -> list[str]:
    """All that the picture shows."""
    puzzle, (_played, own, rivals, column) = line.puzzle, line.position
    rival = rival_name(puzzle.rival, _)
    found = [
        plan(line, _) if puzzle.rival is Rival.IN_ORDER else _("Roxy's cards: {cards}", cards=named(rivals)),
        _("Your cards: {cards}", cards=named(own)),
    ]
    if puzzle.own[column:]:
        found.append(_("{rival}'s pile: {cards}", rival=rival, cards=named(puzzle.rivals[column:])))
        found.append(_("Your pile: {cards}", cards=named(puzzle.own[column:])))
    if battles := battles_ahead(line):
        found += [_("A war now turns up {cards}.", cards=turned_up(puzzle, battles[0], _))]
        found += [_("After that tie comes {cards}.", cards=turned_up(puzzle, at, _)) for at in battles[1:]]
    return found + reply_sentences(replies(line), _)


def plan(line: Line, _: Words) -> str:
    """The in-order rival's open cards, as far as there are rounds left for them."""
    first, second, third = map(phrases.rank, line.position.rivals)
    match line.puzzle.rounds - len(line.rounds):
        case 1:
            return _("Bruno plays {first} now.", first=first)
        case 2:
            return _("Bruno plays {first} now and {second} next.", first=first, second=second)
        case _:
            return _(
                "Bruno plays {first} now, {second} next and {third} after that.",
                first=first,
                second=second,
                third=third,
            )


def replies(line: Line) -> list[PuzzleRound]:
    return line.puzzle.options(line.position) if line.puzzle.rival is Rival.ANSWERING else []


def reply_sentences(options: list[PuzzleRound], _: Words) -> list[str]:
    if not options:
        return []
    first, second, third = (
        _("your {own} with {rivals}", own=phrases.rank(each.own), rivals=phrases.rank(each.rivals)) for each in options
    )
    wars = (
        _("Your {card} would start a war, for {gain}.", card=phrases.rank(each.own), gain=phrases.signed(each.gain))
        for each in options
        if each.battles
    )
    return [_("Roxy answers {first}, {second} and {third}.", first=first, second=second, third=third), *wars]


def turned_up(puzzle: Puzzle, column: int, _: Words) -> str:
    own, rivals = phrases.rank(puzzle.own[column]), phrases.rank(puzzle.rivals[column])
    return _("your {own} against {rival}'s {rivals}", own=own, rival=rival_name(puzzle.rival, _), rivals=rivals)


def last_round(line: Line, _: Words) -> str | None:
    if not line.rounds:
        return None
    puzzle, played = line.puzzle, line.rounds[-1]
    values = {
        "own": phrases.rank(played.own),
        "rival": rival_name(puzzle.rival, _),
        "rivals": phrases.rank(played.rivals),
        "gain": f"**{phrases.signed(played.gain)}**",
    }
    if not played.battles:
        if played.gain > 0:
            return _("Your {own} beat {rival}'s {rivals}, for {gain}.", **values)
        return _("Your {own} lost to {rival}'s {rivals}, for {gain}.", **values)
    values["cards"] = turned_up(puzzle, played.battles[-1], _)
    tie = _("Your {own} tied with {rival}'s.", **values)
    if len(played.battles) > 1:
        tie = _("Your {own} tied with {rival}'s, and the war began with a tie too.", **values)
    if played.gain > 0:
        return f"⚔️ {tie} " + _("You won the war with {cards}, for {gain}.", **values)
    return f"⚔️ {tie} " + _("You lost the war with {cards}, for {gain}.", **values)


def underway(line: Line, _: Words) -> str:
    """What the last round did, and what it brought into both hands."""
    puzzle, column = line.puzzle, line.position.column - 1
    own, rivals = phrases.rank(puzzle.own[column]), phrases.rank(puzzle.rivals[column])
    drawn = _("You drew {own}, and {rival} drew {rivals}.", own=own, rival=rival_name(puzzle.rival, _), rivals=rivals)
    return f"{last_round(line, _)} {drawn}"


def slip_values(line: Line) -> dict[str, object]:
    """For a sentence about the card that lost the goal."""
    slip = solved(line.puzzle).slip(line)
    assert slip, "a line at par has no slip"
    return {"card": phrases.rank(slip.own), "number": slip.after.played}


def failure(line: Line, _: Words) -> str:
    scores = _("You scored {score}, and the goal is {gain}.", score=phrases.signed(line.gain), gain=par(line.puzzle))
    cause = _("Playing your {card} in round {number} put the goal out of reach.", **slip_values(line))
    return f"❌ **{_('This try failed.')}** {scores} {cause}"


def past_tries(tries: Sequence[Line], _: Words) -> str:
    """As a quote, so that they are not read as part of the position."""
    found = []
    for count, line in enumerate(tries, 1):
        if solved(line.puzzle).slip(line):
            values = slip_values(line) | {"count": count, "cards": named(line.ranks)}
            found.append(_("Try {count} was {cards}. The {card} in round {number} lost the goal.", **values))
        else:
            found.append(_("Try {count} was {cards}, which solved it.", count=count, cards=named(line.ranks)))
    return lines(*(f"> {text}" for text in found))


def scene(line: Line, heading: str, _: Words) -> PuzzleScene:
    puzzle, (_played, own, rivals, column), battles = line.puzzle, line.position, battles_ahead(line)
    return PuzzleScene(
        rival=puzzle.rival,
        own=own + puzzle.own[column:],
        rivals=rivals + puzzle.rivals[column:],
        war_column=OPEN_CARDS + battles[-1] - column if battles else None,
        heading=heading,
        score=dotted(score(line, _), _("Goal: {gain}", gain=par(puzzle))),
        rivals_label=_("Bruno plays") if puzzle.rival is Rival.IN_ORDER else _("Roxy's cards"),
        own_label=_("Your cards"),
        piles_label=_("Piles, drawn from the left"),
        war_label=_("Decides a war"),
        replies=tuple(Reply(each.own, each.rivals, phrases.signed(each.gain)) for each in replies(line)),
        replies_label=_("Roxy's answer to each of your cards"),
        tie_label=_("War"),
    )


def card_buttons(line: Line, control: Callable[[int], Control]) -> Row:
    return tuple(Button(phrases.rank_label(rank), control(rank), ButtonStyle.primary) for rank in line.position.own)


def gist(_: Words) -> str:
    return _(
        "A win is +1, a loss is −1, and the joker ★ is highest."
        " A tie is a war for ±3 that uses up two cards of each pile."
    )


def prompt(_: Words) -> str:
    return _("Press a card.")


def rules_button(back: Control, _: Words) -> Button:
    return how_to_play_button(TOPIC, back, _)


def practice_button(_: Words) -> Button:
    return Button(_("Practice"), Control(PuzzleButton.PRACTICE))


def guide(_: Words) -> Guide:
    rules = [
        _("The goal is the best possible score, and only that solves the puzzle. Nothing is hidden or left to luck."),
        _("Each round, play one of your three cards against one of your rival's."),
        _("The higher card wins: +1 if it is yours, −1 if not. Then you each draw your pile's first card."),
        _("From low to high: 2 to 10, jack, queen, king, ace, joker.") + " " + _("The joker is the star."),
        _(
            "A tie is war. Each pile's first card is laid face down, and its second decides: +3 or −3."
            " If those tie too, the next two go the same way, for +5 or −5."
        ),
        _("A war uses up those cards, so it changes what you both draw next."),
        _("Some puzzles have a twist: the first war that you can win is a trap, or you must lose a war on purpose."),
    ]
    text = lines(f"**{_('How to play')}**", phrases.bullets(rules), *(habit(each, _) for each in Rival))
    return Guide(TOPIC, _("Daily puzzle"), Frame(content=text))


def solution_frame(
    title: str,
    tries: str | None,
    puzzle: Puzzle,
    step: int,
    turn: Callable[[int], Control],
    back: Button,
    _: Words,
    *,
    pictures: bool,
) -> Frame:
    """After `step` rounds of it, beside the member's own tries. `turn` makes the control that shows another step."""
    ranks = solved(puzzle).solution().ranks
    step = min(step, len(ranks))
    line = puzzle.follow(ranks[:step])
    if line.over:
        now = _("That reaches the goal of {gain}.", gain=par(puzzle))
    else:
        now = "👉 " + _("Press **Next** to play the {card}.", card=phrases.rank(ranks[step]))
    news = paragraphs(tries, lines(_("One solution is {cards}.", cards=named(ranks)), last_round(line, _), now))
    buttons = (
        Button(_("Previous"), turn(max(step - 1, 0)), disabled=not step),
        Button(_("Next"), turn(step + 1), ButtonStyle.primary, disabled=line.over),
        back,
    )
    return position_frame(dotted(title, _("Solution")), line, _, news=news, rows=(buttons,), pictures=pictures)
