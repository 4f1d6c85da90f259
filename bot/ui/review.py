"""The private review, from one player's side. Page 0 is the whole match, and each other is that round."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.locales import Words
from bot.match.state import BaseMatch
from bot.review.accuracy import accuracy
from bot.review.choices import SWING_POINTS, Grade, JudgedRound, Reason, points
from bot.review.game import EVEN, Cause, Parts, Review
from bot.ui import phrases
from bot.ui.commentary import war_won
from bot.ui.controls import Action, Button, Control, play_bot_button
from bot.ui.frame import Field, Frame, Picture, Row, dotted, filled, lines, paragraphs
from bot.ui.ladder import habit_name
from bot.ui.names import Names
from bot.ui.pictures.scenes import ChanceScene, ChoiceScene, HandScene, OpenCard

OVERVIEW = 0


class Page(NamedTuple):
    """The match's `place` says whether there may be a picture."""

    match: BaseMatch
    review: Review
    seat: int
    number: int = OVERVIEW


def review_frame(page: Page, _: Words) -> Frame:
    names = Names(page.match, _)
    if page.number == OVERVIEW:
        return overview_frame(page, names, _)
    return round_frame(page, page.review.rounds[page.number - 1], names, _)


def overview_frame(page: Page, names: Names, _: Words) -> Frame:
    match, review, seat, _number = page
    habit, lots = review.habit(seat), len(review.rounds) - len(review.judged(seat))
    percent = accuracy([review.losses(seat)])
    measured = None if percent is None else _("Accuracy: {percent}", percent=_.percent(percent))
    unjudged = "🎲 " + _.plural("{n} lot counts as luck.", "{n} lots count as luck.", lots) if lots else None
    return Frame(
        content=lines(measured and f"🎯 **{measured}**", verdict(review, seat, names[seat], _)),
        title=chance_title(EVEN, review.result(seat), _),
        description=lines(
            *(gain_line(*part, _) for part in labelled(review.parts(seat), seat, names, _)),
            unjudged,
            habit and "🔎 " + _("A habit to break: {habit}", habit=habit_name(habit, _)),
        ),
        fields=filled(
            Field(_("Better choices"), lines(*(costly_line(each, seat, _) for each in review.costliest(seat))))
        ),
        footer=lines(
            _("Judged against a good player who sometimes slips. A point is a 1% chance."),
            # The figure is repeated, since the top of this page scrolls off a phone.
            measured and dotted(measured, accuracy_scale(_)),
            _("With these rules, the figures are rough.") if review.rough else None,
        ),
        picture=chance_picture(review, seat, names, _) if match.place.pictures and review.rounds else None,
        rows=rows(page, _),
    )


def accuracy_scale(_: Words) -> str:
    return _("The best cards score 100%, and random ones 0%.")


def chance_title(before: int, after: int, _: Words) -> str:
    return _("Chance of winning: {before} → {after}", before=_.percent(before), after=_.percent(after))


def verdict(review: Review, seat: int, name: str, _: Words) -> str:
    """The result, and the one thing to say about it."""
    result, cause = review.result(seat), review.cause(seat)
    won = result > EVEN
    results = {100: _("{name} wins!", name=name), EVEN: _("{name} draws.", name=name)}
    said = results.get(result) or _("{name} loses.", name=name)
    if review.unfinished is not None:
        return f"{said} {_('The match ended early.')}"
    lost = -review.parts(seat).own_mistakes
    match cause:
        case None:
            return said
        case Cause.PLAYED_WELL:
            return _("{name} plays well, but loses.", name=name)
        case Cause.OWN_MISTAKES if won:
            return _.plural(
                "{name} wins, despite mistakes that cost {n} point.",
                "{name} wins, despite mistakes that cost {n} points.",
                lost,
                name=name,
            )
        case Cause.OWN_MISTAKES:
            why = _.plural("Mistakes cost {n} point of chance.", "Mistakes cost {n} points of chance.", lost)
        case Cause.HABIT if won:
            return _("{name} wins, despite a habit that is easy to read.", name=name)
        case Cause.HABIT:
            why = _("A habit made the choices easy to guess.")
        case Cause.OPPONENTS_MISTAKES:
            why = _("The opponent's mistakes mattered most.")
        case Cause.GUESSING:
            why = _("Out-guessing mattered most.")
        case Cause.LUCK:
            why = _("Luck mattered most.")
    return f"{said} {why}"


def labelled(parts: Parts, seat: int, names: Names, _: Words) -> list[tuple[int, str]]:
    return [
        (parts.own_mistakes, _("Mistakes by {name}", name=names[seat])),
        (parts.opponents_mistakes, _("Mistakes by {name}", name=names[1 - seat])),
        (parts.guessing, _("Guessing their cards")),
        (parts.luck, _("Luck")),
        *([(parts.early_end, _("The early end"))] if parts.early_end else []),
    ]


def gain_line(gain: int, label: str, _: Words) -> str:
    return dotted(label, phrases.points(gain, _).replace(" ", "\N{NO-BREAK SPACE}"))


