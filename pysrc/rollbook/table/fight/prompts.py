"""The rolls that a combatant can make besides the fight's own."""

from rollbook.rules.fight import Fighter
from rollbook.rules.result import Prompt
from rollbook.table.characters import find_sheet
from rollbook.table.fight.saved import Bout
from rollbook.table.house.book import fight_prompts, has_rolls
from rollbook.table.table import Reader


async def prompts_of(reader: Reader, bout: Bout, fighter: Fighter) -> dict[str, Prompt]:
    own = dict(bout.at.fight.rules.prompts(bout.at.fight, fighter))
    campaign = await reader.campaign(bout.game, bout.record.campaign)
    if not has_rolls(campaign):
        return own
    opened = bout.characters.get(fighter.id)
    values = find_sheet(bout.game).names_of(fighter.sheet)
    return own | fight_prompts(campaign, opened.record.id if opened else "", values)
