#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "core/run.hpp"
#include "gl/driver.hpp"
#include "gl/fragment_engine.hpp"
#include "kernel/variant.hpp"

namespace fragpu::detail {

/// Turns runs into passes.
class Launcher {
public:
    using NewTexture = std::function<std::shared_ptr<gl::Texture>(TexelFormat format, std::size_t texels)>;

    explicit Launcher(gl::Driver& driver) : driver_(driver), fragment_engine_(driver) {}

    /// Queues a run. All that can fail short of the driver itself happens before an output is touched.
    /// With a canary, returns an array for each pass that will have a non-zero byte if a loop was cut.
    std::vector<ArrayData> launch(const Run& run, const kernel::Method& method,
                                  const NewTexture& new_texture = {});

    /// How many results one pass can write.
    std::size_t max_results(const kernel::Method& method) const;

    gl::FragmentEngine& fragment_engine() { return fragment_engine_; }

private:
    struct Group;

    std::vector<Group> group_results(const Run& run, const kernel::Method& method) const;
    void set_arguments(const Shader& shader, const Run& run) const;

    gl::Driver& driver_;
    gl::FragmentEngine fragment_engine_;
};

/// Sets the uniforms that shaders/runtime/addressing.glsl describes.
void describe_array(const gl::Functions& gl, const Shader::Locations& locations, const ArrayData& array);

}  // namespace fragpu::detail