def costly_line(judged: JudgedRound, seat: int, _: Words) -> str:
    better = _("Round {number}: {best}, not {card}", number=judged.number, **best_and_chosen(judged, seat))
    return gain_line(-judged.points_lost(seat), better, _)


def best_and_chosen(judged: JudgedRound, seat: int) -> dict[str, str]:
    return {"best": phrases.rank(judged.options[seat].best), "card": phrases.rank(judged.played.chosen(seat))}


def round_name(judged: JudgedRound, _: Words) -> str:
    return _("Round {number}", number=judged.number)


def chance_picture(review: Review, seat: int, names: Names, _: Words) -> Picture:
    wars = tuple(each.number for each in review.rounds if each.played.chosen(0) == each.played.chosen(1))
    chances = review.chances(seat)
    scene = ChanceScene(
        names.drawn[seat],
        _("Chance of winning, %"),
        tuple(chances),
        tuple(each.number for each in review.costliest(seat)),
        wars,
        wars_label=_.plural("{n} war", "{n} wars", len(wars)) if wars else "",
        end_label=round_name(review.rounds[-1], _),
    )
    alt_text = _("Chance of winning by round: {chances}", chances=" ".join(map(_.percent, chances)))
    return Picture(scene, alt_text)


def round_frame(page: Page, judged: JudgedRound, names: Names, _: Words) -> Frame:
    match, review, seat, number = page
    hands = {each: hand(page, judged, each, names, _) for each in (seat, 1 - seat)}
    scene = ChoiceScene(hands[seat], hands[1 - seat], _("Chance"))
    alt_text = ". ".join(
        f"{names.plain(each)}: {hand_text(cards, _)}".replace("`", "") for each, cards in hands.items()
    )
    in_words = (
        None if match.place.pictures else lines(*(f"{names[each]}: {hand_text(c, _)}" for each, c in hands.items()))
    )
    moved = chance_title(review.chance(seat, number - 1), review.chance(seat, number), _)
    return Frame(
        content=judgement(review, judged, seat, _),
        title=_("Round {number} of {limit}", number=number, limit=judged.played.position.rules.limit),
        description=paragraphs(lines(in_words, outcome(judged, names, _), moved), expected(judged, 1 - seat, _)),
        picture=Picture(scene, alt_text) if match.place.pictures else None,
        rows=rows(page, _),
    )


def judgement(review: Review, judged: JudgedRound, seat: int, _: Words) -> str:
    grade, cards = judged.grade(seat), best_and_chosen(judged, seat)
    if grade is not Grade.FORCED and not review.chose(judged, seat):
        return "🎲 " + _("{card} was played by lot, so it is not judged.", card=cards["card"])
    match grade:
        case Grade.FORCED:
            return _("There was nothing to choose.")
        case Grade.EQUAL:
            return _("The choice hardly mattered.")
        case Grade.GOOD:
            return lines("✅ " + _("{card} was a good choice.", card=cards["card"]), bad_luck(review, judged, seat, _))
        case Grade.NEARLY_BEST:
            nearly = _("{card} was nearly as good as {best}.", **cards)
            return lines(f"☑️ {nearly}", bad_luck(review, judged, seat, _))
        case Grade.OUTGUESSED:
            guess = _("{card} was a fair guess, but it went wrong.", card=cards["card"])
            return lines(f"🎭 {guess}", hindsight(judged, seat, judged.best_in_hindsight(seat), _))
        case Grade.DOMINATED | Grade.PUNISHED:
            said = _("{best} was slightly better than {card}.", **cards)
        case Grade.MISTAKE:
            said = _.plural(
                "{best} was better than {card}, by {n} point of chance.",
                "{best} was better than {card}, by {n} points of chance.",
                judged.points_lost(seat),
                **cards,
            )
    mark = "▫️" if grade is Grade.DOMINATED else "⚠️"
    against = hindsight(judged, seat, judged.options[seat].best, _)
    if not against and judged.played.taker == seat:
        against = _("{card} happened to work this time.", card=cards["card"])
    return lines(f"{mark} {said} {reason(judged, seat, _)}".rstrip(), against)


def bad_luck(review: Review, judged: JudgedRound, seat: int, _: Words) -> str | None:
    """Why the chance fell after a sound choice."""
    luck = review.round_parts(judged, seat).luck
    if luck < 0 and judged.played.chosen(0) == judged.played.chosen(1) and judged.played.taker == 1 - seat:
        return _("The war was a fair risk, and it was lost by luck.")
    return _("After that, the luck of the cards was bad.") if luck <= -SWING_POINTS else None


