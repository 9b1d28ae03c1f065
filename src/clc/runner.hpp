#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "clc/chooser.hpp"
#include "clc/launch.hpp"
#include "clc/plan.hpp"

namespace fragpu::clc {

/// Throws as Runner::run() does, unless there are as many local sizes as global ones, and they fit.
void check_groups(const compiler::clc::Function& kernel, std::span<const std::size_t> global,
                  std::span<const std::size_t> local);

/// Runs one kernel on one device: checks each launch, and gives it to the quickest plan that can take it.
class Runner {
public:
    /// Throws Errc::unsupported with the kernel's refusal, or as compiler::clc::lower() does.
    Runner(std::shared_ptr<detail::Device> device, std::shared_ptr<const compiler::clc::Unit> unit,
           const compiler::clc::Function& kernel);

    const Code& code() const { return *code_; }
    const std::shared_ptr<detail::Device>& device() const { return device_; }
    const Chooser& chooser() const { return chooser_; }

    /// Compiles now what it can, for programs that expect a first launch to be quick.
    void prepare();

    /// See Kernel::operations().
    double operations(const Launch& launch, double unknown_turns) const;

    /// Throws Errc::shape_mismatch for groups that do not divide the range or are not the required ones, and
    /// Errc::limit_exceeded. A fault is thrown here, or is a verdict on the arrays that the kernel writes.
    void run(const Launch& launch);

    /// The same, but the arrays stay where the plan left them. All that uses them must go through a Mirror.
    void run_and_leave(const Launch& launch);

private:
    void run_plan(Work& work);
    void bring_back(const Work& work);

    std::shared_ptr<detail::Device> device_;
    std::shared_ptr<const Code> code_;
    Chooser chooser_;
};

}  // namespace fragpu::clc
