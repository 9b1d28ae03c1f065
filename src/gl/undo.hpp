#pragma once

#include <functional>
#include <utility>
#include <vector>

namespace fragpu::gl {

/// Steps that put a host's state back. They run, last first, when this is destroyed.
class Undo {
public:
    Undo() = default;
    Undo(const Undo&) = delete;
    Undo& operator=(const Undo&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): only an empty step would throw.
    ~Undo() {
        for (; !steps_.empty(); steps_.pop_back()) steps_.back()();
    }

    /// Call it before making the change, as it can throw.
    void add(std::function<void()> step) { steps_.push_back(std::move(step)); }

private:
    std::vector<std::function<void()>> steps_;
};

}  // namespace fragpu::gl