def reason(judged: JudgedRound, seat: int, _: Words) -> str:
    card, why = phrases.rank(judged.played.chosen(seat)), judged.reason(seat)
    ways = {
        Reason.SURE_OF_ROUND: _("It was sure to take the round."),
        Reason.TAKES_ROUND: _("It was likelier to take the round."),
        Reason.HAS_A_CHANCE: _("It could take the round, and {card} could not.", card=card),
        Reason.WINS_CHEAPER: _("It was sure to take the round too, and saves {card}.", card=card),
        Reason.LOSES_CHEAPER: _("Neither could take the round, so give up the lower."),
        Reason.SAVES_CARD: _("{card} was worth more later.", card=card),
        Reason.AVOIDS_WAR: _("A war was not worth the risk."),
        Reason.SEEKS_WAR: _("A war was worth the risk."),
    }
    return ways[why] if why else ""


def hindsight(judged: JudgedRound, seat: int, rank: int, _: Words) -> str | None:
    """How another card would have done against the one that came, where a reader would wonder."""
    came, gain = judged.played.chosen(1 - seat), judged.hindsight(seat, rank)
    cards = {"best": phrases.rank(rank), "came": phrases.rank(came)}
    if gain >= SWING_POINTS:
        chosen = judged.played.chosen(seat)
        return _(
            "Against their {came}, the chance was {high} with {best} and {low} with {card}.",
            high=_.percent(judged.met(seat, rank)),
            low=_.percent(judged.met(seat, chosen)),
            card=phrases.rank(chosen),
            **cards,
        )
    if judged.reason(seat) is Reason.LOSES_CHEAPER or (rank >= came and gain >= 0):
        return None
    if rank < came:
        went = _("{best} would have lost this round to their {came}.", **cards)
    else:
        went = _("{best} would have done worse against their {came}.", **cards)
    if gain > 0:
        return f"{went} {_('Even so, it leaves a better chance.')}"
    return f"{went} {_('But it does better on average.')}"


def expected(judged: JudgedRound, seat: int, _: Words) -> str:
    """What the worths of the other seat's cards assume."""
    options = judged.options[seat]
    mix = ", ".join(
        f"{phrases.rank(rank)}\N{NO-BREAK SPACE}{_.percent(points(options.share_of(rank)))}"
        for rank in sorted(set(options.ranks))
    )
    return _(
        "Judged against a good opponent who sometimes slips. With their cards, they would play: {cards}", cards=mix
    )


def outcome(judged: JudgedRound, names: Names, _: Words) -> str:
    _position, face_up, taker, pot = judged.played
    if taker is None:
        return _("No fighter has cards left. Nobody takes the pot.")
    if judged.played.chosen(0) != judged.played.chosen(1):
        card, beaten = (phrases.card(face_up[seat][0]) for seat in (taker, 1 - taker))
        return _("{name} takes {beaten} with {card}.", name=names[taker], card=card, beaten=beaten)
    return "⚔️ " + war_won(names[taker], face_up[taker][-1], pot, _)


def hand(page: Page, judged: JudgedRound, seat: int, names: Names, _: Words) -> HandScene:
    """Only the cards of the side under review have worths."""
    options, chose, own = judged.options[seat], page.review.chose(judged, seat), seat == page.seat
    chosen, better = options.ranks.index(judged.played.chosen(seat)), judged.better(seat)
    best = options.ranks.index(better) if better and chose else chosen
    labels = ({best: _("best")} if own else {}) | {chosen: _("played") if chose else _("by lot")}
    cards = tuple(
        OpenCard(rank, labels.get(at, ""), _.percent(points(worth)) if own else "", best=own and chose and at == best)
        for at, (rank, worth) in enumerate(zip(options.ranks, options.worths, strict=True))
    )
    return HandScene(names.drawn[seat], judged.played.position.sides[seat].held, cards)


def hand_text(hand: HandScene, _: Words) -> str:
    def card_text(card: OpenCard) -> str:
        worth = card.worth and f" {card.worth}"
        return phrases.rank(card.rank) + worth + (f" ({card.label})" if card.label else "")

    return dotted(phrases.cards(hand.held, _), ", ".join(map(card_text, hand.cards)))


def rows(page: Page, _: Words) -> tuple[Row, ...]:
    match, review, seat, number = page

    def button(label: str, side: int, to: int, tag: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        # Two buttons may lead to one page, and the tag keeps their ids apart.
        control = Control(Action.REVIEW_PAGE, match.id, (str(side), str(max(to, OVERVIEW)), tag))
        return Button(label, control, style, disabled=(side, to) == (seat, number) or not 0 <= to <= len(review.rounds))

    costliest = [
        button(round_name(each, _), seat, each.number, "costly", ButtonStyle.primary) for each in review.costliest(seat)
    ]
    steps = button(_("Previous"), seat, number - 1, "previous"), button(_("Next"), seat, number + 1, "next")
    # A phone has room for three buttons in a row.
    last = (
        button(_("Summary"), seat, OVERVIEW, "summary") if number else button(_("Other side"), 1 - seat, number, "side")
    )
    onward = (play_bot_button(_),) if number in (OVERVIEW, len(review.rounds)) else ()
    return tuple(filter(None, (tuple(costliest), (*steps, last), onward)))
