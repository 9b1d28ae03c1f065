#include "opencl_simulation.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <list>
#include <map>
#include <utility>

#include "fill.hpp"
#include "javascript.hpp"
#include "opencl_buffer.hpp"
#include "opencl_launch.hpp"
#include "support/fail.hpp"

namespace fragpu::playground {
namespace {

using emscripten::val;
using emscripten::vecFromJSArray;
using Kind = clc::Parameter::Kind;

class OpenClSimulation final : public Simulation {
public:
    OpenClSimulation(GPU gpu, const val& setup) : gpu_(std::move(gpu)) {
        const auto source = setup["source"].as<std::string>();
        const auto build_options = setup["buildOptions"].as<std::string>();
        const clc::Program program(gpu_, source, build_options,
                                   {.print = [this](std::string_view text) { print(text); },
                                    .should_stop = [this] { return is_overdue(); }});
        for (const val& launch : vecFromJSArray<val>(setup["launches"])) {
            const auto name = launch["kernel"].as<std::string>();
            launches_.push_back({source, build_options, name, vecFromJSArray<std::size_t>(launch["global"]),
                                 vecFromJSArray<std::size_t>(launch["local"]), program.kernel(name)});
            for (const clc::Parameter& parameter : launches_.back().kernel.parameters())
                parameters_.try_emplace(parameter.name, parameter);
        }
        for (const val& buffer : vecFromJSArray<val>(setup["buffers"])) {
            const auto name = buffer["name"].as<std::string>();
            const auto extents = vecFromJSArray<std::size_t>(buffer["shape"]);
            buffers_.try_emplace(name, gpu_, parameters_.at(name), Shape(std::span(extents)),
                                 vecFromJSArray<std::string>(buffer["fills"]));
            order_.push_back(name);
        }
        for (const val& local : vecFromJSArray<val>(setup["locals"]))
            local_bytes_[local["name"].as<std::string>()] = local["bytes"].as<std::size_t>();
        for (const val& ring : vecFromJSArray<val>(setup["swaps"]))
            swaps_.push_back(vecFromJSArray<std::string>(ring));
        first_shown_ = setup["shown"].as<std::string>();
    }

    void set(const std::string& name, std::vector<double> numbers) override {
        const clc::Parameter& parameter = parameters_.at(name);
        std::vector<std::byte>& bytes = values_[name];
        bytes.resize(parameter.bytes);
        for (std::size_t at = 0; at < numbers.size(); ++at) {
            const auto& [path, offset, type] = parameter.scalars.at(at);
            store_number(name, numbers[at], type, &bytes[offset]);
        }
    }

    /// Buffers change places just before a step, so that each shows what the last one left in it.
    void step() override {
        const bool is_first = !std::exchange(has_stepped_, true);
        if (!is_first) swap_buffers();
        for (const OpenClLaunch& launch : launches_) {
            const auto arguments =
                arguments_for(launch, [](AnyArray& memory) -> AnyArray& { return memory; });
            if (is_first && launch.weigh(arguments)) rehearse_on_copies(launch);
            rounds_ = 0;
            launch.run(arguments);
        }
    }

    /// `shown` is a buffer's name, and may go on with the path of a scalar.
    val read(const std::string& shown) const override {
        gpu_.finish();  // Any fault counts, whichever buffer it has spoilt.
        const std::size_t dot = std::min(shown.find_first_of(".["), shown.size());
        const auto named = buffers_.find(shown.substr(0, dot));
        if (named != buffers_.end()) return named->second.read(shown.substr(dot));
        if (!buffers_.empty()) return buffers_.at(first_shown_).read("");
        return read_out(gpu_.zeros<float>(1));
    }

    val details() const override {
        val buffers = val::array();
        for (const std::string& name : order_) buffers.call<void>("push", buffers_.at(name).preview());
        std::string plan;
        for (const OpenClLaunch& launch : launches_) plan += launch.kernel.explain();
        val details = val::object();
        details.set("buffers", buffers);
        details.set("plan", plan);
        return details;
    }

    std::string glsl() const override {
        std::string text;
        for (const OpenClLaunch& launch : launches_) {
            const std::vector<std::string> shaders = launch.kernel.glsl();
            for (std::size_t at = 0; at < shaders.size(); ++at) {
                append(text, text.empty() ? "" : "\n", "// '", launch.name, "' on the ", launch.kernel.plan(),
                       " plan: shader ", at + 1, " of ", shaders.size(), '\n', shaders[at]);
            }
        }
        return text;
    }

private:
    using Clock = std::chrono::steady_clock;

