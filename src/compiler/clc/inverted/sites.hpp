// What a sweep's code reports of a fault. The compiler's site has the place among its faults in its low bits.
// The others say how far outside its buffer a load was.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/clc/inverted/inversion.hpp"
#include "compiler/fault.hpp"

namespace fragpu::compiler::clc::inverted {

class Sites {
public:
    Sites(const Inversion& inversion, const Sweep& sweep);

    bool empty() const { return touches_.empty(); }

    /// Has a unit fail at a touch that has no place, unless `holds`. `distance` is an i32: the offset of a
    /// load before its buffer, how far one beyond it is from the last that is inside, and else 0.
    void check(ir::Builder& builder, const Touch& touch, std::int64_t unit, ir::Value holds,
               ir::Value distance) const;

    struct Finding {
        const Touch& touch;
        std::array<std::size_t, 3> item;  ///< Its global id.
        std::int64_t offset;              ///< Of a load in its buffer, or 0 if that is too far off to say.
    };

    /// `faults` are those of the code's Plan.
    Finding find(const std::vector<Fault>& faults, std::uint32_t site, std::size_t element) const;

private:
    const Inversion& inversion_;
    const Sweep& sweep_;
    std::vector<const Touch*> touches_;
    int low_bits_ = 0;
};

}  // namespace fragpu::compiler::clc::inverted
