from sportello.dialogue.slot_filling import extract_slots


async def hear_with_repair(scene, message):
    scene.log(await extract_slots(scene, scene.tracker))
