#!/usr/bin/env python3
"""Prints the polynomials of math_erf.glsl and math_gamma.glsl in shaders/library. Needs NumPy."""
import math
from typing import Callable

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

NODES = 1000
ROUNDS = 200


def lawson(basis: Vector, target: Vector) -> Vector:
    """The coefficients that minimise the worst error, by reweighted least squares."""
    weights = np.ones(len(target))
    for _ in range(ROUNDS):
        roots = np.sqrt(weights)
        solution = np.linalg.lstsq(basis * roots[:, None], target * roots, rcond=None)[0]
        weights *= np.abs(basis @ solution - target)
        weights /= weights.sum()
    return np.asarray(solution)


def fit(label: str, function: Callable[[float], float], start: float, end: float, terms: int) -> None:
    """Rounds the coefficients to floats from the lowest, and fits the rest again after each."""
    nodes = start + (end - start) * (1 - np.cos(math.pi * (np.arange(NODES) + 0.5) / NODES)) / 2
    basis = np.vander(nodes, terms, increasing=True) / np.array([function(node) for node in nodes])[:, None]
    error = np.ones(NODES)
    coefficients = []
    for term in range(terms):
        coefficients.append(np.float32(lawson(basis[:, term:], error)[0]))
        error = error - basis[:, term] * float(coefficients[-1])
    print(f"{label}, to {np.abs(error).max():.1e}:", *coefficients)


def scaled_erfc(t: float) -> float:
    x = 2 * (1 + t) / (1 - t)
    return math.erfc(x) * math.exp(x * x) * (x + 2)


def sine_ratio(z: float) -> float:
    angle = math.pi * math.sqrt(z)
    return (math.sin(angle) / angle - 1) / z


def main() -> None:
    fit("erf(x) / x - 1/2, in x * x", lambda z: math.erf(math.sqrt(z)) / math.sqrt(z) - 0.5, 0, 1, 7)
    fit("erfc(x) exp(x * x) (x + 2), in (x - 2) / (x + 2)", scaled_erfc, -1, 0.68, 10)
    fit("(gamma(1 + f) - 1) / (f (f - 1))", lambda f: (math.gamma(1 + f) - 1) / (f * (f - 1)), 0, 1, 9)
    fit("lgamma(1 + f) / (f (f - 1))", lambda f: math.lgamma(1 + f) / (f * (f - 1)), 0, 1, 10)
    fit("(sin(pi r) / (pi r) - 1) / (r * r), in r * r", sine_ratio, 0, 0.25, 5)


if __name__ == "__main__":
    main()
