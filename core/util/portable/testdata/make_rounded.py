"""Writes rounded.tsv: a function, its arguments, and the float nearest to its value, from mpmath."""

import random
from collections.abc import Callable

import mpmath as mp

mp.mp.prec = 400
random.seed(1)


def between(low: float, high: float) -> Callable[[], float]:
    return lambda: random.uniform(low, high)


def of_any_size(low: float, high: float, signs: tuple[int, ...] = (1, -1)) -> Callable[[], float]:
    return lambda: random.choice(signs) * 10 ** random.uniform(low, high)


positive, near_one, angles = of_any_size(-300, 300, (1,)), between(0.5, 2), of_any_size(-25, 22)
FUNCTIONS = {
    "exp": (mp.exp, between(-700, 700), between(-2, 2)),
    "log": (mp.log, positive, near_one),
    "log2": (lambda x: mp.log(x, 2), positive, near_one),
    "log10": (mp.log10, positive, near_one),
    "expm1": (mp.expm1, of_any_size(-25, 2.8), between(-2, 2)),
    "log1p": (mp.log1p, of_any_size(-25, 0), positive),
    "cbrt": (lambda x: mp.sign(x) * mp.cbrt(abs(x)), of_any_size(-300, 300), near_one),
    "sin": (mp.sin, angles, between(-10, 10)),
    "cos": (mp.cos, angles, between(-10, 10)),
    "tan": (mp.tan, angles, between(-10, 10)),
    "asin": (mp.asin, of_any_size(-25, 0), between(-1, 1)),
    "acos": (mp.acos, of_any_size(-25, 0), between(-1, 1)),
    "atan": (mp.atan, of_any_size(-30, 30), between(-3, 3)),
    "sinh": (mp.sinh, of_any_size(-25, 2.8), between(-50, 50)),
    "cosh": (mp.cosh, of_any_size(-25, 2.8), between(-50, 50)),
    "tanh": (mp.tanh, of_any_size(-25, 2), between(-3, 3)),
    "asinh": (mp.asinh, of_any_size(-25, 30), between(-3, 3)),
    "acosh": (mp.acosh, of_any_size(0, 30, (1,)), between(1, 2)),
    "atanh": (mp.atanh, of_any_size(-25, 0), between(-1, 1)),
    "erf": (mp.erf, of_any_size(-25, 1), between(-6, 6)),
    "erfc": (mp.erfc, between(-8, 26), between(2, 4)),
    "gamma": (mp.gamma, between(-160, 170), between(-5, 5)),
    "lgamma": (lambda x: mp.log(abs(mp.gamma(x))), of_any_size(-20, 6), between(-5, 5)),
}
OF_TWO = {
    "pow": (mp.power, between(0, 50), between(-20, 20)),
    "atan2": (mp.atan2, of_any_size(-3, 3), of_any_size(-3, 3)),
    "hypot": (mp.hypot, of_any_size(198, 201), of_any_size(198, 201)),
}

for name, (function, *sources) in FUNCTIONS.items():
    for source in sources * 8:
        x = source()
        print(name, x, float(function(mp.mpf(x))), sep="\t")
for name, (function, first, second) in OF_TWO.items():
    for _ in range(16):
        x, y = first(), second()
        print(name, x, y, float(function(mp.mpf(x), mp.mpf(y))), sep="\t")
