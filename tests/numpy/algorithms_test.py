"""Algorithms along axes, scatters and matrices."""
import numpy as np
import scipy.sparse  # type: ignore[import]

from calculator import SCALARS, CalculatorTest, sum_type

ORDERED = [each for each in SCALARS if each.kind != "c"]
LENGTHS = (1, 2, 3, 4, 7, 16, 65, 260, 1031)


class Algorithms(CalculatorTest):
    def lines(self):
        """A shape with one long axis, and that axis."""
        shape = list(self.shape((1, 2, 2, 3), (1, 3, 4)))
        axis = int(self.random.integers(-len(shape), len(shape)))
        shape[axis] = self.pick(LENGTHS)
        return shape, axis

    def with_ties(self, shape, dtype):
        values = self.random.choice(self.any_numbers((9,), dtype), shape)
        if dtype.kind == "f":
            values[self.random.random(shape) < 0.01] = np.nan
        return self.load(values)

    def test_extremes_take_the_first_nan_or_the_first_of_a_tie(self):
        for seed in self.seeds(11):
            with seed:
                shape, axis = self.lines()
                x, axis = self.with_ties(shape, self.in_turn(ORDERED)), self.pick([axis, axis, None])
                name = self.pick(["min", "max"])
                self.check(self.call(name, [x], [axis], getattr(np, name)(x.value, axis)))
                places = np.int32(getattr(np, "arg" + name)(x.value, axis))
                self.check(self.call("arg" + name, [x], [axis], places))

    def test_means_and_variances(self):
        for seed in self.seeds(5):
            with seed:
                shape, axis = self.lines()
                types = [("f4", "f4"), ("u1", "f4"), ("i4", "f8"), ("c8", "c8"), ("f2", "f4")]
                dtype, gives = self.in_turn(types)
                x = self.load(self.whole_numbers(shape, np.dtype(dtype)) + np.dtype(dtype).type(100))
                exact = x.value.astype(np.result_type(gives, "f8"))
                self.check(self.call("mean", [x], [axis], exact.mean(axis).astype(gives)), 1e-6)
                for each in (axis, None):
                    self.check(self.call("var", [x], [each], exact.var(each).astype(gives).real), 1e-5)

    def test_masks_and_custom_reductions(self):
        for seed in self.seeds(3):
            with seed:
                shape, axis = self.lines()
                chosen = self.random.random(shape) < self.in_turn([0.02, 0.98])
                mask = self.load(chosen * np.uint8(6))
                for name, gives in (("count_nonzero", "u4"), ("any", "u1"), ("all", "u1")):
                    found = np.array(getattr(np, name)(mask.value, axis), gives)
                    self.check(self.call(name, [mask], [axis], found))
                x = self.load(self.any_numbers(shape, np.dtype(self.in_turn(["f4", "i8", "c8"]))))
                self.check(self.call("last", [x], [axis], x.value.take(-1, axis)))

    def test_sorts(self):
        for seed in self.seeds(11):
            with seed:
                shape, axis = self.lines()
                x, axis = self.with_ties(shape, self.in_turn(ORDERED)), self.pick([axis, axis, axis, None])
                name = self.pick(["sort", "argsort"])
                found = getattr(np, name)(x.value, axis, kind="stable").reshape(shape)
                self.check(self.call(name, [x], [axis], found.astype("i4") if name == "argsort" else found))
                distinct = self.call("unique", [x], [], np.unique(x.value))
                self.check(distinct)
                side = self.seed % 2
                ranks = distinct.value.searchsorted(x.value, ["left", "right"][side]).astype("i4")
                self.check(self.call("searchsorted", [distinct, x], [side], ranks))

    def test_scatters_of_elements_and_of_rows(self):
        for seed in self.seeds(7):
            with seed:
                dtype = np.dtype(self.in_turn(["f4", "i8", "c8", "i2", "u4", "f2", "u8"]))
                row, slots = self.pick([(), (3,), (2, 4)]), self.pick([1, 5, 40])
                indices = self.load(self.random.integers(0, slots, 50).astype("i4"))
                numbers = self.any_numbers if dtype.kind in "iu" else self.whole_numbers
                values = self.load(numbers((50, *row), dtype))

                sums = np.zeros((slots, *row), sum_type(dtype))
                np.add.at(sums, indices.value, values.value)
                self.check(self.call("scatter_add", [values, indices], sums.shape, sums))
                starts = np.flatnonzero(np.diff(indices.value, prepend=-1))
                runs = np.add.reduceat(values.value, starts, dtype=sums.dtype)
                self.check(self.call("reduce_by_key", [values, indices], [], runs))

                target = self.load(numbers(sums.shape, dtype))
                mask = self.load(self.random.integers(0, 2, 50).astype("u1"))
                changed = target.value.copy()
                changed[indices.value[mask.value == 1]] = values.value[mask.value == 1]
                self.check(self.call("scatter_into", [target, values, indices, mask], [], changed))

                if dtype.kind != "c":
                    name, end = self.pick([("min", 1), ("max", 0)])
                    limits = None if dtype.kind == "f" else np.iinfo(dtype)
                    ends = (limits.min, limits.max) if limits else (-np.inf, np.inf)
                    best = np.full(sums.shape, ends[end], dtype)
                    getattr(np, name + "imum").at(best, indices.value, values.value)
                    self.check(self.call("scatter_" + name, [values, indices], best.shape, best))

    def test_matmul_broadcasts_its_batch(self):
        batches = [((3,), (3,)), ((2, 1), (3,)), ((), (2, 3)), ((4,), ()), ((), ()), ((1, 3), (2, 1))]
        for seed in self.seeds(6):
            with seed:
                dtype = np.dtype(self.in_turn(["f4", "i4", "c8", "f8", "i8"]))
                (left, right), (m, k, n) = self.in_turn(batches), self.shape((3,), (1, 2, 5, 8, 9))
                a = self.load(self.whole_numbers((*left, m, k) if left else self.pick([(k,), (m, k)]), dtype))
                shape = (*right, k, n) if right else self.pick([(k,), (k, n)])
                b = self.load(self.whole_numbers(shape, dtype))
                self.check(self.call("matmul", [a, b], [], a.value @ b.value))

    def test_sparse_products(self):
        for seed in self.seeds(6):
            with seed:
                dtype = np.dtype(self.in_turn(["f4", "i4", "c8", "f8", "i8", "f4"]))
                rows, width = self.pick([1, 6, 41]), self.pick([1, 13, 200])
                starts = np.append(0, self.random.choice([0, 1, 5, 32, 33, 1100], rows).cumsum()).astype("i4")
                columns = self.random.integers(0, width, starts[-1]).astype("i4")
                values = self.whole_numbers(columns.shape, dtype)
                x = self.whole_numbers((width, *self.pick([(), (), (3,)])), dtype)
                product = scipy.sparse.csr_matrix((values, columns, starts), (rows, width)) @ x
                arrays = [self.load(each) for each in (values, starts, columns, x)]
                self.check(self.call("sparse", arrays, [rows, width], product))
