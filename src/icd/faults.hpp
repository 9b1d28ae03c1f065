#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "icd/api.hpp"

namespace fragpu::icd {

/// Failures of commands that the program has not been told of. Queues and events share them, so one that is
/// told through either is told for all.
class Faults {
public:
    void add(cl_int code) { codes_.push_back(std::make_shared<cl_int>(code)); }

    void add(const Faults& others) {
        // Those that nobody else holds can only be told together, so the first stands for them all.
        bool has_own = false;
        std::erase_if(codes_, [&has_own](const Code& code) {
            return is_told(code) || (code.use_count() == 1 && std::exchange(has_own, true));
        });
        for (const Code& code : others.codes_) {
            if (!is_told(code) && std::ranges::count(codes_, code) == 0) codes_.push_back(code);
        }
    }

    /// CL_SUCCESS if there is none.
    cl_int first() const {
        const auto found = std::find_if_not(codes_.begin(), codes_.end(), is_told);
        return found == codes_.end() ? CL_SUCCESS : **found;
    }

    /// Returns first(). One error tells the program of them all.
    cl_int tell() {
        const cl_int told = first();
        for (const Code& code : std::exchange(codes_, {})) *code = CL_SUCCESS;
        return told;
    }

private:
    using Code = std::shared_ptr<cl_int>;

    static bool is_told(const Code& code) { return *code == CL_SUCCESS; }

    std::vector<Code> codes_;
};

}  // namespace fragpu::icd
