#pragma once

#include <optional>
#include <string>

namespace fragpu::cli {

struct BenchOptions {
    std::string filter;  ///< Only the rows whose names contain it are run.
    std::optional<std::string> json;
};

/// Times the workloads beside OpenCL and a C++ loop. A missed target is shown; a wrong result throws.
void bench(const BenchOptions& options);

}  // namespace fragpu::cli
