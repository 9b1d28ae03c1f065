#include "cli/bench.hpp"

#include <iostream>

#include "benchmarks/launch.hpp"
#include "benchmarks/report.hpp"
#include "benchmarks/suite.hpp"
#include "benchmarks/table.hpp"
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

Results run_cases(const Backends& backends, const std::string& filter) {
    const auto list = filter.starts_with("10x") ? benchmarks::tenfold_cases : benchmarks::cases_for;
    std::vector<benchmarks::Case> cases = list(backends.gpu, backends.peer);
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

std::string times_table(const std::vector<Row>& rows) {
    const TableRow columns = {contenders::fragpu, contenders::opencl, contenders::loop,
                              contenders::hand_written, contenders::classic};
    std::vector<TableRow> table = {{"median milliseconds", "engine", columns[0], columns[1], columns[2],
                                    "OpenCL / fragpu", columns[3], columns[4]}};
    for (const Row& row : rows) {
        TableRow& cells = table.emplace_back(TableRow{row.work, std::string(to_string(row.engine))});
        for (const std::string& column : columns) {
            cells.push_back(number_cell(row.milliseconds(column)));
            if (column == contenders::loop) cells.push_back(number_cell(row.ratio(contenders::opencl), "x"));
        }
    }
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
    const Backends backends;
    std::cout << backends.describe() << std::flush;
    const Results results = run_cases(backends, options.filter);
    if (!results.rows.empty())
        std::cout << '\n'
                  << times_table(results.rows) << kernels_table(results.rows) << targets_table(results.rows);
    if (results.launch) std::cout << '\n' << describe(*results.launch);
    if (!backends.gpu.info().doubles)
        std::cout << "\nThis driver has no doubles, so the rows that need them are left out.\n";
    if (options.json)
        replace_file(*options.json, {to_json(backends, results.rows, launch_json(results.launch))});
}

}  // namespace fragpu::cli
