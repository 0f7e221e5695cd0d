import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envlight import InputError
from envlight.support.spreadsheet import read_sheet


@pytest.fixture
def sheet_of(tmp_path):
    def read(text):
        (tmp_path / "day.csv").write_bytes(text.encode())
        return read_sheet(tmp_path / "day.csv", lambda cells: "phase" in cells, "a column named 'phase'")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "phase,end\n0.5,1200\n-0.25,7\n",
        "\ufeffPHASE,End\r\n0.5,1200\r\n-0.25,7",
        "phase , end\r0.5 , 1200\r\N{MINUS SIGN}0.25 , 7\r",
        'My day; final, v2\n\n"phase","end"\n,\n"0.5","1200"\n\n"-0.25","7"\n',
        "sep=;\nphase;end;;\n0,5;1200,0;;\n-0,25;7;;\n",
        'phase,end\n"0,5",1200\n"-0,25",7\n',
        "end\tphase\n1200.00\t5e-1\n+7\t-.25\n",
    ],
)
def test_every_saving_gives_the_same_numbers(sheet_of, text):
    sheet = sheet_of(text)
    assert sheet.numbers(sheet.find("phase")) == [0.5, -0.25]
    assert sheet.integers(sheet.find("END")) == [1200, 7]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('phase,end\n0.5,"1,200"\n', "line 2, column 'end': '1,200' may be a decimal or thousands"),
        ("phase;end\n0,5;1.200\n", "'1.200' may be a decimal or thousands"),
        ("title\nphase,end\n0,5,12\n", "line 3 .* has 3 cells, but the header has 2"),
        ("phase,end\n0.5\n", "cut short"),
        ("phase,end\n0.5,far\n", "'far' is not a number"),
        ("phase,end\n0.5,\n", "'' is not a number"),
        ("phase,end\n0.5,nan\n", "not a finite number"),
        ("phase,end,End\n0.5,1,2\n", "2 columns are headed 'end'"),
        ("time,end\n0.5,1\n", "no header row was found; expected a column named 'phase'"),
    ],
)
def test_what_is_ambiguous_or_broken_is_named(sheet_of, text, cause):
    with pytest.raises(InputError, match=f"day.csv: .*{cause}"):
        sheet = sheet_of(text)
        sheet.numbers(sheet.find("end"))


@pytest.mark.parametrize(
    ("cell", "cause"), [("1.5", "not a whole"), ("4.29E+09", "lost digits"), ("9" * 30, "too large")]
)
def test_whole_numbers_are_exact(sheet_of, cell, cause):
    with pytest.raises(InputError, match=cause):
        sheet_of(f"phase,id\n0,{cell}\n").integers(1)


def test_a_blank_cell_may_stand_for_a_value(sheet_of):
    assert sheet_of("phase,end\n0,\n1,3\n").numbers(1, blank=-1.0) == [-1, 3]


def test_any_numbers_come_back_in_any_locale(sheet_of):
    @settings(derandomize=True, deadline=None, database=None)
    @given(
        st.lists(st.floats(allow_nan=False, allow_infinity=False), max_size=6),
        st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", ".")]),
        st.sampled_from(["\n", "\r\n", "\r"]),
    )
    def run(values, locale, end):
        delimiter, mark = locale
        lines = [f"phase{delimiter}n", *(f"{value!r}{delimiter}1".replace(".", mark) for value in values)]
        assert sheet_of(end.join(lines)).numbers(0) == values

    run()
