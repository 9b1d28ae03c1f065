#include "benchmarks/launch.hpp"

#include "benchmarks/bare_gl.hpp"
#include "benchmarks/measure.hpp"
#include "core/device.hpp"
#include "support/fail.hpp"

namespace fragpu::benchmarks {

LaunchCost measure_launch(const GPU& gpu) {
    const workloads::VectorAdd work(4);
    const auto library = work.on(gpu);
    const auto bare = hand_written(work, gpu);
    const std::vector<float> right = work.on_host()->run(1);
    if (library->run(1) != right || bare->run(1) != right)
        fail(Errc::unsupported, "a launch gave wrong results");

    const gl::Objects& objects = detail::Access::device(gpu)->driver().objects;
    const std::size_t warm = objects.created();
    const std::vector<Timing> timings =
        measure({{"library", [&] { library->step(); }, [&] { library->finish(); }},
                 {"bare", [&] { bare->step(); }, [&] { bare->finish(); }}});
    return {timings[0].milliseconds * 1000, timings[1].milliseconds * 1000, objects.created() - warm};
}

}  // namespace fragpu::benchmarks
