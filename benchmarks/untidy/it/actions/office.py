from sportello import Context, action


@action
def action_buy_ticket(
    ctx: Context, city: str, passengers: int, name: str, discount: str | None = None
) -> None:
    ctx.say(f"Emesso: {passengers} per {city}, a nome {name}, sconto {discount or 'nessuno'}.")
    for slot in ("city", "passengers", "name", "discount"):
        ctx.set_slot(slot, None)


@action
def action_report_lost(ctx: Context, item: str, name: str) -> None:
    ctx.say(f"Segnalato: {item}, a nome {name}.")
    for slot in ("item", "name"):
        ctx.set_slot(slot, None)
