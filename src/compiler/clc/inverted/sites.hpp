// What a sweep's code reports of a fault. The compiler's site has the place among its faults in its low bits.
// The others say how far outside its buffer a load was.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/clc/inverted/inputs.hpp"
#include "compiler/fault.hpp"

namespace fragpu::compiler::clc::inverted {

/// What a sweep's report is for.
enum class Reporting : std::uint8_t {
    sites,  ///< It says which item failed, and how.
    alarm,  ///< It says only that the launch needs the general plan, which names any fault.
};

/// Notes the first fault of one unit's item. That takes little, as it may be in a loop; the site is worked
/// out once, at the end.
class FirstFault {
public:
    FirstFault(ir::Builder& builder, const Inversion& inversion, const Sweep& sweep, std::int64_t unit,
               Reporting reporting);

    /// At a touch that has no place. `offset` is an i32: that of a load that is sound, and else 0.
    void unless(ir::Value holds, const Touch& touch, ir::Value offset);

    /// After the item.
    void report(Inputs& inputs);

private:
    ir::Builder& builder_;
    const Inversion& inversion_;
    const Sweep& sweep_;
    std::int64_t unit_;
    Reporting reporting_;
    std::vector<const Touch*> touches_;
    ir::VariableRef touch_ = ir::new_variable("failed_touch", ir::Type::i32);  // Counted from 1, or 0.
    ir::VariableRef offset_ = ir::new_variable("failed_offset", ir::Type::i32);
    ir::VariableRef is_sound_ = ir::new_variable("is_sound");  // All that an alarm needs.
};

struct Finding {
    const Touch& touch;
    std::array<std::size_t, 3> item;  ///< Its global id.
    std::int64_t offset;              ///< Of a load in its buffer, or 0 if that is too far off to say.
};

/// What a report says. `faults` are those of the code's Plan.
Finding finding_of(const Inversion& inversion, const Sweep& sweep, const std::vector<Fault>& faults,
                   std::uint32_t site, std::size_t element);

}  // namespace fragpu::compiler::clc::inverted
