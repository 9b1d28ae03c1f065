#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <fragpu/options.hpp>

namespace fragpu::cli {

/// The command line of `fragpu run`, as typed. `types`, `feeds` and `outputs` follow the results' order.
struct RunOptions {
    std::string kernel;
    std::vector<std::string> arguments{};
    std::optional<std::string> shape{};
    std::vector<std::string> types{};
    std::optional<std::size_t> steps{};
    std::vector<std::string> feeds{};
    std::vector<std::string> outputs{};
    std::optional<std::string> colour_map{};
    std::optional<std::string> range{};
    std::optional<std::string> depth{};
    std::optional<std::string> quality{};
    std::optional<std::string> separator{};
    std::optional<std::string> decimal{};
    Checks checks{};
    std::optional<std::uint32_t> max_turns{};

    // Only for OpenCL C.
    std::optional<std::string> global{};
    std::optional<std::string> local{};
    std::optional<std::string> offset{};
    std::vector<std::string> definitions{};
    std::vector<std::string> include_folders{};
    std::optional<std::string> build_options{};
};

/// Runs an expression or a kernel file, and saves its results or prints them to standard output.
void run(const RunOptions& options);

}  // namespace fragpu::cli
