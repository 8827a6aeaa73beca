async def before_listening(scene):
    return False
