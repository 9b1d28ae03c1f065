"""Runs the programs in the folder FRAGPU_EXAMPLES, and checks them against NumPy, formulas and invariants."""

import math
import os
import re
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image  # type: ignore[import]
from scipy.ndimage import map_coordinates  # type: ignore[import]

EXAMPLES = Path(os.environ["FRAGPU_EXAMPLES"])
PATIENCE = 120  # Seconds.


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True, timeout=PATIENCE).stdout


def figures_of(*command: object) -> dict[str, str]:
    """For a program that prints lines of `name: value`."""
    return dict(re.findall(r"(.+): (.+)", output_of(*command)))


def normal_below(x: float) -> float:
    return math.erfc(-x / math.sqrt(2)) / 2


def blurred_down(image: np.ndarray) -> np.ndarray:
    padded = np.pad(image, ((2, 2), (0, 0), (0, 0)), mode="edge")
    return np.rint(sum(weight * padded[k:k + len(image)] for k, weight in enumerate([1, 2, 3, 2, 1])) / 9)


def carried(field: np.ndarray, flow: np.ndarray) -> np.ndarray:
    origins = np.indices(field.shape) - flow
    return np.asarray(map_coordinates(field, origins, order=1, mode="grid-wrap"))


def incompressible(flow: np.ndarray) -> np.ndarray:
    """Takes the part along the gradient off each wave."""
    forward = np.exp(2j * math.pi * np.indices(flow.shape[1:]) / flow.shape[1]) - 1
    waves = np.fft.fft2(flow)
    along = (forward * waves).sum(0) / np.maximum((abs(forward) ** 2).sum(0), 1e-9)
    return np.fft.ifft2(waves - forward.conj() * along).real


