"""The rolls that a combatant can make besides the fight's own."""

from rollbook.rules.fight import Fighter
from rollbook.rules.result import Prompt
from rollbook.table.fight.saved import Bout
from rollbook.table.table import Reader


async def prompts_of(reader: Reader, bout: Bout, fighter: Fighter) -> dict[str, Prompt]:
    return dict(bout.at.fight.rules.prompts(bout.at.fight, fighter))
