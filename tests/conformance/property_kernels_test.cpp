// Random kernels on random shapes give exactly what a model on the host gives, and what OpenCL gives.
#include "conformance/property/twin.hpp"
#include "conformance/suite.hpp"
#include "workloads/backends.hpp"

namespace fragpu::property {
namespace {

std::string parameter_list(const RandomKernel& kernel) {
    std::string list = "uint salt, int shift, const int taps, float scale";
    for (std::size_t at = 0; at < array_count; ++at) {
        const ArrayParameter& array = kernel.arrays[at];
        append(list, ", ", array.edge, ' ', to_string(array.type), " a", at);
        for (std::size_t axis = 0; axis < array.rank; ++axis) list += "[]";
    }
    return list;
}

std::string glsl_of(const RandomKernel& kernel) {
    std::vector<std::string> parameters;
    for (std::size_t axis = 0; axis < kernel.rank; ++axis) parameters.push_back(concat("int i", axis));
    const std::string_view globals =
        kernel.has_global ? "uint tally = 7u;\nuint bump(uint v) { return tally = tally * 3u + v; }\n" : "";
    if (kernel.results.size() == 1) {
        const std::string& type = kernel.results[0].glsl_type;
        return concat(globals, type, " gpu(", join(parameters), ") {\n    ", type, " r0;\n", kernel.body(),
                      "    return r0;\n}");
    }
    for (std::size_t at = 0; at < kernel.results.size(); ++at)
        parameters.push_back(concat("out ", kernel.results[at].glsl_type, " r", at));
    return concat(globals, "void gpu(", join(parameters), ") {\n", kernel.body(), '}');
}

std::string describe(const Inputs& inputs) {
    std::string text = concat("result ", to_string(inputs.shape), ", salt ", inputs.salt, ", shift ",
                              inputs.shift, ", taps ", inputs.taps, ", scale ", inputs.scale);
    for (std::size_t at = 0; at < array_count; ++at)
        append(text, ", a", at, ' ', to_string(inputs.arrays[at].shape));
    return text;
}

/// With `in_place`, each result replaces an argument of its type and shape, if one is left.
std::vector<Numbers> run_on_gpu(const GPUProgram& program, const RandomKernel& kernel, const Inputs& inputs,
                                bool in_place) {
    Args args{{"salt", inputs.salt}, {"shift", inputs.shift}, {"taps", inputs.taps}, {"scale", inputs.scale}};
    std::array<DeviceArray, array_count + max_results> arrays;
    for (std::size_t at = 0; at < array_count; ++at) {
        arrays[at] = DeviceArray(gpu(), inputs.arrays[at]);
        arrays[at].pass_as(concat('a', at), args);
    }
    std::vector<std::size_t> homes;
    std::vector<Output> outputs;
    for (const KernelResult& result : kernel.results) {
        std::size_t home = array_count + homes.size();
        arrays[home] = DeviceArray::zeros(gpu(), result.type, inputs.shape);
        for (std::size_t at = 0; at < array_count && in_place; ++at) {
            const HostArray& argument = inputs.arrays[at];
            const bool fits = argument.type == result.type && argument.shape == inputs.shape;
            if (fits && std::ranges::count(homes, at) == 0) home = at;
        }
        homes.push_back(home);
        outputs.push_back(arrays[home].output());
    }
    program.exec_into(outputs, args);
    std::vector<Numbers> results(homes.size());
    for (std::size_t at = 0; at < homes.size(); ++at) results[at] = arrays[homes[at]].read();
    return results;
}

const opencl::Device& twins_device() {
    static const opencl::Device device = workloads::opencl_peer_of(gpu());
    return device;
}

TEST(Property, KernelsAgreeWithTheHostAndWithOpenCL) {
    for_each_seed(6, [&](Random& random) {
        const RandomKernel kernel = random_kernel(random, gpu().info().doubles);
        SCOPED_TRACE(concat('\n', parameter_list(kernel), '\n', glsl_of(kernel)));
        const GPUProgram program = gpu().program(parameter_list(kernel), glsl_of(kernel));
        std::vector<std::function<std::vector<Numbers>(const Inputs&)>> references = {
            [&](const Inputs& inputs) { return run_on_host(kernel, inputs); }};
        if constexpr (!in_browser)
            references.emplace_back(
                [twin = Twin(twins_device(), kernel)](const Inputs& inputs) { return twin.run(inputs); });
        for (const bool in_place : {false, true}) {
            const Inputs inputs = random_inputs(random, kernel);
            SCOPED_TRACE(describe(inputs));
            const std::vector<Numbers> found = run_on_gpu(program, kernel, inputs, in_place);
            for (const auto& reference : references) {
                const std::vector<Numbers> right = reference(inputs);
                for (std::size_t at = 0; at < found.size(); ++at)
                    EXPECT_TRUE(same_numbers(found[at], right[at])) << "result " << at;
            }
        }
    });
}

}  // namespace
}  // namespace fragpu::property
