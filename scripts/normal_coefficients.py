#!/usr/bin/env python3
"""Prints the coefficients of normal_quantile in shaders/library/random.glsl. Needs NumPy."""
import math
from statistics import NormalDist
from typing import Callable

import numpy as np

TERMS = 8
LOG_FRACTION_BITS = 29
QUANTILE_FRACTION_BITS = 27
MAX_DEPTH = 33


def interpolate(function: Callable[[float], float], end: float, fraction_bits: int) -> list[int]:
    """Fixed-point coefficients, lowest first. The nodes include 0 and `end`, so that segments meet."""
    nodes = [end * (1 - math.cos(math.pi * k / (TERMS - 1))) / 2 for k in range(TERMS)]
    exact = np.linalg.solve(np.vander(nodes, increasing=True), [function(node) for node in nodes])
    return [round(float(coefficient) * 2**fraction_bits) for coefficient in exact]


def log_ratio(t: float) -> float:
    return (math.log1p(t) / t if t > 0 else 1) / math.log(2)


def quantile_segment(start: int) -> list[int]:
    """The size of the quantile of 2^-depth, as a polynomial in depth / start - 1."""
    end = 1 if 4 * start <= MAX_DEPTH else MAX_DEPTH / start - 1
    return interpolate(lambda t: -NormalDist().inv_cdf(2 ** (-start * (1 + t))), end, QUANTILE_FRACTION_BITS)


def show(label: str, coefficients: list[int]) -> None:
    print(f"{label}: ivec4{tuple(coefficients[:4])}, ivec4{tuple(coefficients[4:])}")


def main() -> None:
    show("log2(1 + t) / t", interpolate(log_ratio, 1, LOG_FRACTION_BITS))
    for start in (1, 2, 4, 8, 16):
        show(f"depths from {start}", quantile_segment(start))


if __name__ == "__main__":
    main()
