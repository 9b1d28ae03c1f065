"""Random chains of views, operators and reductions, on whole numbers, so that every result is exact."""
import numpy as np

from calculator import EDGES, SCALARS, CalculatorTest, promoted, sum_type

MOST_ELEMENTS = 3000


class Chains(CalculatorTest):
    def subscripts(self, shape):
        """As NumPy takes them, and as the calculator does."""
        theirs: list = []
        ours = []
        for extent in shape[: self.random.integers(1, len(shape) + 1)]:
            if extent > 0 and self.random.random() < 0.2:
                theirs.append(int(self.random.integers(-extent, extent)))
                ours += [theirs[-1], None, 0]
                continue
            step = self.pick([None, None, None, 1, 2, 3, -1, -2])
            start = self.pick([None, None, 1, 2, -extent - 2])
            stop = self.pick([None, None, -1, -2, extent + 2])
            theirs.append(slice(stop, start, step) if (step or 1) < 0 else slice(start, stop, step))
            ours += [theirs[-1].start, theirs[-1].stop, step]
        return tuple(theirs), ours

    def fitting(self, shape, dtype):
        """A new array that broadcasts to the shape."""
        own = [1 if self.random.random() < 0.3 else extent for extent in shape]
        return self.load(self.whole_numbers(own[self.random.integers(len(own)):], dtype))

    def slice(self, x):
        theirs, ours = self.subscripts(x.value.shape)
        return self.call("slice", [x], ours, x.value[theirs])

    def assign(self, x):
        theirs, ours = self.subscripts(x.value.shape)
        changed = x.value.copy()
        values = self.fitting(np.atleast_1d(changed[theirs]).shape, changed.dtype)
        changed[theirs] = values.value if np.ndim(changed[theirs]) else values.value[0]
        return self.call("assign", [x, values], ours, changed)

    def permute(self, x):
        order = self.random.permutation(x.value.ndim)
        return self.call("permute", [x], order, x.value.transpose(order))

    def reshape(self, x):
        extents, rest = [], x.value.size
        for _ in range(self.random.integers(4)):
            extents.append(self.pick([each for each in range(1, 17) if rest % each == 0]))
            rest //= extents[-1]
        extents.insert(self.random.integers(len(extents) + 1), -1)
        return self.call("reshape", [x], extents, x.value.reshape(extents))

    def broadcast(self, x):
        shape = [3 if extent == 1 else extent for extent in (1, *x.value.shape)][-4:]
        return self.call("broadcast_to", [x], shape, np.broadcast_to(x.value, shape))

    def join(self, x):
        axis, shape = self.axis(x), list(x.value.shape)
        name = "stack" if len(shape) < 4 and self.random.random() < 0.4 else "concatenate"
        if name == "concatenate":
            shape[axis] = self.pick([0, 1, 3, 4])
        parts = [x, self.load(self.whole_numbers(shape, x.value.dtype))][:: self.pick([1, -1])]
        return self.call(name, parts, [axis], getattr(np, name)([each.value for each in parts], axis))

    def pad(self, x):
        edge = self.random.integers(3) if x.value.size else 0
        widths = self.random.choice([0, 0, 1, 2, 4], (x.value.ndim, 2))
        # Before version 1.25, NumPy's own wrap is not periodic where a width passes the extent.
        padded = np.pad(x.value, widths, EDGES[edge])
        if EDGES[edge] == "wrap":
            padded = x.value[np.ix_(*(np.arange(-a, n + b) % n for (a, b), n in zip(widths, x.value.shape)))]
        return self.call("pad", [x], [edge, *widths.flat], padded)

    def roll(self, x):
        shift, axis = self.random.integers(-9, 10), self.pick([None, self.axis(x), self.axis(x)])
        return self.call("roll", [x], [shift, axis], np.roll(x.value, shift, axis))

    def take(self, x):
        axis = self.pick([None, self.axis(x), self.axis(x)])
        extent = x.value.size if axis is None else x.value.shape[axis]
        shape = self.shape((1, 2) if x.value.ndim < 4 else (1,), (1, 2, 5))
        if extent == 0:
            return x
        indices = self.load(self.random.integers(-extent, extent, shape))
        return self.call("take", [x, indices], [axis], np.take(x.value, indices.value, axis))

    def arithmetic(self, x):
        name = self.pick(["add", "subtract", "multiply"])
        sides = [x, self.fitting(x.value.shape, x.value.dtype)][:: self.pick([1, -1])]
        wide = (each.value.astype(promoted(x.value.dtype)) for each in sides)
        return self.call(name, sides, [], getattr(np, name)(*wide))

    def choose(self, x):
        other = self.pick([self.roll, lambda _: self.fitting(x.value.shape, x.value.dtype)])(x)
        name = "equal" if x.value.dtype.kind == "c" else self.pick(["less", "greater_equal"])
        mask = self.call(name, [x, other], [], getattr(np, name)(x.value, other.value).astype("u1"))
        return self.call("where", [mask, x, other], [], np.where(mask.value, x.value, other.value))

    def reduce(self, x):
        axis, dtype = self.axis(x), x.value.dtype
        name = self.pick(["sum", "min", "max", "argmin", "argmax"])
        if name == "sum" or dtype.kind == "c" or x.value.shape[axis] == 0:
            return self.call("sum", [x], [axis], x.value.sum(axis, sum_type(dtype)))
        found = getattr(np, name)(x.value, axis)
        return self.call(name, [x], [axis], found.astype("i4") if "arg" in name else found)

    def scan(self, x):
        axis = self.axis(x)
        sums = x.value.cumsum(axis, sum_type(x.value.dtype))
        if self.random.random() < 0.5:
            return self.call("inclusive_scan", [x], [axis], sums)
        return self.call("exclusive_scan", [x], [axis], sums - x.value.astype(sums.dtype))

    def test_agree_with_numpy(self):
        views = [self.slice, self.slice, self.permute, self.reshape, self.broadcast, self.join, self.pad]
        steps = [*views, self.roll, self.take, self.assign, self.arithmetic, self.arithmetic, self.choose]
        for seed in self.seeds(78):
            with seed:
                x = self.load(self.whole_numbers(self.shape(), self.in_turn(SCALARS)))
                for _ in range(self.random.integers(1, 7)):
                    if x.value.size < MOST_ELEMENTS:
                        x = self.pick(steps)(x)
                last = self.pick([None, None, self.reduce, self.reduce, self.scan])
                self.check(last(x) if last else x)

    def test_small_slices_are_assigned_in_place(self):
        for seed in self.seeds(13):
            with seed:
                shape = self.pick([(120, 64), (101, 67), (9, 30, 33), (9000,)])
                x = self.load(self.whole_numbers(shape, self.in_turn(SCALARS)))
                starts = [int(self.random.integers(extent - 4)) & self.pick([-1, -4]) for extent in shape]
                theirs = tuple(slice(at, at + self.pick([1, 3, 4, 8]), self.pick([1, 1, 2])) for at in starts)
                changed = x.value.copy()
                values = self.fitting(changed[theirs].shape, changed.dtype)
                changed[theirs] = values.value
                ours = [number for each in theirs for number in (each.start, each.stop, each.step)]
                self.check(self.call("assign", [x, values], ours, changed))
