"""What repair does as a turn ends: return to an open task, or offer a person."""

from sportello.core.events import Event
from sportello.dialogue.notes import MISSES, OFFER, READ_BACK
from sportello.dialogue.repair import phrases
from sportello.dialogue.repair.acts import note
from sportello.dialogue.repair.tasks import resume, task_title, waiting_tasks
from sportello.dialogue.scene import Scene

RESUME, PERSON = "resume", "person"


async def before_listening(scene: Scene) -> bool:
    """Returns true when it has taken a task up again, so that the policies must vote anew."""
    tasks = [] if scene.tracker.state.loop else waiting_tasks(scene)
    if is_last_straw(scene):
        note(scene, "offer_person", f"{scene.repair.misses} messages in a row were not understood")
        question = scene.say(phrases.OFFER_PERSON, scene.yes_no_buttons())
        # A yes now answers this question, and must not confirm a form's values.
        forgotten = READ_BACK.erase(scene.tracker)
        scene.log([MISSES.write(None), OFFER.write(PERSON), *forgotten, *question])
        return False
    if tasks and not tasks[-1]["ask_first"]:
        await resume(scene, "the interruption is over")
        return True
    scene.log(_count_miss(scene))
    if tasks:
        title = task_title(scene.domain.forms[tasks[-1]["form"]])
        note(scene, "offer_resume", f"{tasks[-1]['form']} was set aside")
        question = scene.say(phrases.OFFER_RESUME, scene.yes_no_buttons(), task=title)
        scene.log([OFFER.write(RESUME), *question])
    return False


def is_last_straw(scene: Scene) -> bool:
    settings, misses = scene.repair, MISSES.read(scene.tracker) or 0
    return settings.offer_person and scene.turn.fell_back and misses + 1 >= settings.misses


def _count_miss(scene: Scene) -> list[Event]:
    if not scene.turn.fell_back:
        return MISSES.erase(scene.tracker)
    return [MISSES.write((MISSES.read(scene.tracker) or 0) + 1)]
