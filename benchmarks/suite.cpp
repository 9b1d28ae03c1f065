#include "benchmarks/suite.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "benchmarks/bare_gl.hpp"
#include "support/fail.hpp"
#include "workloads/automaton.hpp"
#include "workloads/mandelbrot.hpp"

namespace fragpu::benchmarks {
namespace {

using namespace workloads;

constexpr std::size_t samples = 21;

/// The runners of one workload, side by side.
template <class Workload>
class Race {
public:
    using Value = typename Workload::Value;

    Race(const Workload& work, const GPU& gpu, const opencl::Device& peer)
        : work_(work), wait_for_each_(gpu.info().software) {
        add(contenders::fragpu, work.on(gpu));
        add(contenders::opencl, work.on(peer));
        add(contenders::loop, work.on_host());
    }

    Race& add(std::string name, RunnerPtr<Value> runner) {
        runners_.emplace_back(std::move(name), std::move(runner));
        return *this;
    }

    /// One launch, on data that is already there.
    std::vector<Timing> resident() {
        return time([](Runner<Value>& runner) { runner.step(); });
    }

    /// Upload, one launch, and read-back.
    std::vector<Timing> round_trip() {
        std::vector<Value> out(runners_[0].second->size());
        return time([&out](Runner<Value>& runner) {
            runner.load();
            runner.step();
            runner.read_into(out);
        });
    }

private:
    template <class Launch>
    std::vector<Timing> time(Launch launch) {
        std::vector<Contender> list;
        for (const auto& entry : runners_) {
            Runner<Value>& runner = *entry.second;
            runner.load();
            const auto once = [&runner, launch, this] {
                launch(runner);
                if (wait_for_each_) runner.finish();
            };
            list.push_back({entry.first, once, [&runner] { runner.finish(); }});
        }
        std::vector<Timing> timings = measure(list, samples);
        check();
        return timings;
    }

    /// Contenders take different numbers of launches while they are timed, so they start over.
    void check() {
        constexpr std::size_t steps = 3;
        const std::vector<Value> right = work_.on_host()->run(steps);
        for (const auto& [name, runner] : runners_) {
            const std::size_t wrong = count_mismatches(runner->run(steps), right);
            if (wrong > 0)
                fail(Errc::unsupported, name, " got ", wrong, " of ", right.size(), " elements wrong");
        }
    }

    const Workload& work_;
    // llvmpipe drops a queued draw that a later one covers, which would count as work done.
    bool wait_for_each_;
    std::vector<std::pair<std::string, RunnerPtr<Value>>> runners_;
};

}  // namespace

std::optional<double> Row::milliseconds(std::string_view contender) const {
    const auto found = std::ranges::find(timings, contender, &Timing::name);
    return found == timings.end() ? std::nullopt : std::optional(found->milliseconds);
}

std::optional<double> Row::ratio(std::string_view contender) const {
    const auto theirs = milliseconds(contender);
    const auto ours = milliseconds(contenders::fragpu);
    return theirs && ours ? std::optional(*theirs / *ours) : std::nullopt;
}

std::vector<Case> cases_for(const GPU& gpu, const opencl::Device& peer) {
    using namespace contenders;
    const DeviceInfo info = gpu.info();
    const auto on_cpu = [&info](std::vector<Target> targets) {
        return info.software ? targets : std::vector<Target>();
    };

    std::vector<Case> cases;
    cases.push_back({"vector-add",
                     [=] {
                         const VectorAdd work;
                         return Race(work, gpu, peer)
                             .add(contenders::hand_written, benchmarks::hand_written(work, gpu))
                             .add(classic, classic_technique(work, gpu))
                             .resident();
                     },
                     on_cpu({{contenders::opencl, 1.0}, {classic, 10}})});
    cases.push_back(
        {"vector-add, with transfers", [=] { return Race(VectorAdd(), gpu, peer).round_trip(); }});
    cases.push_back({"rule90, a step",
                     [=] { return Race(Automaton::from_random_cells(90), gpu, peer).resident(); },
                     on_cpu({{contenders::opencl, 0.8}})});
    if (!info.doubles) return cases;

    cases.push_back({"mandelbrot", [=] { return Race(Mandelbrot(), gpu, peer).resident(); },
                     on_cpu({{contenders::opencl, 1.3}})});
    cases.push_back({"double-add, a step",
                     [=] {
                         const DoubleAdd work;
                         return Race(work, gpu, peer)
                             .add(contenders::hand_written, benchmarks::hand_written(work, gpu))
                             .resident();
                     },
                     on_cpu({{contenders::hand_written, 1 / 1.15}})});
    return cases;
}

}  // namespace fragpu::benchmarks
