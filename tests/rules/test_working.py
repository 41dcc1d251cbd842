from fractions import Fraction

from rollbook.rules.odds import tally
from rollbook.rules.words import percent
from rollbook.rules.working import Sum


def test_a_sum_keeps_the_name_of_every_term_and_step():
    chance = Sum("Chance").plus("PS", 23, times=2).minus("load", 4).adjust(-10, "dark")
    chance = chance.adjust(5, "aid", when=False).at_most(30).adjust(3, "luck").at_least(0)
    assert str(chance) == (
        "Chance: 2 × PS 23 − load 4 − 10 (dark) = 32, capped at 30, then + 3 (luck) = 33"
    )
    assert chance.total == 33


def test_a_lone_term_is_not_said_twice():
    assert Sum("Skill").plus("skill", 63).arithmetic == "skill 63"


def test_a_percentage_never_hides_a_possibility():
    chances = [0, Fraction(1, 10**6), Fraction(1, 3), 1 - Fraction(1, 10**6), 1]
    assert list(map(percent, chances)) == ["0%", "<0.1%", "33.3%", ">99.9%", "100%"]


def test_tally_weighs_sequences_of_different_lengths():
    def judge(dice):
        return "miss" if dice.roll(2) == 1 else dice.roll(3) == 3

    assert tally(judge) == {"miss": Fraction(1, 2), False: Fraction(1, 3), True: Fraction(1, 6)}
