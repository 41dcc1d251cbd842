"""Seeing and not being seen."""

from fractions import Fraction
from math import floor

from rollbook.dice.source import Dice
from rollbook.games.dq.light import LIGHT_ROWS, LIGHTS, hexes, light_choice, remoteness
from rollbook.games.dq.lookup import band, ranges
from rollbook.games.dq.percentile import SUCCESS_OR_FAILURE, attempt, pass_or_fail, shown
from rollbook.games.dq.scores import HIGHEST_SCORE, maybe_spell, score, spell_rank, winded
from rollbook.rules.fields import Amount, Choice, Number, Tick
from rollbook.rules.inputs import Inputs, Modified
from rollbook.rules.odds import Odds
from rollbook.rules.reference import Note, Reference, Table
from rollbook.rules.result import Outcome, Prompt, Result
from rollbook.rules.rule import Rule
from rollbook.rules.rulings import Ruling
from rollbook.rules.words import figure, signed
from rollbook.rules.working import Sum

SUSPICION = (
    "No reason to expect anything",
    "A vague sense that something may be about",
    "Suspects it is somewhere in the area",
    "Believes it is close",
    "Knows just where to look",
)
CONCEALMENT = tuple(
    (rank, Fraction(10 - step, 2)) for step, rank in enumerate((1, 3, 6, 8, 11, 13, 16, 18, 20))
)
PACES = {"still": 0, "half": -5, "full": -10, "running": -20}
_PACE_OPTIONS = (
    (1, "still", "Keeping still"),
    (2, "half", "Up to half TMR"),
    (3, "full", "Up to full TMR"),
    (4, "running", "Running"),
)
_NO_CLUE = "Nothing can be seen, and there is no sound, smell or warmth to go by."


def times_factor(name: str, value: int, factor: Fraction, why: str = "") -> Sum:
    """A characteristic times a difficulty factor, rounded down."""
    rounded = " rounded down" if value * factor % 1 else ""
    words = f"{name} {figure(value)} × {figure(factor)}{why}{rounded}"
    return Sum("Chance").term(words, floor(value * factor))


class Perception(Modified):
    factor = Amount(
        "Difficulty factor",
        1,
        parts=2,
        high=10,
        code=2,
        hint="1 expects nothing, 2 is vaguely wary, 3 suspects, 4 believes it is close, "
        "5 knows where to look.",
        shown=lambda given: given.concealment is None,
    )
    light = light_choice(code=3)
    distance = hexes(code=4)
    pc = score("pc", code=1)
    moving = Tick("Target is moving", code=5, section="The target")
    winded = Tick("Target is panting, with no FT left", code=6, section="The target")
    sheltered = Tick("Target is in a sheltered hex", code=7, section="The target")
    invisible = Tick("Target is invisible", code=8, section="The target")
    concealment = maybe_spell("Rank of a concealing spell", code=10, section="The target")
    other_clues = Tick(
        "There is a sound, smell or warmth to go by",
        True,
        code=9,
        shown=lambda given: given.unseen,
    )
    busy = Amount("Busy: factor lowered by", parts=2, high=5, code=11, section="The observer")

    @property
    def unseen(self) -> bool:
        return self.invisible or self.light == "black"

    @property
    def impossible(self) -> bool:
        return self.unseen and not self.other_clues

    @property
    def chance(self) -> Sum:
        factor = self.factor if self.concealment is None else band(CONCEALMENT, self.concealment)
        parts = [f"factor {figure(factor)}"]
        parts += [f" for a Rank {self.concealment} spell"] * (self.concealment is not None)
        parts += [f", less {figure(self.busy)} for being busy"] * bool(self.busy)
        why = f" ({''.join(parts)})" if parts[1:] else ""
        light = LIGHTS["black" if self.invisible else self.light]
        return self.modified(
            times_factor("PC", self.pc, max(factor - self.busy, Fraction(0)), why)
            .adjust(10, "target panting", self.winded)
            .adjust(10, "target moving", self.moving)
            .adjust(-remoteness(self.distance), f"{self.distance} hexes")
            .adjust(-20, "sheltered hex", self.sheltered)
            .adjust(-light.gloom, "invisible" if self.invisible else light.label.lower())
        )


