"""Arithmetic and conversions of each element type, over its whole range."""
import numpy as np

from calculator import SCALARS, CalculatorTest, promoted

INTEGERS = [each for each in SCALARS if each.kind in "iu"]
LONGS = [np.dtype("i8"), np.dtype("u8")]
COMPLEX = [np.dtype("c8"), np.dtype("c16")]


def wrapped(numbers, dtype):
    """Python's integers, cut to the type's bits."""
    return np.array([each % 2**64 for each in numbers], "u8").astype(dtype)


def quotient(a, b):
    return 0 if b == 0 else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


class Elements(CalculatorTest):
    def integers(self, dtype):
        limits = np.iinfo(dtype)
        ends = np.array([limits.min, limits.max, 0, 1, limits.max // 2 + 1], dtype)
        parts = [self.any_numbers((200,), dtype), np.tile(ends, 20), ~ends]
        return self.random.permutation(np.concatenate(parts))

    def test_integers_have_the_arithmetic_of_c(self):
        rules: dict = {
            "add": lambda a, b: a + b,
            "subtract": lambda a, b: a - b,
            "multiply": lambda a, b: a * b,
            "divide": quotient,
            "remainder": lambda a, b: a - quotient(a, b) * b,
            "xor": lambda a, b: a ^ b,
            "minimum": min,
            "less": lambda a, b: int(a < b),
            "shift_left": lambda a, b: a << b if 0 <= b < 64 else 0,
            "shift_right": lambda a, b: a >> (b if 0 <= b < 64 else 64),
        }
        for seed in self.seeds(4):
            with seed:
                dtype = self.in_turn([*LONGS, np.dtype("i1"), np.dtype("u2")])
                a, b = self.load(self.integers(dtype)), self.load(self.integers(dtype))
                for name, rule in rules.items():
                    widens = name in ("add", "subtract", "multiply", "shift_left")
                    gives = np.dtype("u1") if name == "less" else promoted(dtype) if widens else dtype
                    exact = map(rule, a.value.tolist(), b.value.tolist())
                    self.check(self.call(name, [a, b], [], wrapped(exact, gives)))

    def test_integers_convert_to_the_nearest_real_and_back_with_saturation(self):
        for seed in self.seeds(6):
            with seed:
                whole = self.in_turn([*LONGS, np.dtype("i2")])
                real = self.in_turn([np.dtype("f4"), np.dtype("f8")])
                x = self.load(self.integers(whole))
                self.check(self.call("cast", [x], [SCALARS.index(real)], x.value.astype(real)))
                other = self.pick(INTEGERS)
                self.check(self.call("cast", [x], [SCALARS.index(other)], x.value.astype(other)))

                finite = self.integers(np.dtype("i8")) * 2.37
                reals = np.append(finite, [np.nan, np.inf, -np.inf]).astype(real)
                limits = np.iinfo(whole)
                cut = [0 if x != x else int(min(max(x, limits.min), limits.max)) for x in reals.tolist()]
                self.check(self.call("cast", [self.load(reals)], [SCALARS.index(whole)], wrapped(cut, whole)))

    def test_every_half_widens_and_floats_round_to_the_nearest(self):
        for seed in self.seeds(1):
            with seed:
                halves = np.arange(2**16, dtype="u2").view("f2")
                self.check(self.call("cast", [self.load(halves)], [0], halves.astype("f4")))
                scales = 2.0 ** self.random.integers(-27, 18, 5000)
                floats = (self.random.standard_normal(5000) * scales).astype("f4")
                half = SCALARS.index(halves.dtype)
                self.check(self.call("cast", [self.load(floats)], [half], floats.astype("f2")))

    def test_complex_numbers(self):
        for seed in self.seeds(2):
            with seed:
                dtype = self.in_turn(COMPLEX)
                tolerance = 4 * np.finfo(dtype).eps
                a, b = (self.load(self.any_numbers((7, 9), dtype)) for _ in range(2))
                for name in ("multiply", "divide"):
                    self.check(self.call(name, [a, b], [], getattr(np, name)(a.value, b.value)), tolerance)
                # Emulated, each function of doubles takes seconds to compile.
                names = ["real", "imag", "conj", "negative", "abs", "sqrt"]
                names += ["angle", "exp", "log", "sin", "cos"] if dtype == COMPLEX[0] else ["angle"]
                for name in names:
                    self.check(self.call(name, [a], [], getattr(np, name)(a.value)), tolerance)
                re, im = self.load(a.value.real.copy()), self.load(a.value.imag[0].copy())
                self.check(self.call("make_complex", [re, im], [], re.value + 1j * im.value))

    def test_vectors_work_by_components(self):
        for seed in self.seeds(2):
            with seed:
                width = self.in_turn([2, 4])
                u = self.load(self.whole_numbers((5, 7, width), SCALARS[0]), as_vectors=True)
                v = self.load(self.whole_numbers((7, width), SCALARS[0]), as_vectors=True)
                for name in ("multiply", "maximum"):
                    self.check(self.call(name, [u, v], [], getattr(np, name)(u.value, v.value)))
                self.check(self.call("component", [u], [width - 1], u.value[..., -1]))
                for name in ("sum", "min"):
                    self.check(self.call(name, [u], [1], getattr(np, name)(u.value, 1)))
                    self.check(self.call(name, [u], [None], getattr(np, name)(u.value, (0, 1))[None]))
                self.check(self.call("var", [u], [0], u.value.var(0)), 1e-6)
                self.check(self.call("inclusive_scan", [u], [0], u.value.cumsum(0)))
