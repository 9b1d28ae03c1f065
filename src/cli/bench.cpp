#include "cli/bench.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>

#include "benchmarks/clc/cases.hpp"
#include "benchmarks/launch.hpp"
#include "benchmarks/ordinary/cases.hpp"
#include "benchmarks/report.hpp"
#include "benchmarks/suite.hpp"
#include "benchmarks/table.hpp"
#include "cli/cl.hpp"
#include "cli/files.hpp"
#include "cli/progress.hpp"
#include "support/text.hpp"

namespace fragpu::cli {
namespace {

using benchmarks::Backends, benchmarks::LaunchCost, benchmarks::Row, benchmarks::TableRow;
using benchmarks::format_table, benchmarks::number_cell, benchmarks::three_digits;
namespace contenders = benchmarks::contenders;

constexpr const char* launch_work = "launch";

struct Results {
    std::vector<Row> rows;
    std::optional<LaunchCost> launch;
};

std::vector<benchmarks::Case> cases_to_choose_from(const Backends& backends, const std::string& filter) {
    if (filter.starts_with("10x")) return benchmarks::tenfold_cases(backends.gpu, backends.peer);
    if (filter.starts_with("ordinary")) return benchmarks::ordinary_cases(backends);
    if (filter.starts_with("clc")) return benchmarks::clc_cases(backends);
    if (filter.starts_with("platform")) return benchmarks::platform_cases(backends);
    return benchmarks::cases_for(backends.gpu, backends.peer);
}

Results run_cases(const Backends& backends, const std::string& filter) {
    std::vector<benchmarks::Case> cases = cases_to_choose_from(backends, filter);
    // The launch has a report of its own. It is listed here so that it is chosen as the rows are.
    cases.push_back({launch_work, nullptr});
    cases = select_cases(cases, filter);
    const bool with_launch = cases.back().work == launch_work;
    if (with_launch) cases.pop_back();

    Results results;
    Progress progress("bench", cases.size());
    for (const benchmarks::Case& each : cases) {
        results.rows.push_back(each.row(backends.gpu));
        progress.update(results.rows.size());
    }
    if (with_launch) results.launch = benchmarks::measure_launch(backends.gpu);
    return results;
}

/// A contender that no row has gets no column.
std::string times_table(const std::vector<Row>& rows) {
    std::vector<TableRow> table = {{"median milliseconds", "engine"}};
    for (const Row& row : rows) table.push_back({row.work, std::string(to_string(row.engine))});
    const auto add_column = [&](const std::string& heading, const auto& cell_of) {
        if (std::ranges::all_of(rows, [&](const Row& row) { return cell_of(row).empty(); })) return;
        table[0].push_back(heading);
        for (std::size_t at = 0; at < rows.size(); ++at) table[at + 1].push_back(cell_of(rows[at]));
    };
    const auto add_times = [&](std::initializer_list<const char*> names) {
        for (const char* name : names)
            add_column(name, [name](const Row& row) { return number_cell(row.milliseconds(name)); });
    };
    add_times({contenders::fragpu, contenders::opencl, contenders::loop});
    add_column("OpenCL / fragpu",
               [](const Row& row) { return number_cell(row.ratio(contenders::opencl), "x"); });
    add_times({contenders::clc, contenders::own_language, contenders::hand_written, contenders::classic,
               contenders::first_run});
    return format_table(table);
}

/// Both OpenCL kernels of the automaton, after a blank line. Empty if no row has them.
std::string kernels_table(const std::vector<Row>& rows) {
    std::vector<TableRow> table = {{"OpenCL with an int a cell; the quicker counts", "plain",
                                    "plain / fragpu", "local memory", "local / fragpu"}};
    for (const Row& row : rows) {
        if (!row.milliseconds(contenders::plain_kernel)) continue;
        TableRow& cells = table.emplace_back(TableRow{row.work});
        for (const char* kernel : {contenders::plain_kernel, contenders::tiled_kernel}) {
            cells.push_back(number_cell(row.milliseconds(kernel)));
            cells.push_back(number_cell(row.ratio(kernel), "x"));
        }
    }
    return table.size() > 1 ? '\n' + format_table(table) : "";
}

/// Of the rows that race OpenCL, after a blank line. Empty unless there are several.
std::string summary(const std::vector<Row>& rows) {
    std::vector<double> ratios;
    for (const Row& row : rows) {
        if (const std::optional<double> ratio = row.ratio(contenders::opencl)) ratios.push_back(*ratio);
    }
    if (ratios.size() < 2) return "";
    double mean = 1;
    for (const double ratio : ratios) mean *= std::pow(ratio, 1 / static_cast<double>(ratios.size()));
    return concat("\nOpenCL's time over fragpu's has a geometric mean of ", number_cell(mean, "x"),
                  ", and is ", number_cell(std::ranges::min(ratios), "x"), " at worst.\n");
}

std::string describe(const LaunchCost& cost) {
    const bool met =
        cost.overhead_microseconds() < LaunchCost::target_overhead_microseconds && cost.objects_created == 0;
    return concat("A launch takes ", three_digits(cost.library_microseconds), " microseconds, against ",
                  three_digits(cost.bare_microseconds), " for bare GL calls, and warm launches created ",
                  cost.objects_created, " GL objects.\nTarget: under ",
                  LaunchCost::target_overhead_microseconds, " more, and none: ", met ? "met" : "MISSED",
                  '\n');
}

std::vector<std::string> launch_json(const std::optional<LaunchCost>& launch) {
    if (!launch) return {};
    return {concat("\"launch\": {\"library_microseconds\": ", launch->library_microseconds,
                   ", \"bare_microseconds\": ", launch->bare_microseconds,
                   ", \"objects_created\": ", launch->objects_created, '}')};
}

}  // namespace

void bench(const BenchOptions& options) {
    if (options.json) check_writable(*options.json);
    if (options.filter.starts_with("platform")) load_own_platform_too();
    const Backends backends;
    std::cout << backends.describe() << std::flush;
    const Results results = run_cases(backends, options.filter);
    if (!results.rows.empty())
        std::cout << '\n'
                  << times_table(results.rows) << kernels_table(results.rows) << targets_table(results.rows)
                  << summary(results.rows);
    if (results.launch) std::cout << '\n' << describe(*results.launch);
    if (!backends.gpu.info().doubles)
        std::cout << "\nThis driver has no doubles, so the rows that need them are left out.\n";
    if (options.json)
        replace_file(*options.json, {to_json(backends, results.rows, launch_json(results.launch))});
}

}  // namespace fragpu::cli
