"""The hook: its options, and how it knows the game's files."""

from pathlib import Path

from envlight.hooks import Hook, Option, Options, OptionType, Source

from .install import is_dat, is_install

# The largest radius is that of the client's widest landscape setting.
_MAX_RADIUS = 25


class AcHook(Hook):
    name = "ac"
    title = "Asheron's Call"
    presets = {  # noqa: RUF012 (never changed)
        "sunny": "Dereth's first day group, with the game's own keyframes under a generated sky",
        "rainy": "A storm of our own making, with rain and lightning",
    }
    options = (
        Option("day_group", OptionType.TEXT, "A day group's number or name; by default the date chooses"),
        Option("year", OptionType.INTEGER, "The year of the date", minimum=0, maximum=1_000_000),
        Option("day", OptionType.INTEGER, "The day of the year, from 0", minimum=0, maximum=1_000_000),
        Option(
            "server_time", OptionType.TEXT, "A server's clock in seconds; for an ACE server, also now or an ISO time"
        ),
        Option("landblock", OptionType.HEX, "The landblock or cell to start in", minimum=0, maximum=0xFFFFFFFF),
        Option("radius", OptionType.INTEGER, "Landblocks to load on each side", 3, minimum=0, maximum=_MAX_RADIUS),
        Option("environ", OptionType.TEXT, "An AdminEnvirons name or value, such as red-fog", "clear"),
        Option("always_day", OptionType.SWITCH, "Take the sun and ambient at noon, whatever the hour", False),
        Option("weather", OptionType.SWITCH, "Rain and lightning", True),
        Option("fog", OptionType.SWITCH, "Distance fog", True),
        Option("pool", OptionType.CHOICE, "A light pool a cell, or the client's one pool", "cell", ("cell", "retail")),
        Option("viewer_light", OptionType.NUMBER, "The viewer light's intensity", 2.25, minimum=0, maximum=10_000),
    )

    def recognises(self, path: Path, head: bytes) -> bool:
        return is_dat(head) if head else is_install(path)

    def open(self, target: Path | str, options: Options) -> Source:
        if isinstance(target, str):
            from .presets import PresetSource

            return PresetSource(target, options)
        from .datsource import DatSource

        return DatSource(target, options)
