#pragma once

#include <array>
#include <vector>

#include "compiler/ir/builder.hpp"
#include "compiler/variant.hpp"

namespace fragpu::compiler {

/// Writes the results of a shader's lanes to its targets: each output's parts in turn, and then the report.
class Outputs {
public:
    Outputs(ir::Builder& builder, const Plan& plan, const Variant& variant, int lanes);

    /// `results` are as Plan::element gives them. A lane that does not exist has no faults.
    void write(int lane, const ir::Values& results, ir::Value exists);

    /// After all the lanes, and whether or not any was written.
    void write_report();

private:
    ir::Values packed(const Variant::Output& output, const ir::Values& results);
    void write_channels(std::size_t target, int lane, const ir::Values& channels);

    ir::Builder& builder_;
    const Plan& plan_;
    const Variant& variant_;
    std::vector<std::array<ir::VariableRef, 2>> sites_;  // For each lane.
};

}  // namespace fragpu::compiler
