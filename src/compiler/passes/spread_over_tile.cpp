#include <utility>

#include "compiler/passes/join_lanes.hpp"
#include "compiler/passes/outputs.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// Finds a tile's elements, in the order of Grid. Only a small result has tiles, so no index here wraps.
class TileWriter {
public:
    TileWriter(ir::Builder& builder, const Plan& plan, const Variant& variant)
        : builder_(builder),
          plan_(plan),
          variant_(variant),
          tile_(variant.tile),
          result_(builder.add({ir::Op::array, ir::Type::array, {}, plan.module.kernel.parameters.size()})) {}

    void write(const ir::Function& element) {
        std::vector<Lane> lanes = find_lanes();
        Reads reads(builder_, plan_, variant_, plan_.module.kernel.parameters);
        Outputs outputs(builder_, plan_, variant_, tile_.elements());
        const ir::Value in_texture =
            builder_.add({.op = ir::Op::native, .type = ir::Type::boolean, .name = "fragpu_in_texture()"});
        const ir::Value exists =
            builder_.both(std::exchange(lanes[0].exists, builder_.boolean(true)), in_texture);
        builder_.branch(
            plan_.loops > 0 || variant_.has_sites ? exists : builder_.boolean(true), builder_.capture([&] {
                const std::vector<ir::Values> results = join_lanes(builder_, element, tile_, lanes, reads);
                for (std::size_t lane = 0; lane < lanes.size(); ++lane)
                    outputs.write(static_cast<int>(lane), results[lane], lanes[lane].exists);
            }));
        outputs.write_report();
    }

private:
    std::vector<Lane> find_lanes() {
        const ir::Values extents = extents_of_grid();
        const ir::Values first = first_indices(extents);
        std::vector<Lane> lanes;
        for (int lane = 0; lane < tile_.elements(); ++lane) {
            Lane& each = lanes.emplace_back(Lane{first, builder_.boolean(true)});
            each.indices.back() = plus(first.back(), lane % tile_.columns);
            if (first.size() > 1)
                each.indices[first.size() - 2] = plus(first[first.size() - 2], lane / tile_.columns);
            for (std::size_t axis = 0; axis < first.size(); ++axis)
                each.exists = builder_.both(each.exists, builder_.inside(each.indices[axis], extents[axis]));
            if (first.size() == plan_.module.indices) continue;
            const ir::Value row = builder_.op(ir::Op::multiply, {word(each.indices[0]), extents[1]});
            each.exists = builder_.both(
                each.exists, builder_.inside(builder_.op(ir::Op::add, {row, word(each.indices[1])}), size()));
        }
        return lanes;
    }

    /// As uints. The last row of a flat result may be short.
    ir::Values extents_of_grid() {
        if (!variant_.has_rows) return {size()};
        if (plan_.module.indices == 1 && plan_.row_length) {
            const ir::Value length = plan_.row_length->value(builder_, plan_.module.kernel.parameters);
            return {plus(builder_.op(ir::Op::divide, {plus(size(), -1), length}), 1), length};
        }
        ir::Values extents;
        for (std::size_t axis = 0; axis < plan_.module.indices; ++axis)
            extents.push_back(word(builder_.add({ir::Op::extent, ir::Type::i32, {result_}, axis})));
        return extents;
    }

    ir::Values first_indices(const ir::Values& extents) {
        ir::Value rest = word(builder_.add({.op = ir::Op::native,
                                            .type = ir::Type::i32,
                                            .name = "fragpu_texel_index()",
                                            .range = {0, INT32_MAX}}));
        ir::Values indices(extents.size());
        for (std::size_t axis = extents.size(); axis-- > 0;) {
            const std::size_t from_last = extents.size() - 1 - axis;
            const int side = from_last == 0 ? tile_.columns : from_last == 1 ? tile_.rows : 1;
            ir::Value place = rest;
            if (axis > 0) {
                ir::Value tiles = builder_.op(ir::Op::divide, {plus(extents[axis], side - 1), number(side)});
                if (from_last == 0 && variant_.pads_rows()) tiles = next_power_of_two(tiles);
                rest = builder_.op(ir::Op::divide, {place, tiles});
                place = builder_.op(ir::Op::subtract, {place, builder_.op(ir::Op::multiply, {rest, tiles})});
            }
            // This changes only tiles that do not exist, and gives the index its range.
            place =
                builder_.op(ir::Op::minimum, {place, number(static_cast<int>(most_that_is_small) / side)});
            indices[axis] = builder_.op(ir::Op::multiply,
                                        {builder_.convert(ir::Type::i32, place), builder_.integer(side)});
        }
        return indices;
    }

    ir::Value next_power_of_two(ir::Value count) {
        ir::Value bits = plus(count, -1);
        for (const int shift : {1, 2, 4, 8, 16})
            bits =
                builder_.op(ir::Op::bit_or, {bits, builder_.op(ir::Op::shift_right, {bits, number(shift)})});
        return plus(bits, 1);
    }

    ir::Value size() { return word(builder_.op(ir::Op::size, {result_})); }
    ir::Value word(ir::Value value) { return builder_.convert(ir::Type::u32, value); }
    ir::Value number(int value) { return builder_.integer(ir::Type::u32, value); }
    ir::Value plus(ir::Value value, int more) {
        return builder_.op(ir::Op::add, {value, builder_.integer(value->type, more)});
    }

    ir::Builder& builder_;
    const Plan& plan_;
    const Variant& variant_;
    Tile tile_;
    ir::Value result_;  // The array that has the result's extents.
};

}  // namespace

ir::Function spread_over_tile(const Plan& plan, const ir::Function& element, const Variant& variant) {
    ir::Builder builder;
    return builder.function("tile", {}, [&] {
        TileWriter(builder, plan, variant).write(element);
        return ir::Values();
    });
}

}  // namespace fragpu::compiler
