from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envlight import Option, OptionType, UsageError
from envlight.hooks.options import resolve_options

DECLARED = (
    Option("always_day", OptionType.SWITCH, "", False),
    Option("radius", OptionType.INTEGER, "", 3, minimum=0, maximum=25),
    Option("block", OptionType.HEX, ""),
    Option("rain", OptionType.NUMBER, ""),
    Option("light", OptionType.TEXT, ""),
    Option("pool", OptionType.CHOICE, "", "cell", ("cell", "very_old")),
    Option("gps", OptionType.POINT, ""),
    Option("base", OptionType.PATH, "", repeats=True),
)
DEFAULTS = dict.fromkeys(("block", "rain", "light", "gps")) | {
    "always_day": False,
    "radius": 3,
    "pool": "cell",
    "base": (),
}


@pytest.mark.parametrize(
    ("given", "changed"),
    [
        ([], {}),
        ({"radius": None}, {}),
        (["Always-Day"], {"always_day": True}),
        (["always_day", "always_day=NO"], {}),
        (["radius = 25"], {"radius": 25}),
        (["block=0xA9B4"], {"block": 43444}),
        (["block=a9b4"], {"block": 43444}),
        ({"block": 43444, "always_day": True}, {"block": 43444, "always_day": True}),
        (["rain=-.5"], {"rain": -0.5}),
        (["light=a=b"], {"light": "a=b"}),
        (["pool=Very-Old"], {"pool": "very_old"}),
        (["gps=(-1, \N{MINUS SIGN}2.5, 3)"], {"gps": (-1, -2.5, 3)}),
        ({"gps": [1, 2, 3]}, {"gps": (1, 2, 3)}),
        (["base=b", "base=~/a"], {"base": (Path("b"), Path.home() / "a")}),
        (["base=~$draft.xml"], {"base": (Path("~$draft.xml"),)}),
        ({"base": Path("a")}, {"base": (Path("a"),)}),
    ],
)
def test_what_people_type_is_understood(given, changed):
    assert resolve_options(DECLARED, given) == DEFAULTS | changed


@pytest.mark.parametrize(
    ("word", "words"),
    [
        ("raduis=2", "did you mean 'radius'"),
        ("zzz=2", "choose from: always_day, radius"),
        ("radius", "needs a value"),
        ("radius=26", "option radius: 26 is outside 0 to 25"),
        ("radius=2.5", "not a whole number"),
        ("block=xyz", "hexadecimal"),
        ("rain=0,5", "decimals with a point"),
        ("rain=nan", "option rain"),
        ("rain=inf", "option rain"),
        ("always_day=maybe", "neither on nor off"),
        ("pool=cel", "did you mean 'cell'"),
        ("gps=1,2", "X,Y,Z"),
        ("gps=1,2,inf", "finite"),
        ("base=", "option base"),
    ],
)
def test_a_mistake_names_the_option_and_the_cause(word, words):
    with pytest.raises(UsageError, match=words):
        resolve_options(DECLARED, [word])


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from(DECLARED), st.text("0123456789-+.,xe_ ~/onf\0", max_size=10) | st.text(max_size=6))
def test_any_text_is_refused_or_is_spelt_back_to_the_same_value(option, text):
    try:
        value = option.parse(text)
    except UsageError as error:
        assert option.name in str(error)
    else:
        assert option.parse(option.spell(value)) == value
