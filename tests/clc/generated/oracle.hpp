#pragma once

#include <memory>
#include <span>

#include "clc/generated/sample.hpp"

namespace fragpu::clc::generated {

/// Runs samples on the first OpenCL device that is a processor, which is PoCL's. Throws std::runtime_error.
class Oracle {
public:
    Oracle();
    ~Oracle();

    std::string name() const;

    /// What each leaves. They are one program, as a build takes long however little is in it.
    std::vector<Contents> run(std::span<const Sample> samples) const;

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace fragpu::clc::generated
