import numpy as np
import pytest

from envlight import Clock, UsageError, format_time, parse_time, wrap_phase
from envlight.contract import encode_phase


def run(clock, seconds, dt_s=1 / 60):
    days = []
    for _ in range(round(seconds / dt_s)):
        clock.advance(dt_s)
        days.append(clock.day + clock.phase)
    return np.array(days)


def test_the_phase_travels_as_16_bits():
    assert [encode_phase(phase) for phase in (0, 0.5, 0.9999999)] == [0, 32768, 65535]
    assert Clock(0.9999999).phase == 0
    assert max(abs(Clock(p).phase - p) for p in np.linspace(0, 0.9999, 999)) <= 0.5 / 65535


def test_every_frame_across_midnight_moves_forward_a_little_and_none_sees_noon():
    days = run(Clock(0.99, day_length_s=100), 3)
    steps = np.diff(days)
    assert days[0] < 1 < days[-1]
    assert steps.min() >= 0 and steps.max() < 1.2 / 60 / 100


def test_running_backwards_across_midnight_reaches_the_day_before():
    clock = Clock(0.01, day=5, day_length_s=100)
    clock.speed = -1
    steps = np.diff(run(clock, 3))
    assert clock.day == 4 and steps.max() <= 0 and steps.min() > -1.2 / 60 / 100


def test_snapshots_come_ten_times_a_second_and_frames_blend_between_them():
    clock, snapshots, phases = Clock(0.2, day_length_s=60), set(), set()
    for _ in range(120):
        clock.advance(1 / 60 + 1e-9)
        snapshots.add(clock.snapshot)
        phases.add(clock.phase)
    assert len(snapshots) == 21
    assert len(phases) > 110


def test_setting_the_time_snaps_and_never_sweeps():
    clock = Clock(0.1, day_length_s=600)
    run(clock, 0.25)
    clock.set(0.7)
    assert clock.phase == pytest.approx(0.7, abs=1e-5)
    assert run(clock, 0.5) == pytest.approx(0.7, abs=1e-3)


def test_a_suspended_clock_stands_still_but_can_be_set():
    clock = Clock(0.3, day_length_s=10)
    clock.suspended = True
    assert np.ptp(run(clock, 1)) == 0
    clock.set(0.75)
    assert run(clock, 1) == pytest.approx(0.75, abs=1e-5)


def test_the_variant_is_published_and_changes_no_phase():
    plain, varied = Clock(0.4, day_length_s=10), Clock(0.4, day_length_s=10)
    varied.variant = 1
    assert (run(plain, 1) == run(varied, 1)).all()
    assert (plain.snapshot.variant, varied.snapshot.variant) == (0, 1)


@pytest.mark.parametrize(
    ("text", "hours"),
    [("6:30", 6.5), ("06:30", 6.5), ("24:00", 0), (" 18:00:36 ", 18.01), ("12:00 am", 0), ("6:30PM", 18.5)],
)
def test_times_as_people_type_them(text, hours):
    assert parse_time(text) == pytest.approx(hours / 24)


@pytest.mark.parametrize("text", ["24:01", "7", "6:60", "-1:00", "13:00 pm", ""])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(UsageError, match="HH:MM"):
        parse_time(text)


def test_phases_wrap_into_one_day():
    assert [wrap_phase(phase) for phase in (1.0, -0.25, -1e-20, float("nan"))] == [0, 0.75, 0, 0]
    assert [format_time(phase) for phase in (0.5, 0.9999999, 1 / 86400)] == ["12:00", "00:00", "00:00:01"]
