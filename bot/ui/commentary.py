"""What happened in a step, why, and whether it matters."""

from bot.locales import Words
from bot.match.view import HandView, PlayView, RevealView
from bot.rules.cards import JOKER
from bot.ui import phrases
from bot.ui.names import Names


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
        fighters = names.several(table.fighters)
        if reveal.fought and not draws_in_others(table, reveal):
            return "⚔️ " + _("{names} fight on!", names=fighters)
        return "⚔️ " + _("{names} are at war!", names=fighters)
    if reveal.taker is None:
        return _("Every fighter has run out of cards. Nobody takes the pot.")
    taker = names[reveal.taker]
    if reveal.taker in (*reveal.fought, *reveal.tied):
        return _.plural(
            "{name} wins the war and takes {n} card.",
            "{name} wins the war and takes {n} cards.",
            reveal.pot,
            name=taker,
        )
    return _.plural("{name} takes {n} card.", "{name} takes {n} cards.", reveal.pot, name=taker)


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
    card, name = phrases.card(hand.face_up[-1], _), names[seat]
    if hand.fallen:
        return _("{name}'s {card} does not count: they ran out of cards.", name=name, card=card)
    if table.rules.winner == "table":
        return _("{name}'s {card} must wait: it counts again once the war is over.", name=name, card=card)
    if seat in table.warred:
        return _("{name}'s {card} does not count: it was beaten in an earlier battle.", name=name, card=card)
    return _("{name}'s {card} does not count: only a fighter can win a war.", name=name, card=card)


def moment(table: PlayView, reveal: RevealView, names: Names, _: Words) -> str | None:
    """One line on the most notable thing in this step."""
    if reveal.taker is None:
        if table.fighters and table.battles:
            at_stake = _.plural("{n} card is at stake.", "{n} cards are at stake.", reveal.pot)
            return f"🔥 {war_name(table, _)} {at_stake}"
        return None
    losers = [seat for seat, hand in enumerate(table.hands) if hand.face_up and seat != reveal.taker]
    held = [hand.held for hand in table.hands]
    change = table.lead_change
    if out := [seat for seat in losers if not held[seat]]:
        return "💀 " + _("Knocked out: {names}.", names=names.several(out))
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
    if change:
        return "👑 " + _("{name} takes the lead.", name=names[change.seat])
    if table.battles > 1:
        return "🔥 " + _.plural("That war took {n} battle.", "That war took {n} battles.", table.battles)
    return None


def hidden_loss(table: PlayView, losers: list[int], names: Names, _: Words) -> str | None:
    seat = max(losers, key=lambda seat: (table.hands[seat].jokers_lost, table.hands[seat].aces_lost))
    if jokers := table.hands[seat].jokers_lost:
        return _.plural(
            "{name} lost {n} joker face down!", "{name} lost {n} jokers face down!", jokers, name=names[seat]
        )
    if aces := table.hands[seat].aces_lost:
        return _.plural("{name} lost {n} ace face down!", "{name} lost {n} aces face down!", aces, name=names[seat])
    return None