def perception(given: Perception, dice: Dice) -> Result:
    if given.impossible:
        return Result("impossible", _NO_CLUE)
    return attempt(given.chance, dice, "Perception").result("Notices it.", "Notices nothing.")


def perception_odds(given: Perception) -> Odds:
    if given.impossible:
        return Odds({"impossible": Fraction(1)}, (_NO_CLUE,))
    return pass_or_fail(given.chance)


PERCEPTION = Rule(
    id="dq.perception",
    code=12,
    title="Perception",
    reference=Reference(
        "Notice something hidden, or avoid surprise, on PC times a difficulty factor.",
        (
            "The more the observer expects, the higher the factor. The GM lowers it for someone "
            "who is busy; stopping for a proper look takes a Pass. Against someone already "
            "hidden, the GM may instead have them roll Stealth again when things change.",
            "In pitch black, or against the invisible, there must be some other clue, or there "
            "is no roll at all.",
        ),
        (
            Table("Difficulty factor", ("Factor", "The observer"), list(enumerate(SUSPICION, 1))),
            Table(
                "Modifiers",
                ("Situation", "Modifier"),
                [
                    ("Target is out of FT and panting", "+10"),
                    ("Target is moving", "+10"),
                    ("Each 5 hexes, or part, past the first 5", "−3"),
                    ("Target in a sheltered hex", "−20"),
                    *((label, signed(-gloom)) for label, gloom in LIGHT_ROWS),
                    ("Target is invisible, in place of the light", "−40"),
                ],
            ),
        ),
        (
            Ruling(
                "dq.half_factors",
                "Half factors",
                "A factor may end in a half, and the product rounds down. Being busy cannot take "
                "it below 0.",
            ),
            Ruling(
                "dq.invisible",
                "The invisible",
                "An invisible or wholly hidden figure counts as being in pitch black, in place "
                "of the actual light.",
            ),
        ),
        see=("dq.concealment", "dq.night_vision", "dq.stealth"),
        words="spot notice see hear listen search surprise surprised ambush look",
    ),
    inputs=Perception,
    resolve=perception,
    outcomes=(*SUCCESS_OR_FAILURE, Outcome(3, "impossible", "Impossible", "bad")),
    odds=perception_odds,
    headline=("chance",),
    example={"pc": 10, "factor": 3},
)


class Concealment(Inputs):
    rank = spell_rank("Rank of the concealing spell", code=1)


def concealment(given: Concealment, dice: Dice) -> Result:
    factor = band(CONCEALMENT, given.rank)
    return Result(
        verdict=f"An observer rolls against PC × {figure(factor)}.",
        values={"factor": float(factor)},
        prompts=(Prompt("Perception", "dq.perception", {"concealment": given.rank}, "target"),),
        heading=f"Factor {figure(factor)}",
    )


CONCEALMENT_RULE = Rule(
    id="dq.concealment",
    code=13,
    title="Concealment by Rank",
    reference=Reference(
        "The Perception factor for seeing through a spell such as Walking Unseen.",
        tables=(
            Table(
                "Factor by the spell’s Rank",
                ("Rank", *ranges(dict(CONCEALMENT), 0)),
                [("Factor", *(figure(factor) for _, factor in CONCEALMENT))],
            ),
        ),
        rulings=(
            Ruling(
                "dq.concealment_table",
                "A table without its heading",
                "This reading is a guess. The table’s heading is lost, and since the factor falls "
                "as Rank rises, it is taken as the observer’s against a concealing spell.",
            ),
        ),
        see=("dq.perception",),
        words="walking unseen blending hidden",
    ),
    inputs=Concealment,
    resolve=concealment,
    example={"rank": 6},
)

