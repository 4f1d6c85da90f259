"""What happened in a step, why, and whether it matters."""

from bot.locales import Words
from bot.match.surprises import Rule, draws_in_others
from bot.match.view import PlayView, RevealView
from bot.review.remarks import Remark
from bot.rules.cards import ACE, JOKER, Card
from bot.ui import phrases
from bot.ui.names import Names

NOTABLE_RUN = 3
LAST_ROUNDS = 3


def war_name(table: PlayView, _: Words) -> str:
    """Names the war by its battles, counting one that is about to be fought."""
    if not table.warred:
        return ""
    battles = table.battles + bool(table.fighters)
    if battles <= 3:
        return (_("War!"), _("War!"), _("Double war!"), _("Triple war!"))[battles]
    return _("War ×{battles}!", battles=battles)


def headline(table: PlayView, reveal: RevealView, names: Names, _: Words) -> str:
    if table.fighters:
        fighters, tied = names.several(table.fighters), tied_ranks(table)
        if reveal.fought and not draws_in_others(reveal.fought, table.fighters):
            return "⚔️ " + _("Tied again on {card}: {names} fight on!", names=fighters, card=tied)
        return "⚔️ " + _("Tied on {card}: {names} are at war!", names=fighters, card=tied)
    if reveal.taker is None:
        return _("No fighter has cards left. Nobody takes the pot.")
    name, card = names[reveal.taker], table.hands[reveal.taker].face_up[-1]
    if reveal.taker in (*reveal.fought, *reveal.tied):
        return war_won(name, card, reveal.pot, _)
    if table.warred:
        return _.plural(
            "{name} takes {n} card with {card}.",
            "{name} takes {n} cards with {card}.",
            reveal.pot,
            name=name,
            card=phrases.card(card),
        )
    beaten = max(hand.face_up[-1] for seat, hand in enumerate(table.hands) if hand.face_up and seat != reveal.taker)
    return plain_round(table.rounds, name, card, beaten, _)


def war_won(name: str, card: Card, pot: int, _: Words) -> str:
    return _.plural(
        "{name} wins the war with {card} and takes {n} card!",
        "{name} wins the war with {card} and takes {n} cards!",
        pot,
        name=name,
        card=phrases.card(card),
    )


def tied_ranks(table: PlayView) -> str:
    ranks = {table.hands[seat].face_up[-1].rank for seat in table.fighters}
    return " ".join(map(phrases.rank, sorted(ranks, reverse=True)))


def plain_round(number: int, name: str, card: Card, beaten: Card, _: Words) -> str:
    """The wording rotates with the round's number, so that similar rounds in a row read differently."""
    parts = {"name": name, "card": phrases.card(card), "beaten": phrases.card(beaten)}
    if (card.rank, beaten.rank) == (JOKER, ACE):
        return _("{name} steals {beaten} with a joker!", **parts)
    ways = [
        _("{name} takes {beaten} with {card}.", **parts),
        _("So close! {name} just beats {beaten} with {card}.", **parts)
        if card.rank - beaten.rank == 1
        else _("{name} plays {card} and beats {beaten}.", **parts),
        _("{card} over {beaten}: {name} takes the round.", **parts),
    ]
    return ways[number % len(ways)]


def explanation(table: PlayView, names: Names, _: Words) -> str | None:
    """Why the highest card on the table is not the one that counts."""
    if not table.surprise:
        return None
    rule, seat = table.surprise
    parts = {"name": names[seat], "card": phrases.card(table.hands[seat].face_up[-1])}
    return {
        Rule.FALLEN_CARD: _("{name} is out of cards, so {card} does not count.", **parts),
        Rule.WAITING_CARD: _("{name} has {card}, which must wait until the war ends.", **parts),
        Rule.BEATEN_CARD: _("{name} has {card}, but it lost an earlier battle.", **parts),
        Rule.BYSTANDERS_CARD: _("{name} has {card}, but only a fighter can win a war.", **parts),
        Rule.NEW_WAR: _("The highest cards still showing tie, so a new war begins."),
        Rule.BYSTANDER_TAKES: _("After the war, the highest card still showing was a bystander's."),
    }[rule]


def knocked_out(table: PlayView, reveal: RevealView) -> list[int]:
    """Those whose last card was taken in this step. Whoever fell before a battle was out then."""
    hands = enumerate(table.hands if reveal.taker is not None else ())
    return [seat for seat, hand in hands if hand.face_up and not hand.held and not hand.fallen]


