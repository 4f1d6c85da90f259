"""Games as JSON: the record of a match, and the stacked deal."""

from dataclasses import asdict, dataclass
from typing import Any, TypeVar, get_args

from bot.rules.cards import RANK_NAMES, Card
from bot.rules.deal import LATEST_FORMAT, Deal
from bot.rules.options import MAX_CARDS, MAX_SEATS, MIN_SEATS, Invalid, Rules, check_choice, quoted
from bot.rules.shuffle import SECRET_BYTES
from bot.rules.state import End, Game, Hand, Outcome

FORMAT = 1
"""The format of a deal that names none."""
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
        "result": asdict(record.outcome),
    }


def read_record(data: Json) -> Record:
    version = entry(data, "format", int)
    if version > LATEST_FORMAT:
        raise Invalid(f"this record has format {version}, from a newer Karas; upgrade to read it")
    return Record(read_deal(data), entry(data, "seal", str), read_outcome(entry(data, "result", dict)))


def write_deal(deal: Deal) -> Json:
    return ({} if deal.format == FORMAT else {"format": deal.format}) | {
        "secret": deal.secret.hex(),
        "seats": deal.seats,
        "cards": deal.cards,
        "rules": asdict(deal.rules),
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
        check_choice("each part of a stacked deal", name, ("rules", "piles"))
    rules = Rules.from_json(of_kind("rules", data.get("rules", {}), dict))
    piles = [of_kind("each pile", pile, list) for pile in entry(data, "piles", list)]
    if not MIN_SEATS <= len(piles) <= MAX_SEATS:
        raise Invalid(f"a deal needs {MIN_SEATS} to {MAX_SEATS} piles, not {len(piles)}")
    if not all(piles):
        raise Invalid(f"the pile of seat {piles.index([])} is empty")
    if (cards := sum(map(len, piles))) > MAX_CARDS:
        raise Invalid(f"a deal holds at most {MAX_CARDS} cards, not {cards}")
    return Game(rules, bytes(SECRET_BYTES), tuple(Hand(tuple(map(read_card, pile))) for pile in piles))


def read_card(name: object) -> Card:
    rank = RANKS.get(str(name).strip().upper())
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
