#include "algorithms/generate.hpp"

#include <fragpu/detail/algorithm.hpp>

#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/terms.hpp"

namespace fragpu::algorithms {
namespace {

detail::Array random_numbers(const GPU& gpu, const Shape& shape, std::uint64_t seed,
                             std::string_view distribution) {
    const Job job(gpu);
    Step step(job.device());
    step.uniform("seed", Bits{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U)});
    step.function(
        {"draw",
         {{"low", ElementType::uint32}, {"high", ElementType::uint32}, {"index", ElementType::int32}},
         ElementType::float32,
         concat(distribution, "(uvec2(low, high), index, 0)")});
    return job.result(step.files({"random.glsl"}).make_elements(ElementType::float32, shape));
}

}  // namespace

ArrayData counting_up(Device& device, ElementType type, const Shape& shape) {
    Step step(device);
    return step.files({"iota.glsl"}).make_elements(type, shape);
}

ArrayData filled(Device& device, ElementType type, const Shape& shape, const Bits& element) {
    return Step(device).uniform("value", element).files({"repeat.glsl"}).make_elements(type, shape);
}

}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array iota(const GPU& gpu, ElementType type, const Shape& shape) try {
    return cast_to(type, places_in(Access::device(gpu), shape, Places::of(shape))).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array full(const GPU& gpu, const Shape& shape, HostView value) try {
    const algorithms::Job job(gpu);
    return job.result(algorithms::filled(job.device(), value.type, shape, algorithms::bits_of(value)));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array random_uniform(const GPU& gpu, const Shape& shape, std::uint64_t seed) try {
    return algorithms::random_numbers(gpu, shape, seed, "random_uniform");
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array random_normal(const GPU& gpu, const Shape& shape, std::uint64_t seed) try {
    return algorithms::random_numbers(gpu, shape, seed, "random_normal");
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
