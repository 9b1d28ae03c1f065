// Where the results of `fragpu run` go.
#pragma once

#include <string>
#include <vector>

#include "cli/job.hpp"
#include "cli/run.hpp"
#include "cli/style.hpp"
#include "cli/types.hpp"

namespace fragpu::cli {

/// .npy files and PNGs, or else standard output. All but write() is for use before the work starts.
class Outputs {
public:
    /// Throws if a path cannot be written, or the flags for pictures are wrong.
    explicit Outputs(const RunOptions& options);

    /// Throws if a result cannot take the form asked of it.
    void check(const Job& job) const;

    void write(const Job& job, const std::vector<HostArray>& results) const;

private:
    std::vector<std::string> paths_;
    Style style_;
};

}  // namespace fragpu::cli
