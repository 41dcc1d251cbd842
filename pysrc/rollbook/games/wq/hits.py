"""The hit die, and what follows from any blow that gets through, by weapon or by power."""

from collections import Counter
from fractions import Fraction

from rollbook.dice.source import Dice
from rollbook.games.wq.clash import Clash, Opposed, spends
from rollbook.rules.fields import Choice
from rollbook.rules.odds import Odds
from rollbook.rules.reference import Note, Reference, Table
from rollbook.rules.result import Die, Effect, Outcome, Result
from rollbook.rules.rulings import Ruling, Switch
from rollbook.rules.words import counted
from rollbook.rules.working import Sum

DEATH_BLOWS = Ruling(
    "wq.death_blows",
    "Death blows",
    "The player announces one before rolling. If it falls short it is read as a called critical, "
    "so it may still be normal or poor. In a game without them, every call for one is read that "
    "way.",
    ((1, "allowed", "Allowed"), (2, "none", "A game without death blows")),
)
BANDS = Ruling(
    "wq.hit_die",
    "Reading the hit die",
    "The bands go by the die plus Hit Bonus and specialisation, but a natural 1 is always poor and "
    "a natural 20 grants any call. With nothing called, 16 or more is a normal hit. Half "
    "damage rounds down. The total of a natural 20 still shows its bonus, which ranks two 20s.",
)
AGGRAVATED = Ruling(
    "wq.aggravated",
    "Aggravated damage",
    "Each turn deals the hit’s damage again, but never more than a normal hit’s. The GM may "
    "change the amount.",
)

HIT_DIE = Table(
    "The hit die",
    ("d20 + Hit Bonus", "Hit", "Damage"),
    (
        ("Natural 1, or up to 9", "Poor", "Half"),
        ("10–15", "Normal", "Full"),
        ("16 or more, or natural 20", "Critical, if called", "Critical"),
        ("22 or more, or natural 16–20", "Death blow, if called", "Kills"),
    ),
)
OUTCOMES = (
    Outcome(6, "death_blow", "Death blow", "great"),
    Outcome(5, "critical", "Critical hit", "great"),
    Outcome(4, "normal", "Normal hit", "good"),
    Outcome(3, "poor", "Poor hit"),
    Outcome(2, "miss", "Miss", "bad"),
    Outcome(1, "botch", "Botch", "dire"),
)
_LABELS = {outcome.key: outcome.label for outcome in OUTCOMES}
CALLS = ((1, "none", "Nothing"), (2, "critical", "A critical"), (3, "death_blow", "A death blow"))
LINGERING = (
    (1, "none", "None"),
    (2, "aces", "Lasts a turn for each ace"),
    (3, "bleeding", "Bleeds until closed"),
)


def band(face: int, total: int, called: str) -> str:
    if face == 1:
        return "poor"
    if called == "death_blow" and (face >= 16 or total >= 22):
        return "death_blow"
    if face == 20 or total >= 16:
        return "normal" if called == "none" else "critical"
    return "normal" if total >= 10 else "poor"


def lingers(kind: str, damage: int, aces: int) -> Effect | None:
    """The aggravated damage that a hit leaves; a bleeding wound has no count of turns."""
    if kind == "bleeding" and damage:
        label = f"Bleeds for {damage} a turn until closed"
        return Effect(label, "aggravated", damage, "target", {"turns": None})
    if kind == "aces" and damage and aces:
        label = f"{damage} more damage a turn for {counted(aces, 'turn')}"
        return Effect(label, "aggravated", damage, "target", {"turns": aces})
    return None


class Blow(Opposed):
    """An attack or a spell. Each says what it costs, and how its damage is made up."""

    called = Choice("Called before the roll", "none", CALLS, code=20)
    aggravated = Choice(
        "Aggravated damage", "none", LINGERING, code=21, section="Aggravated damage"
    )
    death_blows = Switch(DEATH_BLOWS, code=22)

    def cost(self) -> int:
        raise NotImplementedError

    def normal_damage(self, successes: int) -> Sum:
        raise NotImplementedError

    def critical_damage(self, successes: int) -> Sum:
        raise NotImplementedError

    def to_defend(self) -> tuple[str, ...]:
        """What the target is told to roll, where the rules say."""
        return ()

    def call(self) -> str:
        barred = self.called == "death_blow" and self.death_blows == "none"
        return "critical" if barred else self.called

    def damage(self, hit: str, successes: int) -> Sum:
        if hit in ("critical", "death_blow"):
            return self.critical_damage(successes).at_least(0)
        damage = self.normal_damage(successes).at_least(0)
        half = damage.total // 2
        return damage.then(f"halved to {half}", half) if hit == "poor" else damage

    def bands(self) -> Counter[str]:
        bonus, call = self.hit_bonuses().total, self.call()
        return Counter(band(face, face + bonus, call) for face in range(1, 21))


