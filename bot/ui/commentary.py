"""What happened in a step, why, and whether it matters."""

from bot.locales import Words
from bot.match.story import Story
from bot.rules.cards import ACE, JOKER
from bot.rules.state import Hand, Reveal
from bot.ui import phrases
from bot.ui.names import Names


def war_name(story: Story, _: Words) -> str:
    """Names the war by its battles, counting one that is about to be fought."""
    if not story.warred:
        return ""
    battles = story.battles + bool(story.game.fighters)
    if battles <= 3:
        return (_("War!"), _("War!"), _("Double war!"), _("Triple war!"))[battles]
    return _("War ×{battles}!", battles=battles)


def headline(story: Story, reveal: Reveal, names: Names, _: Words) -> str:
    if story.game.fighters:
        fighters = names.several(story.game.fighters)
        if reveal.fought and not draws_in_others(story, reveal):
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


def explanation(story: Story, reveal: Reveal, names: Names, _: Words) -> str | None:
    """Why the highest card on the table is not the one that counts."""
    said = []
    if reveal.fell:
        said.append(_("Too few cards for a battle, so out of the game: {names}.", names=names.several(reveal.fell)))
    contenders = story.game.fighters if reveal.taker is None else (reveal.taker,)
    ranks = {seat: hand.face_up[-1].rank for seat, hand in enumerate(reveal.hands) if hand.face_up}
    best = max((ranks[seat] for seat in contenders), default=JOKER)
    passed_over = [seat for seat, rank in ranks.items() if rank >= best and seat not in (*contenders, *reveal.fell)]
    if passed_over:
        seat = max(passed_over, key=ranks.__getitem__)
        said.append(why_not(story, reveal.hands[seat], seat, names, _))
    elif draws_in_others(story, reveal):
        said.append(_("The highest cards still showing tie, so a new war begins."))
    elif reveal.taker is not None and story.warred and reveal.taker not in (*reveal.fought, *reveal.tied):
        said.append(_("After the war, the highest card still showing was a bystander's."))
    return " ".join(said) or None


def draws_in_others(story: Story, reveal: Reveal) -> bool:
    """Whether a battle has led to a war with someone who did not fight it."""
    return bool(reveal.fought) and not set(story.game.fighters) <= set(reveal.fought)


def why_not(story: Story, hand: Hand, seat: int, names: Names, _: Words) -> str:
    card, name = phrases.card(hand.face_up[-1], _), names[seat]
    if hand.fallen:
        return _("{name}'s {card} does not count: they ran out of cards.", name=name, card=card)
    if story.game.rules.winner == "table":
        return _("{name}'s {card} must wait: it counts again once the war is over.", name=name, card=card)
    if seat in story.warred:
        return _("{name}'s {card} does not count: it was beaten in an earlier battle.", name=name, card=card)
    return _("{name}'s {card} does not count: only a fighter can win a war.", name=name, card=card)


def moment(story: Story, reveal: Reveal, names: Names, _: Words) -> str | None:
    """One line on the most notable thing in this step."""
    if reveal.taker is None:
        if story.game.fighters and story.battles:
            at_stake = _.plural("{n} card is at stake.", "{n} cards are at stake.", reveal.pot)
            return f"🔥 {war_name(story, _)} {at_stake}"
        return None
    losers = [seat for seat, hand in enumerate(reveal.hands) if hand.laid and seat != reveal.taker]
    held = [hand.held for hand in story.game.hands]
    change = story.lead_change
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
    if loss := hidden_loss(reveal, losers, names, _):
        return "😱 " + loss
    if last := [seat for seat in losers if held[seat] == 1]:
        return "😰 " + _("Down to the last card: {names}.", names=names.several(last))
    if change:
        return "👑 " + _("{name} takes the lead.", name=names[change.seat])
    if story.battles > 1:
        return "🔥 " + _.plural("That war took {n} battle.", "That war took {n} battles.", story.battles)
    return None


def hidden_loss(reveal: Reveal, losers: list[int], names: Names, _: Words) -> str | None:
    """Told only of a pot that is taken: until then, a face-down card is a secret."""

    def lost(seat: int, rank: int) -> int:
        hand = reveal.hands[seat]
        return sum(card.rank == rank for card in hand.laid) - sum(card.rank == rank for card in hand.face_up)

    seat = max(losers, key=lambda seat: (lost(seat, JOKER), lost(seat, ACE)))
    if jokers := lost(seat, JOKER):
        return _.plural(
            "{name} lost {n} joker face down!", "{name} lost {n} jokers face down!", jokers, name=names[seat]
        )
    if aces := lost(seat, ACE):
        return _.plural("{name} lost {n} ace face down!", "{name} lost {n} aces face down!", aces, name=names[seat])
    return None
