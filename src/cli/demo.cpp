#include "cli/demo.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <iostream>
#include <numeric>
#include <optional>

#include "benchmarks/backends.hpp"
#include "benchmarks/table.hpp"
#include "cli/demo_pictures.hpp"
#include "cli/files.hpp"
#include "cli/progress.hpp"
#include "support/fail.hpp"
#include "workloads/double_add.hpp"
#include "workloads/opencl_runner.hpp"
#include "workloads/vector_add.hpp"

namespace fragpu::cli {
namespace {

using namespace workloads;
using benchmarks::Backends, benchmarks::format_table, benchmarks::TableRow, benchmarks::three_digits;

/// Each round uploads, takes some steps and reads back.
struct Schedule {
    std::size_t rounds = 1;
    std::size_t steps = 1;
};

template <class T>
struct Outcome {
    std::vector<T> values;
    double milliseconds;
};

template <class T>
Outcome<T> run_timed(Runner<T>& runner, Schedule schedule, std::string label) {
    constexpr std::size_t steps_between_reports = 20;
    std::vector<T> values = runner.run(1);  // Drivers finish compiling on first use.
    Progress progress(std::move(label), schedule.rounds * schedule.steps);
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t round = 0; round < schedule.rounds; ++round) {
        runner.load();
        for (std::size_t step = 1; step <= schedule.steps; ++step) {
            runner.step();
            if (step % steps_between_reports != 0) continue;
            runner.finish();
            progress.update(round * schedule.steps + step);
        }
        runner.read_into(values);
    }
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    return {std::move(values), time.count()};
}

std::optional<std::uint8_t> rule_of(std::string_view name) {
    if (!name.starts_with("rule")) return std::nullopt;
    std::uint8_t rule = 0;
    const auto [end, error] = std::from_chars(name.data() + 4, name.data() + name.size(), rule);
    return error == std::errc() && end == name.data() + name.size() ? std::optional(rule) : std::nullopt;
}

bool needs_doubles(std::string_view name) { return name == "mandelbrot" || name == "double-add"; }

class Demo {
public:
    explicit Demo(std::string folder) : folder_(std::move(folder)) {
        std::cout << backends_.describe() << std::flush;
    }

    bool can_check_doubles() const { return backends_.peer.info().doubles; }

    void run(const std::string& name) {
        if (const auto rule = rule_of(name)) {
            automaton(name, *rule);
        } else if (name == "vector-add") {
            const auto sums = compare(name, VectorAdd(), {.rounds = VectorAdd::full_rounds});
            note("sum ", three_digits(std::accumulate(sums.begin(), sums.end(), 0.0)));
        } else if (name == "mandelbrot") {
            mandelbrot(name);
        } else {
            note("first ", compare(name, DoubleAdd(), {.steps = DoubleAdd::full_steps}).front());
        }
    }

    void report() const {
        std::cout << '\n' << format_table(table_);
        if (!pictures_.empty()) std::cout << "\nPictures: " << join(pictures_) << '\n';
        if (!differing_.empty()) fail(Errc::unsupported, "fragpu and OpenCL differ on ", join(differing_));
        std::cout << count_of(table_.size() - 1, "workload matches", "workloads match")
                  << " OpenCL in every bit.\n";
    }

private:
    template <class Workload>
    std::vector<typename Workload::Value> compare(const std::string& name, const Workload& work,
                                                  Schedule schedule) {
        auto ours = run_timed(*work.on(backends_.gpu), schedule, name + " on shaders");
        const auto theirs = run_timed(*work.on(backends_.peer), schedule, name + " on OpenCL");
        const auto same_text = run_timed(*work.on(ClcDevice{backends_.gpu}), schedule, name + " as OpenCL C");
        const std::size_t mismatches =
            count_mismatches(ours.values, theirs.values) + count_mismatches(same_text.values, theirs.values);
        if (mismatches > 0) differing_.push_back(name);
        table_.push_back({name, concat(ours.values.size()), concat(schedule.rounds * schedule.steps),
                          three_digits(ours.milliseconds), three_digits(same_text.milliseconds),
                          three_digits(theirs.milliseconds), concat(mismatches)});
        return std::move(ours.values);
    }

    void automaton(const std::string& name, std::uint8_t rule) {
        const std::string path = picture(name);
        const auto cells = compare(name, Automaton::from_one_cell(rule), {.steps = Automaton::full_steps});
        note(std::ranges::count(cells, 1), " live cells");
        save_history(path, backends_.gpu, rule, Automaton::full_steps);
    }

    void mandelbrot(const std::string& name) {
        const std::string path = picture(name);
        const Mandelbrot work;
        const auto escapes = compare(name, work, {});
        note(std::ranges::count(escapes, 0), " points in the set");
        save_mandelbrot(path, work, escapes);
    }

    template <class... Parts>
    void note(const Parts&... parts) {
        table_.back().push_back(concat(parts...));
    }

    /// Where a picture will go, checked before the work starts.
    std::string picture(const std::string& name) {
        std::error_code error;
        std::filesystem::create_directories(native_path(folder_), error);
        if (error) fail(Errc::bad_argument, "cannot make the folder '", folder_, "': ", error.message());
        std::string path = concat(folder_, folder_.ends_with('/') ? "" : "/", name, ".png");
        check_writable(path);
        pictures_.push_back(path);
        return path;
    }

    Backends backends_;
    std::string folder_;
    std::vector<TableRow> table_ = {{"workload", "elements", "launches", "fragpu ms", "OpenCL C on fragpu ms",
                                     "OpenCL ms", "mismatches", "result"}};
    std::vector<std::string> pictures_;
    std::vector<std::string> differing_;
};

}  // namespace

void demo(const DemoOptions& options) {
    const std::vector<std::string> all = {"vector-add", "rule90", "mandelbrot", "double-add"};
    const std::string& chosen = options.name;
    if (!chosen.empty() && !rule_of(chosen) && std::ranges::find(all, chosen) == all.end()) {
        fail(Errc::bad_argument, "there is no workload '", chosen, "'; there are ", join(all),
             ", and rule0 to rule255");
    }
    Demo runs(options.out);
    for (const std::string& name : chosen.empty() ? all : std::vector{chosen}) {
        if (chosen.empty() && needs_doubles(name) && !runs.can_check_doubles()) {
            std::cout << name << " is left out: the OpenCL device has no doubles to check it with.\n";
        } else {
            runs.run(name);
        }
    }
    runs.report();
}

}  // namespace fragpu::cli
