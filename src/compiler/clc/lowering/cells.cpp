#include "compiler/clc/lowering/cells.hpp"

#include "compiler/analysis/ranges.hpp"
#include "compiler/clc/lowering/memory.hpp"

namespace fragpu::compiler::clc::lowering {

Cells::Cells(const std::string& name, const Type& type) {
    if (type.kind == Type::Kind::nothing) return;
    const std::vector<ir::Type> parts = type.is_pointer()
                                            ? std::vector{ir::Type::u32, ir::Type::boolean, ir::Type::u32}
                                            : std::vector(type.length, lane_type(type));
    for (const ir::Type part : parts) {
        const bool is_wide = is_integer(part) && !is_narrow(part);
        cells_.push_back({part, ir::new_variable(name, held_as(part)),
                          is_wide ? ir::new_variable(name, held_as(part)) : nullptr});
    }
}

Parts Cells::load(ir::Builder& builder) const {
    Parts value;
    for (const Cell& cell : cells_) {
        const ir::Value low = builder.add({.op = ir::Op::load,
                                           .type = cell.low->type,
                                           .variable = cell.low,
                                           .range = whole_range(cell.type)});
        value.push_back({cell.type, low, cell.high ? builder.load(cell.high) : nullptr});
    }
    return value;
}

void Cells::store(ir::Builder& builder, const Parts& value) const {
    for (std::size_t at = 0; at < cells_.size(); ++at) {
        builder.store(cells_[at].low, value.at(at).low);
        if (cells_[at].high) builder.store(cells_[at].high, value[at].high);
    }
}

void Cells::clear(ir::Builder& builder) const {
    for (const Cell& cell : cells_) {
        builder.store(cell.low, builder.zero(cell.low->type));
        if (cell.high) builder.store(cell.high, builder.zero(cell.high->type));
    }
}

}  // namespace fragpu::compiler::clc::lowering
