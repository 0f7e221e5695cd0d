"""Another engine's dump of the toy game's day, written here and not by `eval`."""

import csv
import json
from pathlib import Path

from tests.cli.toy_hook import sample_at


def record_at(phase):
    sample = sample_at(phase)
    light, fog = sample.terrain_light, sample.fog
    return {
        "phase": phase,
        "terrain_light": {
            "direction": list(light.direction),
            "color": list(light.color),
            "intensity": light.intensity,
            "ambient": list(light.ambient),
        },
        "fog": {"mode": "linear", "color": list(fog.color), "start": fog.start, "end": fog.end},
    }


def day(steps=96, shown=lambda phase: phase):
    """`shown` is the time that the engine really evaluates."""
    return [record_at(shown(step / steps)) | {"phase": step / steps} for step in range(steps)]


def changed(records, change, *fields):
    for record in records:
        for group, name in (field.split(".") for field in fields):
            record[group][name] = change(record[group][name])
    return records


def flat(record):
    row = {}
    for group, fields in record.items():
        for name, value in fields.items() if isinstance(fields, dict) else ():
            if isinstance(value, list):
                channels = "xyz" if name == "direction" else "rgb"
                row |= {f"{group}.{name}.{channel}": each for channel, each in zip(channels, value, strict=True)}
            else:
                row[f"{group}.{name}"] = value
    return {"phase": record["phase"], **row}


def as_json(records, name="dump.json"):
    Path(name).write_text(json.dumps(records))
    return name


def as_csv(records, name="dump.csv", columns=None):
    rows = list(map(flat, records))
    with open(name, "w", newline="") as file:
        writer = csv.DictWriter(file, ["phase", *columns] if columns else rows[0], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return name
