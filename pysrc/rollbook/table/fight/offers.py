"""Rolls that were made elsewhere, such as in a forum thread. A fight takes each only once."""

from rollbook.errors import RollbookError
from rollbook.rules.fight import moves
from rollbook.rules.roll import Roll
from rollbook.table.fight.results import kept
from rollbook.table.fight.rolling import waiting_rolls
from rollbook.table.fight.saved import Bout, open_fight, put_fight
from rollbook.table.records import Record
from rollbook.table.sharing import roll_payload
from rollbook.table.table import Draft


def taken_keys(fight: Record) -> list[str]:
    taken = fight.data.get("taken")
    return taken if isinstance(taken, list) else []


def awaits(bout: Bout, roll: Roll, actor_id: str) -> bool:
    """Whether this is the very roll that the fight has stopped for."""
    wanted = waiting_rolls(bout).get(actor_id)
    return wanted is not None and wanted.prompt.rule == roll.setup.rule.id


async def offer_roll(
    draft: Draft, fight_id: str, roll: Roll, key: str, actor_id: str, target_id: str = ""
) -> None:
    """Answers the waiting roll with it if it can; otherwise applies its effects."""
    bout = await open_fight(draft, fight_id)
    if key in taken_keys(bout.record):
        raise RollbookError("That roll is already in this fight.")
    if roll.setup.rule.game not in ("", bout.game):
        raise RollbookError("That roll belongs to another game.")
    rolled = kept(roll, roll_payload(roll))
    if bout.at.question and awaits(bout, roll, actor_id):
        at = moves.answer(bout.at, bout.at.question.key, {actor_id: rolled})
    else:
        at = moves.take_posted(bout.at, actor_id, roll.setup.title, rolled, target_id)
    draft.put((await put_fight(draft, bout, at)).but(taken=[*taken_keys(bout.record), key]))
