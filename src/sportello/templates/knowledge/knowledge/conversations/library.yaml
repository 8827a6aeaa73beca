conversations:
  short_visit:
    steps:
      - {user: greeting, bot: welcome}
      - {user: farewell, bot: goodbye}
