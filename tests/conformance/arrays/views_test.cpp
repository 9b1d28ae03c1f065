// Views and broadcasts as users write them. tests/numpy compares random chains of them with NumPy.
#include "conformance/suite.hpp"

namespace fragpu::arrays {
namespace {

class Views : public testing::Test {
protected:
    const GPUMemory<int> x = iota(gpu(), {3, 4});
    const GPUMemory<int> row = gpu().alloc<int>({10, 20, 30, 40});
};

TEST_F(Views, RowsAndColumnsBroadcast) {
    EXPECT_EQ((x + row).read(), (Ints{10, 21, 32, 43, 14, 25, 36, 47, 18, 29, 40, 51}));
    const auto table = reshaped(slice(row, Range{.stop = 2}), {2, 1}) * slice(x, 0);
    EXPECT_EQ(table.shape(), Shape(2, 4));
    EXPECT_EQ(table.read(), (Ints{0, 10, 20, 30, 0, 20, 40, 60}));
    EXPECT_EQ(sum(x - reshaped(max_value(x, -1), {-1, 1})), -18);
}

TEST_F(Views, SlicesHavePythonsMeaning) {
    const std::size_t rows = 3;
    EXPECT_EQ(slice(x, Range{2, rows}, Range{1, -1}).read(), (Ints{9, 10}));
    EXPECT_EQ(slice(x, Range{.step = -1}, 3).read(), (Ints{11, 7, 3}));
    EXPECT_EQ(slice(x, -1, Range{{}, {}, 3}).read(), (Ints{8, 11}));
    EXPECT_EQ(slice(x, 1, 2).shape(), Shape(1));
    EXPECT_EQ(slice(x, Range{5, 99}).shape(), Shape(0, 4));
    EXPECT_EQ(slice(row, Range{INT64_MAX, INT64_MIN, INT64_MIN}).read(), Ints{40});
}

TEST_F(Views, TwoOfOneArrayStayDistinct) {
    EXPECT_EQ((slice(x, 2) * 100 + slice(x, 1) * 10 + slice(x, 0)).read(), (Ints{840, 951, 1062, 1173}));
    const auto square = slice(x, Range{}, Range{1});
    EXPECT_EQ((square - permute(square, {1, 0})).read(), (Ints{0, -3, -6, 3, 0, -3, 6, 3, 0}));
    EXPECT_EQ((x - reshaped(permute(x, {1, 0}), x.shape())).read(),
              (Ints{0, -3, -6, 2, -1, -4, 4, 1, -2, 6, 3, 0}));
}

/// Five rows of `length` from rows of `stride`, at four corners, of which some are neighbours.
template <class T>
void expect_corners_to_line_up(int stride, int length) {
    const GPUMemory<T> table = cast<T>(iota(gpu(), {7, stride}));
    const auto from = [&](int top, int left) {
        return slice(table, Range{top, top + 5}, Range{left, left + length});
    };
    std::vector<T> wanted;
    for (T at = 0; at < 5 * stride; ++at) {
        if (at % stride < length)
            wanted.push_back((at + 1) * (at + 3) + (at + stride + 2) * (at + 2 * stride + 3));
    }
    EXPECT_EQ((from(0, 1) * from(0, 3) + from(1, 2) * from(2, 3)).read(), wanted)
        << length << " of " << stride;
}

TEST_F(Views, StartAnywhereInATexel) {
    // All of each shift is known when the shader is made, or only whether it is odd, or nothing.
    for (const auto& [stride, length] : {std::pair(16, 12), {16, 10}, {14, 8}, {16, 11}, {13, 10}}) {
        expect_corners_to_line_up<int>(stride, length);
        expect_corners_to_line_up<std::int64_t>(stride, length);
    }
}

TEST_F(Views, JoinPadAndRoll) {
    EXPECT_EQ(concatenate(row, slice(x, 0)).read(), (Ints{10, 20, 30, 40, 0, 1, 2, 3}));
    const std::vector<Expression<int>> three = {row, row + 1, slice(x, 0)};
    EXPECT_EQ(slice(stack(three, -1), 1).read(), (Ints{20, 21, 1}));
    EXPECT_EQ(concatenate(three).size(), 12U);
    EXPECT_EQ(pad(row, 1).read(), (Ints{0, 10, 20, 30, 40, 0}));
    EXPECT_EQ(pad(row, {0, 2}, -1).read(), (Ints{10, 20, 30, 40, -1, -1}));
    EXPECT_EQ(pad(slice(x, Range{2}), {{0, 0}, {2, 0}}, Edge::clamp).read(), (Ints{8, 8, 8, 9, 10, 11}));
    EXPECT_EQ(roll(row, -1).read(), (Ints{20, 30, 40, 10}));
}

TEST_F(Views, LongRowsAreReducedWhole) {
    constexpr int rows = 11;
    for (const int length : {260, 4096, 8196}) {
        const GPUMemory<int> table = iota(gpu(), {rows, length});
        Ints sums;
        for (int at = 0; at < rows; ++at) sums.push_back(length / 2 * ((2 * at + 1) * length - 1));
        EXPECT_EQ(sum(table, 1).read(), sums);
        EXPECT_EQ(cast<int>(sum(cast<std::int64_t>(table), 1)).read(), sums);
        EXPECT_EQ(max_value(table, 1).read(), slice(table, Range{}, -1).read());
    }
}

TEST_F(Views, OfManyArraysRunInParts) {
    std::vector<Expression<int>> parts;
    parts.reserve(40);
    for (int part = 0; part < 40; ++part) parts.emplace_back(full(gpu(), 3, part));
    EXPECT_EQ(sum(stack(parts), 0).read(), (Ints{780, 780, 780}));
}

TEST_F(Views, VectorsAreFloatsWithALastAxis) {
    const auto u = gpu().alloc<Vec2>({{1, 2}, {3, 4}, {5, 6}});
    EXPECT_EQ(view_as<float>(u).shape(), Shape(3, 2));
    EXPECT_EQ(view_as<Vec2>(view_as<float>(u) * gpu().alloc({1.0F, -1.0F})).read()[2], (Vec2{5, -6}));
    EXPECT_EQ(sum(u * component(u, 0) + Vec2{0, 1}), (Vec2{35, 47}));
    EXPECT_EQ(view_as<std::complex<float>>(u).read()[1], std::complex<float>(3, 4));
    EXPECT_EQ(view_as<std::uint8_t>(gpu().alloc<Rgba8>({{1, 2, 3, 4}})).read(), (Bytes{1, 2, 3, 4}));
}

TEST_F(Views, MistakesGiveTheShapesOrThePosition) {
    EXPECT_ERROR(shape_mismatch, "{3, 4} and {3}", x + slice(row, Range{1}));
    EXPECT_ERROR(bad_argument, "step along axis 1 of shape {3, 4} is 0", slice(x, Range{}, Range{.step = 0}));
    EXPECT_ERROR(out_of_range, "index -4 is outside axis 0 of shape {3, 4}", slice(x, -4));
    EXPECT_ERROR(out_of_range, "is outside axis 0", slice(x, UINT64_MAX));
    EXPECT_ERROR(shape_mismatch, "3 subscripts", slice(x, 0, 0, 0));
    EXPECT_ERROR(bad_argument, "{1, -1} must name each axis", permute(x, {1, -1}));
    EXPECT_ERROR(bad_argument, "{0} must name each axis", permute(x, 0));
    EXPECT_ERROR(shape_mismatch, "12 elements of shape {3, 4} cannot have shape {5, -1}",
                 reshaped(x, {5, -1}));
    EXPECT_ERROR(shape_mismatch, "{3, 4} to {4}", broadcast_to(x, 4));
    EXPECT_ERROR(shape_mismatch, "{3, 4} and {4}", concatenate(x, row));
    EXPECT_ERROR(out_of_range, "no axis 2", concatenate(x, x, 2));
    EXPECT_ERROR(shape_mismatch, "must be equal", stack(x, row));
    EXPECT_ERROR(bad_argument, "at least one", stack(std::vector<Expression<int>>()));
    EXPECT_ERROR(bad_argument, "-1", pad(x, -1));
    EXPECT_ERROR(limit_exceeded, "", pad(x, 1 << 20));
    EXPECT_ERROR(shape_mismatch, "no edge", pad(slice(row, Range{4}), 1, Edge::wrap));
    EXPECT_ERROR(out_of_range, "no axis -3", roll(x, 1, -3));
    EXPECT_ERROR(shape_mismatch, "last axis of 2", view_as<Vec2>(cast<float>(x)));
    EXPECT_ERROR(out_of_range, "no component 2", component(gpu().zeros<Vec2>(1), 2));
    EXPECT_ERROR(empty_handle, "Expression", slice(Expression<int>(), 0));
}

TEST_F(Views, ABadIndexToTakeFailsWhatReadsIt) {
    const auto indices = gpu().alloc<int>({0, -4, -5});
    EXPECT_ERROR(out_of_range, "take: indices[2] is -5, but axis 1 of shape {3, 4} has 4",
                 sum(take(x, indices, 1) + 1));
    EXPECT_ERROR(out_of_range, "indices[0] is 1", take(slice(row, 0), gpu().alloc<int>({1})).read());
    EXPECT_ERROR(out_of_range, "indices[0]",
                 take(row, gpu().alloc<std::int64_t>({std::int64_t{1} << 32U})).read());
    EXPECT_ERROR(out_of_range, "indices[0]", take(row, gpu().alloc<std::uint32_t>({UINT32_MAX})).read());
    EXPECT_EQ(x.read(), counting<int>(12, 0));
}

}  // namespace
}  // namespace fragpu::arrays