class Headless(unittest.TestCase):
    def test_filters_match_numpy(self) -> None:
        rows, cols = 45, 71
        start = np.random.default_rng(1).integers(0, 256, (rows, cols, 4), dtype=np.uint8)
        with tempfile.TemporaryDirectory() as folder:
            Image.fromarray(start).save(Path(folder, "in.png"))
            output_of(EXAMPLES / "filters", Path(folder, "in.png"), Path(folder, "out.png"))
            with Image.open(Path(folder, "out.png")) as picture:
                result = np.asarray(picture)

        image = start.astype(float)
        blurred = blurred_down(blurred_down(image.swapaxes(0, 1)).swapaxes(0, 1))
        grey = np.clip(image + 2 * (image - blurred), 0, 255)[..., :3] @ [0.299, 0.587, 0.114]
        row, col = np.mgrid[:rows, :cols] + 0.5
        shade = 1 - (row / rows - 0.5) ** 2 - (col / cols - 0.5) ** 2
        expected = np.clip((grey * shade)[..., None] * [1.2, 1.0, 0.75], 0, 255)
        np.testing.assert_allclose(result[..., :3], expected, rtol=0, atol=0.501)  # The last rounding.
        np.testing.assert_array_equal(result[..., 3], start[..., 3])

    def test_filters_name_a_picture_that_they_cannot_read(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            run = subprocess.run([EXAMPLES / "filters", "missing.png", "out.png"], cwd=folder,
                                 capture_output=True, text=True, timeout=PATIENCE)
            self.assertEqual((run.returncode, os.listdir(folder)), (1, []))
        self.assertIn("cannot read missing.png", run.stderr)

    def test_heat_stays_a_gaussian(self) -> None:
        step, peak, total, spread = np.loadtxt(output_of(EXAMPLES / "heat").splitlines(), skiprows=1).T
        self.assertEqual(step[-1], 600)
        width = 64 + 4 * 0.2 * step
        np.testing.assert_allclose(total, 100 * 64 * math.pi, rtol=1e-5)
        np.testing.assert_allclose(spread, width, rtol=1e-5)
        np.testing.assert_allclose(peak, 100 * 64 / width, rtol=2e-3)  # The grid's own error is 1.2e-3.

    def test_conjugate_gradient_matches_the_sine_transform(self) -> None:
        angles = np.arange(1, 64) * math.pi / 64
        modes = np.sin(np.outer(angles, np.arange(1, 64))) / math.sqrt(32)
        eigenvalues = 2 - 2 * np.cos(angles)
        load = modes @ np.full((63, 63), 64.0 ** -2) @ modes
        sag = modes @ (load / np.add.outer(eigenvalues, eigenvalues)) @ modes

        figures = figures_of(EXAMPLES / "conjugate_gradient")
        self.assertAlmostEqual(float(figures["greatest sag"]), sag.max(), delta=1e-6)
        self.assertAlmostEqual(float(figures["volume"]), sag.sum() / 64 ** 2, delta=1e-6)
        self.assertLessEqual(int(figures["iterations"]), 140)  # Steepest descent takes thousands.

    def test_fluid_matches_scipy(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            lines = output_of(EXAMPLES / "fluid", folder).splitlines()
            self.assertEqual(len(os.listdir(folder)), 4)
            with Image.open(Path(folder, "dye-100.png")) as picture:
                red = np.asarray(picture)[..., 0]
        step, energy, divergence = np.loadtxt(lines, skiprows=1).T

        row, col = np.indices((128, 128))
        flow = np.array([0.05 * np.sin(col * math.pi / 32), np.tanh((32 - abs(row - 64)) / 2)])
        dye = (flow[1] + 1) / 2
        for _ in range(100):
            dye, flow = carried(dye, flow), incompressible(np.array([carried(part, flow) for part in flow]))
        np.testing.assert_allclose(red, 16 + 239 * dye, rtol=0, atol=0.6)
        self.assertGreater(np.ptp(red[32]), 150)  # The stream's edge was straight.
        np.testing.assert_allclose(energy[step == 100], (flow ** 2).mean(), rtol=1e-5)
        self.assertLess(divergence.max(), 2e-6)

    def test_network_matches_numpy(self) -> None:
        time, unit, sound = np.arange(64) * math.pi / 32, np.arange(40), np.arange(1000)
        noise = np.arange(64_000, dtype=np.int64).reshape(1000, 64) ** 2 % 1009 / 200 - 2.5
        sounds = np.sin(np.outer(sound % 10 + 1, time) + sound[:, None]) + noise
        hidden = np.maximum(sounds @ np.cos(np.outer(time, unit // 4 + 1) + unit * math.pi / 2) / 4 - 0.5, 0)
        odds = np.exp(hidden.reshape(1000, 10, 4).sum(2))

        figures = figures_of(EXAMPLES / "network")
        self.assertEqual(int(figures["right"]), (odds.argmax(1) == sound % 10).sum())
        confidence = odds.max(1) / odds.sum(1)
        self.assertAlmostEqual(float(figures["mean confidence"]), confidence.mean(), delta=1e-5)

    def test_monte_carlo_matches_black_scholes(self) -> None:
        spot, strike, rate, volatility, outcomes = 100, 105, 0.05, 0.2, 4_000_000
        d = (math.log(spot / strike) + rate) / volatility - volatility / 2
        chance, first, second = (normal_below(d + k * volatility) for k in range(3))
        cost = strike * math.exp(-rate)
        price = spot * first - cost * chance
        square = spot ** 2 * math.exp(volatility ** 2) * second - 2 * spot * cost * first + cost ** 2 * chance
        error = math.sqrt((square - price ** 2) / outcomes)

        figures = figures_of(EXAMPLES / "monte_carlo")
        self.assertAlmostEqual(float(figures["price"]), price, delta=3 * error)
        self.assertAlmostEqual(float(figures["standard error"]), error, delta=0.005 * error)
        self.assertAlmostEqual(float(figures["chance of a payoff"]), chance, delta=1.5 / math.sqrt(outcomes))


def lit_pixels(screen: Path) -> np.ndarray:
    """Of Xvfb's screen, which is an XWD file whose last bytes are pixels of four bytes."""
    data = screen.read_bytes()
    cols, rows = struct.unpack_from(">II", data, 16)
    return np.frombuffer(data[-4 * rows * cols:], np.uint8).reshape(rows, cols, 4)[..., :3].max(axis=2) > 0


class Window(unittest.TestCase):
    def test_nbody_conserves_energy_as_the_disc_contracts(self) -> None:
        start, end = np.loadtxt(output_of(EXAMPLES / "nbody", 40).splitlines(), usecols=(1, 3, 5))
        # Those of an even disc of radius 1, less what sampling and softening change.
        np.testing.assert_allclose(start[:2], [1 / 4, -8 / (3 * math.pi)], rtol=0.08)
        self.assertGreater(abs(end[0] - start[0]), 0.01)
        self.assertAlmostEqual(end[2], start[2], delta=1e-4)

    def test_nbody_shows_a_moving_disc(self) -> None:
        discs: set[bytes] = set()
        deadline = time.monotonic() + PATIENCE
        with subprocess.Popen([EXAMPLES / "nbody"], stdout=subprocess.DEVNULL) as program:
            try:
                while len(discs) < 5:
                    self.assertIsNone(program.poll(), "it ended by itself")
                    self.assertLess(time.monotonic(), deadline, "no moving disc came on the screen")
                    time.sleep(0.02)
                    lit = lit_pixels(Path("Xvfb_screen0"))
                    radii = np.hypot(*(np.argwhere(lit) - 320).T)
                    # 2,048 stars of four pixels. They start within 192 of the centre, and gather into clumps.
                    if 3000 < len(radii) <= 8192 and 40 < np.median(radii) < 192:
                        discs.add(lit.tobytes())
            finally:
                program.terminate()


class Mpi(unittest.TestCase):
    def test_any_number_of_ranks_gives_the_one_process_result(self) -> None:
        cells = np.array([bin(i * i).count("1") % 2 for i in range(100_003)], np.uint8)
        for _ in range(200):
            padded = np.pad(cells, 1)
            cells = padded[:-2] ^ (cells | padded[2:])
        live = np.flatnonzero(cells)

        for ranks in 1, 2, 3:
            figures = figures_of(os.environ["FRAGPU_MPIEXEC"], "-n", ranks, EXAMPLES / "automaton_mpi")
            self.assertEqual({name: int(value) for name, value in figures.items()},
                             {"ranks": ranks, "live cells": len(live), "checksum": (live ** 2).sum()})