NIGHT_VISION = Note(
    "dq.night_vision",
    "Night Vision",
    Reference(
        "The talent stretches faint light; it cannot do without it.",
        (
            "Starlight is enough, but in a sealed cave the Adept sees nothing. It is off unless "
            "the player declares it.",
            "Detail grows with Rank: bare outlines at Rank 0, with no faces or small things, up "
            "to reading and fine needlework under the stars at Rank 20.",
        ),
        see=("dq.perception",),
        words="dark darkvision talent celestial",
    ),
)


class Stealth(Modified):
    pace = Choice("Pace", "still", _PACE_OPTIONS, code=7)
    light = light_choice(code=6)
    observer_pc = Number("Observer’s PC", high=HIGHEST_SCORE, code=2, side="other")
    aware = Tick("Observer knows that someone is there", code=3, side="other")
    distance = hexes(code=4)
    base = Number(
        "Stealth chance",
        45,
        low=-999,
        code=1,
        hint="From the sheet: 3 × AG + 5 × Rank, with race, armour and other skills.",
    )
    low = Tick("Kneeling, prone or partly hidden", code=5, section="Situation")
    obscured = Tick("Wholly hidden from view", code=9, section="Situation")
    winded = winded(code=8, section="Situation")

    @property
    def chance(self) -> Sum:
        light = LIGHTS["black" if self.obscured else self.light]
        chance = (
            Sum("Chance")
            .plus("Stealth", self.base)
            .adjust(remoteness(self.distance), f"{self.distance} hexes")
            .adjust(10, "partly hidden", self.low)
            .adjust(light.gloom, "wholly hidden" if self.obscured else light.label.lower())
        )
        if self.observer_pc:
            chance = chance.minus("observer’s PC", self.observer_pc, times=3 if self.aware else 1)
        chance = chance.adjust(PACES[self.pace], "running" if self.pace == "running" else "moving")
        return self.modified(chance.adjust(-10, "out of breath", self.winded))


def stealth(given: Stealth, dice: Dice) -> Result:
    return attempt(given.chance, dice, "Stealth").result("Goes unnoticed.", "Is noticed.")


def stealth_opening(given: Stealth, dice: Dice) -> Result:
    verdict = "The observer’s Perception decides whether it is enough."
    return Result(verdict=verdict, heading=f"Rolled {shown(dice.roll(100, 'Stealth'))} for Stealth")


STEALTH = Rule(
    id="dq.stealth",
    code=14,
    title="Stealth",
    reference=Reference(
        "Go unnoticed: the sheet’s Stealth chance, weighed against light, pace and the observer.",
        (
            "The sheet’s chance is 3 × AG + 5 × Rank, plus the modifiers of race and armour, 2 "
            "for each Rank of Assassin or Spy and 1 for each of Thief, up to 90 + Rank.",
        ),
        (
            Table(
                "Modifiers",
                ("Situation", "Modifier"),
                [
                    ("Each 5 hexes, or part, past the first 5", "+3"),
                    ("Kneeling, prone or partly hidden", "+10"),
                    *((label, signed(gloom)) for label, gloom in LIGHT_ROWS),
                    ("Wholly hidden, in place of the light", "+40"),
                    ("Observer suspects nothing", "−PC"),
                    ("Observer knows that someone is there", "−3 × PC"),
                    *((label, signed(PACES[key])) for _, key, label in _PACE_OPTIONS[1:]),
                    ("No FT left", "−10"),
                ],
            ),
        ),
        (
            Ruling(
                "dq.stealth_ceiling",
                "Stealth and the ceiling",
                "The ceiling of 90 + Rank limits the sheet’s chance. These modifiers come after "
                "it, and can take the chance higher. Someone who is both Assassin and Spy counts "
                "both.",
            ),
        ),
        see=("dq.perception",),
        words="sneak hide creep silent quietly",
    ),
    inputs=Stealth,
    resolve=stealth,
    opening=stealth_opening,
    outcomes=SUCCESS_OR_FAILURE,
    odds=lambda given: pass_or_fail(given.chance),
    headline=("chance",),
    example={"base": 60, "observer_pc": 10, "pace": "half"},
)
