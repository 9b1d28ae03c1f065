#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <variant>
#include <vector>

#include "clc/launch.hpp"
#include "icd/buffer.hpp"
#include "icd/program.hpp"

namespace fragpu::icd {

struct Kernel final : Object<cl_kernel, CL_INVALID_KERNEL> {
    /// A kernel does not keep its buffers alive. `nullptr` is a null pointer.
    using Argument = std::variant<std::nullptr_t, std::weak_ptr<Buffer>, clc::LocalBytes, clc::ValueBytes>;
    using Arguments = std::vector<std::optional<Argument>>;

    /// The program cannot be built again while the kernel lives.
    Kernel(std::shared_ptr<Program> owner, const Function& code, std::shared_ptr<clc::Runner> lowered);
    ~Kernel() override;

    /// Compiles what the first launch would, since programs time that one too. A failure is left for the
    /// launch to meet. Whoever calls this does not have the program's mutex.
    void prepare();

    /// Of a work-group, with its variables and such of the arguments as are set. It saturates.
    std::size_t local_bytes(const Arguments& given) const;

    std::shared_ptr<Program> program;
    const Function& function;
    std::shared_ptr<clc::Runner> runner;
    std::atomic<bool> is_prepared = false;

    std::mutex mutex;  ///< Guards what follows.
    Arguments arguments;
};

}  // namespace fragpu::icd
