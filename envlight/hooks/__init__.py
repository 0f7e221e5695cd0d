"""The hook protocol, the registry, and opening a source."""

from .options import Option, Options, OptionType
from .protocol import Day, Finding, Hook, Jump, Sample, Severity, Source, Zone
from .registry import broken_plugins, find_sample, installed_hooks, sample_names
from .stage import Stage
