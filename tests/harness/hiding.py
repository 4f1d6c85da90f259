"""The same table as anyone can see it, with every card that is face down replaced."""

from dataclasses import replace

from bot.rules.cards import Card


def blank(pile):
    return (Card(2),) * len(pile)


def hidden_hand(hand, laid_too=True):
    laid = hand.face_up + blank(hand.laid[len(hand.face_up) :]) if laid_too else hand.laid
    return hand._replace(draw_pile=blank(hand.draw_pile), won_pile=blank(hand.won_pile), laid=laid)


def hidden_game(game):
    return replace(game, secret=b"?", shuffles=-1, landmark=(), hands=tuple(map(hidden_hand, game.hands)))


def with_other_hidden_cards(match):
    game, reveal = match.story.game, match.story.reveal
    if reveal:
        # Outside Tactics, the commentary may tell of face-down cards once their pot is taken.
        laid_too = game.rules.tactics or reveal.taker is None
        reveal = replace(reveal, hands=tuple(hidden_hand(hand, laid_too) for hand in reveal.hands))
    return replace(match, story=replace(match.story, game=hidden_game(game), reveal=reveal))
