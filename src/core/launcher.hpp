#pragma once

#include <array>
#include <vector>

#include "core/dispatch.hpp"
#include "gl/driver.hpp"
#include "gl/fragment_engine.hpp"

namespace fragpu::detail {

struct GridDispatch;

/// Turns a dispatch into GL calls, for Device::submit().
class Launcher {
public:
    explicit Launcher(gl::Driver& driver) : driver_(driver), fragment_engine_(driver) {}

    /// Queues a dispatch that is not empty. `report` is one more target, or null.
    void launch(const Dispatch& dispatch, const gl::Texture* report);

    /// Queues a grid. Its record of faults is bound already.
    void launch(const GridDispatch& dispatch);

private:
    void bind_arguments(const Dispatch& dispatch) const;

    void run(gl::Pass pass, const EachTexel& range);
    void run(gl::Pass pass, const EachTile& range);
    void run(const gl::Pass& pass, const WorkGroups& range);
    void run(const gl::Pass& pass, const Points& range);
    void run(const gl::Pass& pass, const HostPixels& range);
    void run(gl::Pass pass, const RunOfTexels& range);

    gl::Driver& driver_;
    gl::FragmentEngine fragment_engine_;
    std::vector<const gl::Texture*> targets_;  // Kept for its memory.
};

/// An array's layout, as shaders/runtime/own_texel.glsl describes it.
std::array<GLint, 4> layout_uniform(const ArrayData& array);

}  // namespace fragpu::detail
