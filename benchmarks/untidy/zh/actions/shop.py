from sportello import Context, action


@action
def action_order_tea(ctx: Context, drink: str, count: int, note: str | None = None) -> None:
    ctx.say(f"已下单：{count}杯{drink}，备注：{note or '无'}。")
    for slot in ("drink", "count", "note"):
        ctx.set_slot(slot, None)


@action
def action_book_room(ctx: Context, count: int, name: str) -> None:
    ctx.say(f"已预订：{name}，{count}位。")
    for slot in ("count", "name"):
        ctx.set_slot(slot, None)