def _reading(given: Blow, face: int, total: int, hit: str) -> str:
    if face == 1:
        return "A natural 1 is always a poor hit."
    if hit == "death_blow":
        return f"{'A natural 16' if face >= 16 else 'A total of 22'} or more lands the death blow."
    reading = {
        "poor": "9 or less is a poor hit.",
        "normal": "10 to 15 is a normal hit.",
        "critical": "16 or more lands a called critical.",
    }[hit]
    if hit == "normal" and (total >= 16 or face == 20):
        return "With nothing called, even 16 or more is a normal hit."
    if hit == "critical" and face == 20:
        reading = "A natural 20 lands a called critical, whatever the total."
    if given.called != "death_blow":
        return reading
    why = "falls short" if given.call() == "death_blow" else "is not allowed in this game"
    return f"The death blow {why}, and counts as a called critical. {reading}"


def _missed(given: Blow, clash: Clash) -> Result:
    verdict = {
        "botch": "A botch: it goes wrong, and nothing lands.",
        "failure": "Too few successes to land.",
        "stopped": f"{given.defender or 'The defender'} turns it aside.",
    }[clash.outcome]
    outcome = "botch" if clash.outcome == "botch" else "miss"
    values = clash.values() | {"damage": 0, "stamina": given.cost()}
    return Result(outcome, verdict, values, clash.working, (spends(given.cost()),), dice=clash.dice)


def strike(given: Blow, dice: Dice) -> Result:
    clash = given.clash(dice)
    if clash.outcome != "success":
        return _missed(given, clash)
    face, bonuses = dice.roll(20, "Hit die"), given.hit_bonuses()
    total = Sum("Hit die").plus("rolled", face)
    if face > 1:
        total = Sum(total.label, total.pieces + bonuses.pieces, face + bonuses.total)
    hit = band(face, total.total, given.call())
    damage = given.damage(hit, clash.attack.successes)
    target = given.defender or "The target"
    effects = [spends(given.cost())]
    if hit == "death_blow":
        heading, verdict = "", f"{target} is slain outright."
        effects.append(Effect("Slain by a death blow", "death_blow", damage.total, "target"))
    else:
        heading = f"{_LABELS[hit]}: {damage.total} damage"
        verdict = f"{target} loses {damage.total} HP."
        effects.append(Effect(f"Take {damage.total} damage", "damage", damage.total, "target"))
        each_turn = min(damage.total, given.damage("normal", clash.attack.successes).total)
        if wound := lingers(given.aggravated, each_turn, clash.attack.aces):
            effects.append(wound)
            verdict += f" {wound.label}."
    return Result(
        hit,
        verdict,
        clash.values() | {"hit": total.total, "damage": damage.total, "stamina": given.cost()},
        (*clash.working, total, _reading(given, face, total.total, hit), damage),
        tuple(effects),
        heading=heading,
        dice=(*clash.dice, Die(20, face, "Hit die")),
    )


def strike_opening(given: Blow, dice: Dice) -> Result:
    clash = Clash(given.pool().throw(dice), None)
    if not clash.attack.standing:
        return _missed(given, clash)
    called = {"none": "", "critical": " A critical is called."}.get(
        given.call(), " A death blow is called."
    )
    normal = given.damage("normal", clash.attack.successes).total
    return clash.awaiting(
        " ".join((called, f"A normal hit would deal {normal}.", *given.to_defend()))
    )


def expected_damage(given: Blow) -> Fraction:
    """Over every roll, misses too. A death blow counts as the critical that it would be."""
    odds, bands = given.clash_odds(), given.bands()
    dealt = sum(
        ways * faces * given.damage(hit, successes).total
        for successes, ways in odds.through.items()
        for hit, faces in bands.items()
    )
    return Fraction(dealt, odds.whole * 20)


def strike_odds(given: Blow) -> Odds:
    odds = given.clash_odds()
    through = sum(odds.through.values())
    chances = {hit: Fraction(through * n, odds.whole * 20) for hit, n in given.bands().items()}
    chances["miss"] = Fraction(odds.failure + odds.stopped, odds.whole)
    chances["botch"] = Fraction(odds.botch, odds.whole)
    counting = ", with a death blow as a critical" if "death_blow" in chances else ""
    expected = f"Expected damage {float(expected_damage(given)):.1f}, misses included{counting}."
    return Odds(
        chances, (*given.to_defend(), *odds.working, f"Costs {given.cost()} stamina.", expected)
    )


CALLING = Note(
    "wq.calling",
    "Criticals and death blows",
    Reference(
        "Neither happens by luck alone: call it before the dice are rolled.",
        (
            "Calling costs nothing. The action must still succeed and beat the defence; then a "
            "hit die of 16 or more, with its bonus, lands a critical. A death blow needs 16 on "
            "the die itself, or 22 with the bonus, and kills whatever HP are left.",
        ),
        rulings=(DEATH_BLOWS,),
        words="crit called shot kill instant death no death blow game",
    ),
)
