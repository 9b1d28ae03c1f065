#include "cli/bench.hpp"

#include <algorithm>
#include <iostream>

#include "benchmarks/launch.hpp"
#include "benchmarks/suite.hpp"
#include "cli/backends.hpp"
#include "cli/files.hpp"
#include "cli/progress.hpp"
#include "cli/table.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

using benchmarks::LaunchCost;
using benchmarks::Row;
namespace contenders = benchmarks::contenders;

constexpr std::string_view launch_work = "launch";

struct Results {
    std::vector<Row> rows;
    std::optional<LaunchCost> launch;
};

Results run_cases(const Backends& backends, const std::string& filter) {
    const auto list = filter.starts_with("10x") ? benchmarks::tenfold_cases : benchmarks::cases_for;
    std::vector<benchmarks::Case> cases = list(backends.gpu, backends.peer);
    std::vector<std::string> names(cases.size());
    std::ranges::transform(cases, names.begin(), &benchmarks::Case::work);
    std::erase_if(cases,
                  [&](const benchmarks::Case& each) { return each.work.find(filter) == std::string::npos; });
    const bool with_launch = launch_work.find(filter) != std::string_view::npos;
    if (cases.empty() && !with_launch) {
        fail(Errc::bad_argument, "no row has '", filter, "' in its name; the rows are:\n  ",
             join(names, "\n  "), "\n  ", launch_work);
    }

    Results results;
    Progress progress("bench", cases.size());
    for (const benchmarks::Case& each : cases) {
        results.rows.push_back({each.work, each.run(), each.targets});
        progress.update(results.rows.size());
    }
    if (with_launch) results.launch = benchmarks::measure_launch(backends.gpu);
    return results;
}

std::string cell(std::optional<double> value, std::string_view unit = "") {
    return value ? concat(three_digits(*value), unit) : "";
}

std::string times_table(const std::vector<Row>& rows) {
    const TableRow columns = {contenders::fragpu, contenders::opencl, contenders::loop,
                              contenders::hand_written, contenders::classic};
    std::vector<TableRow> table = {{"median milliseconds", columns[0], columns[1], columns[2],
                                    "OpenCL / fragpu", columns[3], columns[4]}};
    for (const Row& row : rows) {
        TableRow& cells = table.emplace_back(TableRow{row.work});
        for (const std::string& column : columns) {
            cells.push_back(cell(row.milliseconds(column)));
            if (column == contenders::loop) cells.push_back(cell(row.ratio(contenders::opencl), "x"));
        }
    }
    return format_table(table);
}

std::string targets_table(const std::vector<Row>& rows) {
    std::vector<TableRow> table = {{"their time over fragpu's", "against", "measured", "target", ""}};
    for (const Row& row : rows) {
        for (const benchmarks::Target& target : row.targets) {
            const std::optional<double> ratio = row.ratio(target.against);
            table.push_back({row.work, target.against, cell(ratio, "x"), cell(target.ratio, "x"),
                             ratio >= target.ratio ? "met" : "MISSED"});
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

std::string json_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') quoted += '\\';
        quoted += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return quoted + '"';
}

std::string to_json(const Row& row) {
    std::vector<std::string> times;
    for (const auto& [name, milliseconds] : row.timings)
        times.push_back(concat(json_string(name), ": ", milliseconds));
    std::vector<std::string> targets;
    for (const auto& [against, ratio] : row.targets)
        targets.push_back(concat(json_string(against), ": ", ratio));
    return concat("{\"work\": ", json_string(row.work), ", \"milliseconds\": {", join(times),
                  "}, \"targets\": {", join(targets), "}}");
}

std::string to_json(const Backends& backends, const Results& results) {
    std::vector<std::string> rows;
    for (const Row& row : results.rows) rows.push_back("\n    " + to_json(row));
    const DeviceInfo gl = backends.gpu.info();
    std::string json =
        concat("{\n  \"gl_device\": ", json_string(gl.name), ",\n  \"gl_version\": ", json_string(gl.version),
               ",\n  \"opencl_device\": ", json_string(backends.peer.info().name), ",\n  \"rows\": [",
               join(rows, ","), "\n  ]");
    if (const auto& launch = results.launch) {
        append(json, ",\n  \"launch\": {\"library_microseconds\": ", launch->library_microseconds,
               ", \"bare_microseconds\": ", launch->bare_microseconds,
               ", \"objects_created\": ", launch->objects_created, '}');
    }
    return json + "\n}\n";
}

}  // namespace

void bench(const BenchOptions& options) {
    if (options.json) check_writable(*options.json);
    const Backends backends;
    std::cout << backends.describe() << std::flush;
    const Results results = run_cases(backends, options.filter);
    if (!results.rows.empty()) std::cout << '\n' << times_table(results.rows) << targets_table(results.rows);
    if (results.launch) std::cout << '\n' << describe(*results.launch);
    if (!backends.gpu.info().doubles)
        std::cout << "\nThis driver has no doubles, so the rows that need them are left out.\n";
    if (options.json) replace_file(*options.json, {to_json(backends, results)});
}

}  // namespace fragpu::cli
