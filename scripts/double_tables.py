#!/usr/bin/env python3
"""Prints the constants and polynomials of the maths functions of doubles. Needs mpmath.

Usage: scripts/double_tables.py | clang-format > shaders/library/double_tables.glsl
"""
from typing import Any, Callable, Iterable

from mpmath import mp  # type: ignore

Real = Any  # mpmath's numbers have no stubs.
mp.dps = 60
HEAD_FRACTION_BITS = 40
TWO_OVER_PI_WORDS = 37


def literals(values: Iterable[Real]) -> str:
    return ", ".join(f"{float(value)!r}lf" for value in values)


def head(value: Real) -> Real:
    return mp.ldexp(mp.nint(mp.ldexp(value, HEAD_FRACTION_BITS)), -HEAD_FRACTION_BITS)


def show_constants() -> None:
    print(f"\n// A head has {HEAD_FRACTION_BITS} bits of fraction, so that its multiples are exact. "
          "The tail is what it lacks.")
    for name, value in {"ln_2": mp.ln2, "log10_2": mp.log10(2), "quarter_pi": mp.pi / 4}.items():
        print(f"const double {name}_head = {literals([head(value)])};")
        print(f"const double {name}_tail = {literals([value - head(value)])};")
    logs = [mp.log(mp.mpf(eighths) / 8) for eighths in range(6, 13)]
    print("\n// The logarithms of 6/8, 7/8, ..., 12/8.")
    print(f"const double log_eighths_heads[] = {{{literals(head(log) for log in logs)}}};")
    print(f"const double log_eighths_tails[] = {{{literals(log - head(log) for log in logs)}}};")


def show_two_over_pi() -> None:
    with mp.workprec(64 * TWO_OVER_PI_WORDS):
        words = [int(mp.ldexp(2 / mp.pi, 32 * (at + 1))) % 2**32 for at in range(TWO_OVER_PI_WORDS)]
    print("\n// The bits of 2 / pi, from the point on.")
    print(f"const uint two_over_pi_words[] = {{{', '.join(f'0x{word:08X}u' for word in words)}}};")


def show_fit(name: str, formula: str, function: Callable[[Real], Real], low: float, high: float,
             terms: int) -> None:
    """Many formulas are 0 / 0 at 0, so that point is moved a little, and all are given extra digits."""
    exact = mp.extradps(200)(lambda x: function(x or mp.mpf("1e-40")))
    coefficients, error = mp.chebyfit(exact, [low, high], terms, error=True)
    print(f"""
// {formula}, to within 2^{int(mp.ceil(mp.log(error, 2)))} on [{low}, {high}].
const double {name}_terms[] = {{{literals(coefficients)}}};

static double {name}_polynomial(double x) {{
    double sum = {name}_terms[0];
    for (int k = 1; k < {terms}; ++k) sum = sum * x + {name}_terms[k];
    return sum;
}}""")


def of_square(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    """An even function of r, as a function of r^2."""
    return lambda x: function(mp.sqrt(x))


def scaled_erfc(x: Real) -> Real:
    a = 1 / (x + mp.mpf(1) / 8) - 4
    return (a + 4) * mp.exp(a * a) * mp.erfc(a)


def stirling_rest(r: Real) -> Real:
    return (mp.loggamma(1 / r) + (1 / r - 0.5) * mp.log(r) + 1 / r - mp.log(2 * mp.pi) / 2) / r


def main() -> None:
    print("// Made by scripts/double_tables.py. Each polynomial meets its function at Chebyshev's nodes, and")
    print("// has its highest term first. Where a formula has r, x is r^2.")
    show_constants()
    show_two_over_pi()
    show_fit("exp", "(e^x - 1 - x) / x^2", lambda x: (mp.expm1(x) - x) / x**2, -0.347, 0.347, 11)
    atanh_rest = of_square(lambda r: (2 * mp.atanh(r) - 2 * r) / r**3)
    show_fit("log", "(2 atanh r - 2 r) / r^3", atanh_rest, 0, 0.0401, 8)
    show_fit("pow", "(2 atanh(r / 2) - r) / r^3", lambda x: atanh_rest(x / 4) / 8, 0, 0.0064, 5)
    show_fit("sin", "(sin r - r) / r^3", of_square(lambda r: (mp.sin(r) - r) / r**3), 0, 0.617, 6)
    show_fit("cos", "(cos r - 1) / r^2", of_square(lambda r: (mp.cos(r) - 1) / r**2), 0, 0.617, 7)
    show_fit("asin", "(asin r - r) / r^3", of_square(lambda r: (mp.asin(r) - r) / r**3), 0, 0.25, 13)
    show_fit("atan", "(atan r - r) / r^3", of_square(lambda r: (mp.atan(r) - r) / r**3), 0, 0.25, 13)
    show_fit("erf", "erf(r) / r", of_square(lambda r: mp.erf(r) / r), 0, 0.25, 9)
    show_fit("erfc", "(a + 4) e^(a^2) erfc a, where x = 1 / (a + 4) - 1/8", scaled_erfc, -0.094, 0.098, 21)
    show_fit("gamma", "(gamma(2 + x) - 1) / x", lambda x: (mp.gamma(2 + x) - 1) / x, -0.5, 0.5, 19)
    show_fit("lgamma", "lgamma(2 + x) / x", lambda x: mp.loggamma(2 + x) / x, -0.5, 0.5, 18)
    show_fit("stirling", "What Stirling's formula lacks of lgamma(1 / r), over r", of_square(stirling_rest),
             0, 0.007, 5)
    show_fit("sinc", "sin(pi r) / (pi r)", of_square(mp.sincpi), 0, 0.25, 9)


if __name__ == "__main__":
    main()