    /// `memory_for` gives the array to pass in the place of a buffer's own.
    template <class MemoryFor>
    std::vector<clc::Argument> arguments_for(const OpenClLaunch& launch, const MemoryFor& memory_for) {
        std::vector<clc::Argument> arguments;
        for (const clc::Parameter& parameter : launch.kernel.parameters()) {
            if (parameter.kind == Kind::value) {
                arguments.push_back(clc::Argument::from_bytes(values_.at(parameter.name)));
            } else if (parameter.kind == Kind::local) {
                arguments.emplace_back(clc::Local<std::byte>{local_bytes_.at(parameter.name)});
            } else {
                std::visit([&](const auto& memory) { arguments.emplace_back(memory); },
                           memory_for(buffers_.at(parameter.name).memory()));
            }
        }
        return arguments;
    }

    void rehearse_on_copies(const OpenClLaunch& launch) {
        gpu_.finish();  // The rehearsal would hide an earlier kernel's fault.
        std::list<AnyArray> copies;
        launch.rehearse(gpu_, arguments_for(launch, [&](const AnyArray& memory) -> AnyArray& {
                            return copies.emplace_back(
                                std::visit([](const auto& each) { return AnyArray(each.clone()); }, memory));
                        }));
    }

    /// In each ring, a buffer takes the place of the one before it.
    void swap_buffers() {
        for (const std::vector<std::string>& ring : swaps_) {
            for (std::size_t at = 1; at < ring.size(); ++at)
                std::swap(buffers_.at(ring[at - 1]).memory(), buffers_.at(ring[at]).memory());
        }
    }

    /// The clock starts after the first rounds, in which the driver compiles.
    bool is_overdue() {
        constexpr std::size_t untimed_rounds = 8;
        constexpr std::chrono::seconds longest_run(20);
        if (++rounds_ <= untimed_rounds) deadline_ = Clock::now() + longest_run;
        return Clock::now() > deadline_;
    }

    GPU gpu_;
    std::vector<OpenClLaunch> launches_;
    std::vector<std::vector<std::string>> swaps_;
    std::vector<std::string> order_;  // Of the buffers.
    std::string first_shown_;         // Until the user chooses.
    bool has_stepped_ = false;

    // By name.
    std::map<std::string, clc::Parameter> parameters_;
    std::map<std::string, OpenClBuffer> buffers_;
    std::map<std::string, std::vector<std::byte>> values_;
    std::map<std::string, std::size_t> local_bytes_;

    // Of the launch that is under way.
    std::size_t rounds_ = 0;
    Clock::time_point deadline_;
};

val described_opencl(const clc::Parameter& parameter) {
    constexpr std::array kinds{"value", "buffer", "local"};
    val scalars = val::array();
    for (const auto& [path, offset, type] : parameter.scalars) {
        val scalar = val::object();
        scalar.set("path", path);
        scalar.set("type", std::string(to_string(type)));
        scalars.call<void>("push", scalar);
    }
    val described = val::object();
    described.set("name", parameter.name);
    described.set("declaration", parameter.declaration);
    described.set("kind", std::string(kinds.at(static_cast<std::size_t>(parameter.kind))));
    described.set("bytes", parameter.bytes);
    described.set("scalars", scalars);
    described.set("isRead", parameter.is_read);
    described.set("isWritten", parameter.is_written);
    return described;
}

/// A kernel that cannot run has a `failure`, as the others must still be on offer.
val described_opencl(const clc::Program& program, const std::string& name) {
    val parameters = val::array();
    val described = val::object();
    described.set("name", name);
    described.set("parameters", parameters);
    try {
        const clc::Kernel kernel = program.kernel(name);
        for (const clc::Parameter& each : kernel.parameters())
            parameters.call<void>("push", described_opencl(each));
    } catch (const Error& error) {
        described.set("failure", failure(to_string(error.code()), error.what()));
    }
    return described;
}

}  // namespace

val describe_opencl(const GPU& gpu, const val& outline) {
    const clc::Program program(gpu, outline["source"].as<std::string>(),
                               outline["buildOptions"].as<std::string>());
    const std::vector<std::string> names = program.kernel_names();
    const auto choice = outline["kernels"].as<std::string>();
    const bool is_named = std::find(names.begin(), names.end(), choice) != names.end();
    val all = val::array();
    val chosen = val::array();
    for (const std::string& name : names) {
        all.call<void>("push", name);
        if (choice == "*" || name == (is_named ? choice : names[0]))
            chosen.call<void>("push", described_opencl(program, name));
    }
    val description = val::object();
    description.set("names", all);
    description.set("kernels", chosen);
    return description;
}

std::unique_ptr<Simulation> start_opencl(const GPU& gpu, const val& setup) {
    return std::make_unique<OpenClSimulation>(gpu, setup);
}

}  // namespace fragpu::playground
