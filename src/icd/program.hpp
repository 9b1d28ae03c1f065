#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/clc/tree.hpp"
#include "icd/binary.hpp"
#include "icd/context.hpp"

namespace fragpu::clc {
class Runner;
}

namespace fragpu::icd {

using compiler::clc::Function;

/// What the last build, compile or link left.
struct Build {
    cl_build_status status = CL_BUILD_NONE;
    std::string options{}, log{};
    std::optional<Binary> binary{};

    std::shared_ptr<const compiler::clc::Unit> unit{};  ///< Only an executable has one.
    std::vector<const Function*> kernels{};             ///< Those that are not refused.
    std::map<const Function*, std::shared_ptr<clc::Runner>>
        runners{};  ///< Of those that have been asked for.
    std::set<const Function*> prepared{};
};

struct Program final : Object<cl_program, CL_INVALID_PROGRAM> {
    std::shared_ptr<Context> context;
    std::optional<std::string> source;
    std::optional<Binary> given_binary;  ///< A linked program has neither.
    std::atomic<std::size_t> live_kernels = 0;

    std::mutex mutex;  ///< Guards what follows.
    Build build;
};

}  // namespace fragpu::icd
