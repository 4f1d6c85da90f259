"""Games as JSON: the record of a match, and the stacked deal."""

from dataclasses import asdict, dataclass
from typing import Any, TypeVar, get_args

from bot.rules.cards import RANK_NAMES, Card
from bot.rules.deal import LATEST_FORMAT, Deal
from bot.rules.game import open_cards
from bot.rules.options import MAX_CARDS, MAX_SEATS, MIN_SEATS, TACTICS_SEATS, Invalid, Rules, check_choice, quoted
from bot.rules.shuffle import SECRET_BYTES
from bot.rules.state import Choices, End, Game, Hand, Outcome

FORMAT = 1
"""The format of a stored deal that names none."""
RANKS = {name: rank for rank, name in RANK_NAMES.items()}
KIND_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number"}

Json = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Record:
    """A deal, and two claims about it that anyone can check."""

    deal: Deal
    seal: str
    outcome: Outcome
    choices: tuple[Choices, ...] = ()
    """In Tactics, those of every round."""

    def contradiction(self, replayed: Outcome) -> str | None:
        """What is false in this record, given how its deal really plays."""
        if self.seal != self.deal.seal:
            return "the seal does not match the secret and the options"
        for name, claimed in asdict(self.outcome).items():
            if claimed != (found := getattr(replayed, name)):
                return f"the result gives {name} as {quoted(claimed)}, but the deal plays to {quoted(found)}"
        return None


def write_record(record: Record) -> Json:
    return {
        "format": record.deal.format,
        "seal": record.seal,
        **write_deal(record.deal),
        **({"choices": write_choices(record.choices)} if record.deal.rules.tactics else {}),
        "result": asdict(record.outcome),
    }


def read_record(data: Json) -> Record:
    version = entry(data, "format", int)
    if version > LATEST_FORMAT:
        raise Invalid(f"this record has format {version}, from a newer Karas; upgrade to read it")
    # Capitals are the same hex digits, and must not pass for a false seal.
    deal, seal = read_deal(data), entry(data, "seal", str).lower()
    return Record(deal, seal, read_outcome(entry(data, "result", dict)), read_choices(data))


def write_deal(deal: Deal) -> Json:
    return ({} if deal.format == FORMAT else {"format": deal.format}) | {
        "secret": deal.secret.hex(),
        "seats": deal.seats,
        "cards": deal.cards,
        "rules": deal.rules.to_json(),
    }


def read_deal(data: Json) -> Deal:
    digits = entry(data, "secret", str)
    try:
        secret = bytes.fromhex(digits)
    except ValueError:
        raise Invalid(f"secret must be {2 * SECRET_BYTES} hexadecimal digits") from None
    rules = Rules.from_json(entry(data, "rules", dict))
    return Deal(rules, entry(data, "seats", int), entry(data, "cards", int), secret, data.get("format", FORMAT))


def read_outcome(data: Json) -> Outcome:
    check_choice("end", entry(data, "end", str), get_args(End))
    winners = tuple(of_kind("each winner", seat, int) for seat in entry(data, "winners", list))
    return Outcome(data["end"], winners, entry(data, "rounds", int), entry(data, "battles", int))


def read_stacked(data: Json) -> Game:
    """A game from piles of ranks. It has no secret, so any shuffles use zeros for one."""
    for name in data:
        check_choice("each part of a stacked deal", name, ("rules", "piles", "choices"))
    rules = Rules.from_json(of_kind("rules", data.get("rules", {}), dict))
    piles = [of_kind("each pile", pile, list) for pile in entry(data, "piles", list)]
    most = TACTICS_SEATS if rules.tactics else MAX_SEATS
    if not MIN_SEATS <= len(piles) <= most:
        raise Invalid(f"a deal needs {MIN_SEATS} to {most} piles, not {len(piles)}")
    if not all(piles):
        raise Invalid(f"the pile of seat {piles.index([])} is empty")
    if (cards := sum(map(len, piles))) > MAX_CARDS:
        raise Invalid(f"a deal holds at most {MAX_CARDS} cards, not {cards}")
    return open_cards(Game(rules, bytes(SECRET_BYTES), tuple(Hand(tuple(map(read_card, pile))) for pile in piles)))


def write_choices(rounds: tuple[Choices, ...]) -> list[list[str | None]]:
    return [[None if rank is None else RANK_NAMES[rank] for rank in choices] for choices in rounds]


def read_choices(data: Json) -> tuple[Choices, ...]:
    """Those of a record or of a stacked deal."""
    rounds = []
    for number, names in enumerate(of_kind("choices", data.get("choices", []), list), 1):
        try:
            rounds.append(
                tuple(None if name is None else read_card(name).rank for name in of_kind("choices", names, list))
            )
        except Invalid as error:
            raise Invalid(f"in round {number}, {error}") from None
    return tuple(rounds)


def read_card(name: object) -> Card:
    rank = RANKS.get(str(name).strip().upper()) if isinstance(name, str | int) else None
    if rank is None:
        raise Invalid(f"{quoted(name)} is not a rank; the ranks are {' '.join(RANKS)}")
    return Card(rank)


def entry(data: Json, name: str, kind: type[T]) -> T:
    if name not in data:
        raise Invalid(f"{name} is missing")
    return of_kind(name, data[name], kind)


def of_kind(name: str, value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise Invalid(f"{name} must be {KIND_NAMES[kind]}, not {quoted(value)}")
    return value
