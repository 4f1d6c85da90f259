"""What happened in a step, why, and whether it matters."""

from bot.locales import Words
from bot.match.view import HandView, PlayView, RevealView
from bot.rules.cards import ACE, JOKER, Card
from bot.ui import phrases, tactics
from bot.ui.names import Names

WIDE_MARGIN = 4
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
        if reveal.fought and not draws_in_others(table, reveal):
            return "⚔️ " + _("Tied again, on {card}! {names} fight on!", names=fighters, card=tied)
        return "⚔️ " + _("Tied on {card}: {names} are at war!", names=fighters, card=tied)
    if reveal.taker is None:
        return _("Every fighter has run out of cards. Nobody takes the pot.")
    name, card = names[reveal.taker], table.hands[reveal.taker].face_up[-1]
    if reveal.taker in (*reveal.fought, *reveal.tied):
        return _.plural(
            "{name} wins the war with {card} and takes {n} card!",
            "{name} wins the war with {card} and takes {n} cards!",
            reveal.pot,
            name=name,
            card=phrases.card(card),
        )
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


def tied_ranks(table: PlayView) -> str:
    ranks = {table.hands[seat].face_up[-1].rank for seat in table.fighters}
    return " ".join(map(phrases.rank, sorted(ranks, reverse=True)))


def plain_round(number: int, name: str, card: Card, beaten: Card, _: Words) -> str:
    """The wording goes round with the round's number, so two rounds in a row never share it."""
    parts = {"name": name, "card": phrases.card(card), "beaten": phrases.card(beaten)}
    margin = card.rank - beaten.rank
    if (card.rank, beaten.rank) == (JOKER, ACE):
        ways = [
            _("{name} steals {beaten} with a joker!", **parts),
            _("{name}'s joker trumps {beaten}!", **parts),
            _("Not even {beaten} stops {name}'s joker!", **parts),
        ]
    elif margin == 1:
        ways = [
            _("{name} edges it: {card} over {beaten}.", **parts),
            _("One rank is enough: {name}'s {card} takes {beaten}.", **parts),
            _("So close! {name} just beats {beaten} with {card}.", **parts),
        ]
    elif margin >= WIDE_MARGIN:
        ways = [
            _("No contest: {name} takes {beaten} with {card}.", **parts),
            _("{name}'s {card} sweeps {beaten} away.", **parts),
        ]
    else:
        ways = [
            _("{name} takes {beaten} with {card}.", **parts),
            _("{name}'s {card} beats {beaten}.", **parts),
            _("{card} over {beaten}: {name} takes the round.", **parts),
        ]
    return ways[number % len(ways)]


def explanation(table: PlayView, reveal: RevealView, names: Names, _: Words) -> str | None:
    """Why the highest card on the table is not the one that counts."""
    said = []
    if reveal.fell:
        said.append(_("Too few cards for a battle, so out of the game: {names}.", names=names.several(reveal.fell)))
    contenders = table.fighters if reveal.taker is None else (reveal.taker,)
    ranks = {seat: hand.face_up[-1].rank for seat, hand in enumerate(table.hands) if hand.face_up}
    best = max((ranks[seat] for seat in contenders), default=JOKER)
    passed_over = [seat for seat, rank in ranks.items() if rank >= best and seat not in (*contenders, *reveal.fell)]
    if passed_over:
        seat = max(passed_over, key=ranks.__getitem__)
        said.append(why_not(table, table.hands[seat], seat, names, _))
    elif draws_in_others(table, reveal):
        said.append(_("The highest cards still showing tie, so a new war begins."))
    elif reveal.taker is not None and table.warred and reveal.taker not in (*reveal.fought, *reveal.tied):
        said.append(_("After the war, the highest card still showing was a bystander's."))
    return " ".join(said) or None


def draws_in_others(table: PlayView, reveal: RevealView) -> bool:
    """Whether a battle has led to a war with someone who did not fight it."""
    return bool(reveal.fought) and not set(table.fighters) <= set(reveal.fought)


def why_not(table: PlayView, hand: HandView, seat: int, names: Names, _: Words) -> str:
    card, name = phrases.card(hand.face_up[-1]), names[seat]
    if hand.fallen:
        return _("{name}'s {card} does not count: they ran out of cards.", name=name, card=card)
    if table.rules.winner == "table":
        return _("{name}'s {card} must wait: it counts again once the war is over.", name=name, card=card)
    if seat in table.warred:
        return _("{name}'s {card} does not count: it was beaten in an earlier battle.", name=name, card=card)
    return _("{name}'s {card} does not count: only a fighter can win a war.", name=name, card=card)


def knocked_out(table: PlayView, reveal: RevealView) -> list[int]:
    return [
        seat for seat, hand in enumerate(table.hands) if reveal.taker is not None and hand.face_up and not hand.held
    ]


def news(table: PlayView, reveal: RevealView, names: Names, _: Words) -> list[str | None]:
    """What there is to add to the headline, the most important first."""
    out = knocked_out(table, reveal)
    return [
        explanation(table, reveal, names, _),
        "💀 " + _("Knocked out: {names}.", names=names.several(out)) if out else None,
        countdown(table, _),
        None if out else moment(table, reveal, names, _),
    ]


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
            "What a comeback! {name} was down to {n} card, and now leads.",
            "What a comeback! {name} was down to {n} cards, and now leads.",
            change.slump,
            name=names[change.seat],
        )
    if loss := hidden_loss(table, losers, names, _):
        return "😱 " + loss
    if last := [seat for seat in losers if held[seat] == 1]:
        return "😰 " + _("Down to the last card: {names}.", names=names.several(last))
    if remark := tactics.remark(table, reveal, names, _):
        return remark
    if change:
        return "👑 " + _("{name} takes the lead.", name=names[change.seat])
    if table.run >= NOTABLE_RUN:
        return "🔥 " + _.plural("That is {n} round in a row.", "That is {n} rounds in a row.", table.run)
    if table.ended_run >= NOTABLE_RUN:
        return "✋ " + _.plural("That ends a run of {n} round.", "That ends a run of {n} rounds.", table.ended_run)
    return None


def countdown(table: PlayView, _: Words) -> str | None:
    """The last rounds before the limit, and how close they are."""
    left = (table.rules.limit or 0) - table.rounds
    if table.over or table.fighters or not table.rounds or not 0 < left <= LAST_ROUNDS:
        return None
    most, second = sorted((hand.held for hand in table.hands), reverse=True)[:2]
    rounds = _.plural("{n} round left", "{n} rounds left", left) if left > 1 else _("One last round")
    gap = (
        _.plural("the lead is {n} card", "the lead is {n} cards", most - second) if most > second else _("it is level")
    )
    return f"⏱️ {rounds}: {gap}."


def hidden_loss(table: PlayView, losers: list[int], names: Names, _: Words) -> str | None:
    seat = max(losers, key=lambda seat: (table.hands[seat].jokers_lost, table.hands[seat].aces_lost))
    if jokers := table.hands[seat].jokers_lost:
        return _.plural(
            "{name} lost {n} joker face down!", "{name} lost {n} jokers face down!", jokers, name=names[seat]
        )
    if aces := table.hands[seat].aces_lost:
        return _.plural("{name} lost {n} ace face down!", "{name} lost {n} aces face down!", aces, name=names[seat])
    return None