def news(table: PlayView, reveal: RevealView, names: Names, _: Words) -> list[str | None]:
    """Lines that are always shown under the headline, however little room there is, since they are not repeated."""
    out, fell = knocked_out(table, reveal), reveal.fell
    too_few = _("Knocked out, with too few cards for a battle: {names}.", names=names.several(fell)) if fell else None
    return [
        explanation(table, names, _),
        too_few and f"💀 {too_few}",
        "💀 " + _("Knocked out: {names}.", names=names.several(out)) if out else None,
    ]


def asides(table: PlayView, reveal: RevealView, names: Names, _: Words) -> list[str | None]:
    """What is said if there is room, the most important first."""
    # Nobody is cheered for what a lot decided.
    plain = not (reveal.fell or knocked_out(table, reveal) or table.by_lot)
    return [countdown(table, names, _), moment(table, reveal, names, _) if plain else None]


def moment(table: PlayView, reveal: RevealView, names: Names, _: Words) -> str | None:
    """One line on the most notable thing in a step that knocked nobody out."""
    if (taker := reveal.taker) is None:
        return None
    losers = [seat for seat, hand in enumerate(table.hands) if hand.face_up and seat != taker]
    held = [hand.held for hand in table.hands]
    change = table.lead_change
    if table.hands[taker].all_in:
        return "😅 " + _("{name} survives on a last card!", name=names[taker])
    # A comeback is from under half of what the player was dealt.
    if change and 2 * change.slump * len(held) < sum(held):
        return "🚀 " + _.plural(
            "What a comeback! From {n} card, {name} now leads.",
            "What a comeback! From {n} cards, {name} now leads.",
            change.slump,
            name=names[change.seat],
        )
    if loss := hidden_loss(table, losers, names, _):
        return "😱 " + loss
    if last := [seat for seat in losers if held[seat] == 1]:
        return "😰 " + _("Down to the last card: {names}.", names=names.several(last))
    if table.remark:
        return remark(table.remark, names, _)
    if change:
        return "👑 " + _("{name} takes the lead.", name=names[change.seat])
    if table.run >= NOTABLE_RUN:
        return "🔥 " + _.plural(
            "{name} takes {n} round in a row.", "{name} takes {n} rounds in a row.", table.run, name=names[taker]
        )
    if (ended := table.ended_run).seat is not None and ended.rounds >= NOTABLE_RUN:
        return "✋ " + _.plural(
            "{name} loses a run of {n} round.",
            "{name} loses a run of {n} rounds.",
            ended.rounds,
            name=names[ended.seat],
        )
    return None


def remark(on: Remark, names: Names, _: Words) -> str:
    parts = {"name": names[on.seat], "card": phrases.rank(on.chosen), "best": phrases.rank(on.best)}
    if on.chosen == on.best:
        return "🎯 " + _("{name} finds the one good card: {card}.", **parts)
    return "🤔 " + _("{name} misses a better card: {best}.", **parts)


def countdown(table: PlayView, names: Names, _: Words) -> str | None:
    """The last rounds before the limit, and how close they are."""
    left = (table.rules.limit or 0) - table.rounds
    if table.over or table.fighters or not table.rounds or not 0 < left <= LAST_ROUNDS:
        return None
    first, second = sorted(range(len(table.hands)), key=lambda seat: -table.hands[seat].held)[:2]
    lead = table.hands[first].held - table.hands[second].held
    rounds = _.plural("{n} round left.", "{n} rounds left.", left)
    gap = _("{name} leads by {lead}.", name=names[first], lead=lead) if lead else _("The score is level.")
    return f"⏱️ {rounds} {gap}"


def hidden_loss(table: PlayView, losers: list[int], names: Names, _: Words) -> str | None:
    seat = max(losers, key=lambda seat: (table.hands[seat].jokers_lost, table.hands[seat].aces_lost))
    if jokers := table.hands[seat].jokers_lost:
        return _.plural(
            "{name} loses {n} joker face down!", "{name} loses {n} jokers face down!", jokers, name=names[seat]
        )
    if aces := table.hands[seat].aces_lost:
        return _.plural("{name} loses {n} ace face down!", "{name} loses {n} aces face down!", aces, name=names[seat])
    return None
