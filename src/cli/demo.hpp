#pragma once

#include <string>

namespace fragpu::cli {

struct DemoOptions {
    /// One workload, or empty for all four. "ruleN" runs the automaton with any rule.
    std::string name;
    std::string out = "fragpu-demo";
};

/// Runs the reference workloads at full size on both backends. Throws if their results differ.
void demo(const DemoOptions& options);

}  // namespace fragpu::cli
