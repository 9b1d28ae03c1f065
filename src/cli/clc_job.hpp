#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "clc/plan.hpp"
#include "cli/clc_buffer.hpp"
#include "cli/result_form.hpp"
#include "cli/run.hpp"

namespace fragpu::cli {

/// A `fragpu run` command for a kernel of OpenCL C, with its files read. Numbers are places among the
/// kernel's parameters.
struct ClcJob {
    clc::Launch launch;  ///< Its buffers are still null.
    std::map<std::size_t, ClcBuffer> buffers;
    std::vector<std::size_t> written;  ///< The buffers that the kernel stores to.
    std::vector<std::size_t> feeds;    ///< What the first of those feeds, the second, and so on.

    std::vector<std::size_t> results;  ///< The buffers to save or print.
    std::vector<ResultForm> forms;     ///< One for each of those.
    std::vector<std::string> paths;    ///< As each -o has it, without the name of a buffer.
};

/// Throws if the options do not fit the kernel or each other.
ClcJob plan_clc_job(const RunOptions& options, const clc::Code& code);

}  // namespace fragpu::cli
