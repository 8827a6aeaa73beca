"""The pages that count: Dashboard, Trend and Anomalies."""

from collections.abc import Iterable, Mapping

from starlette.responses import Response

from sportello.monitor.log import indicators as kinds
from sportello.monitor.log.indicators import Indicator, indicators_of, slow_turns
from sportello.monitor.log.reader import Reader
from sportello.monitor.log.tally import Tally
from sportello.monitor.periods import Bucket
from sportello.monitor.trend import Trend
from sportello.monitor.visit import Visit


async def dashboard(visit: Visit) -> Response:
    span, buckets = visit.period.span, visit.period.slices() or await _buckets(visit)

    def read(reader: Reader) -> tuple[Tally, list[Tally]]:
        whole = reader.tally(span, with_names=True)
        is_charted = whole.total and len(buckets) > 1
        charted = buckets if is_charted else ()
        return whole, [reader.total(bucket.span) for bucket in charted]

    tally, parts = await visit.log.read(read)
    return await visit.render(
        "dashboard.html",
        tally=tally,
        chart=Trend(visit, buckets, parts).turns() if parts else None,
        indicators=indicators_of(await visit.log.rows()),
        shown=kinds.ON_THE_DASHBOARD,
    )


async def trend(visit: Visit) -> Response:
    """A single day is one row of the table, but is charted by the time of day."""

    async def over(buckets: list[Bucket]) -> Trend:
        tallies = await visit.log.read(lambda reader: [reader.tally(each.span) for each in buckets])
        return Trend(visit, buckets, tallies)

    table = await over(await _buckets(visit))
    slices = visit.period.slices() if len(table.points) == 1 else []
    series = _chosen(indicators_of(await visit.log.rows()), kinds.IN_THE_TREND)
    return await visit.render(
        "trend.html", table=table, trend=await over(slices) if slices else table, series=series
    )


async def anomalies(visit: Visit) -> Response:
    span, limit = visit.period.span, visit.settings.slow_ms
    tally = await visit.log.read(lambda reader: reader.tally(span))
    available = indicators_of(await visit.log.rows()) | {"slow": slow_turns(limit)}
    return await visit.render(
        "anomalies.html",
        counts={key: tally.counts[key] for key in available} | {"slow": tally.at_least(limit)},
        anomalies=_chosen(available, kinds.ANOMALIES),
        quality=_chosen(available, kinds.QUALITY),
    )


async def _buckets(visit: Visit) -> list[Bucket]:
    period = visit.period
    return period.buckets(await visit.log.read(lambda reader: reader.extent(period.span)))


def _chosen(available: Mapping[str, Indicator], keys: Iterable[str]) -> list[Indicator]:
    return [available[key] for key in keys if key in available]
