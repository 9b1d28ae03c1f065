#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compiler/clc/builtins/builtins.hpp"

namespace fragpu::compiler::clc::lowering {

/// The variables of the IR that hold one value, which is not an array or a record.
class Cells {
public:
    Cells() = default;
    Cells(const std::string& name, const Type& type);

    Parts load(ir::Builder& builder) const;
    void store(ir::Builder& builder, const Parts& value) const;

    /// Sets them to 0, which makes a pointer null.
    void clear(ir::Builder& builder) const;

private:
    struct Cell {
        ir::Type type;
        ir::VariableRef low, high;
    };

    std::vector<Cell> cells_;
};

}  // namespace fragpu::compiler::clc::lowering
