// The command line. No other file includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <memory>

#include "cli/bench.hpp"
#include "cli/cl.hpp"
#include "cli/clc_run.hpp"
#include "cli/colour_map.hpp"
#include "cli/demo.hpp"
#include "cli/info.hpp"
#include "cli/run.hpp"
#include "cli/system.hpp"
#include "cli/types.hpp"
#include "formats/format.hpp"
#include "formats/text.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

constexpr int usage_status = 2;

constexpr const char* run_footer = R"(Arguments:
  a=2.0  n=3  on=true  at=1,2   a float, an int, a bool, a vector; a double if an array holds doubles
  x=x.npy                       an array, read as x(i) or x(row, col); outside it reads give 0
  x=all.npz:name                one array of an archive
  x=t.csv  x=t.csv:price,3      a table, or some of its columns, by name or by number from 1
  x=a.jpg  x=a.png  x=a.tif     a picture in 0 to 1, top row first: float if it is grey, else vec4
  wrap:x=x.npy  clamp:x=x.npy   outside it, reads wrap around or give the nearest edge
  float:x=x.npy  uint:seed=7    an array or number of the type that you name
  const:taps=5                  a compile-time constant
  'x[m][n]=x.npy'               an array with named extents, which are ints in the kernel

An expression is GLSL. It has the result's flat index i, and row and col (or i0 to i3) for its axes.

OpenCL C, in FILE.cl or FILE.cl:KERNEL, needs --global, and an argument for each parameter:
  n=1000  at=0.5,1,2,3          a number, a vector or a struct, of the parameter's type
  x=x.npy  x=1,2,3  x=null      a buffer from any of the files above or from numbers, or a null pointer
  y=zeros:480,640               a buffer of zeros
  tile=64                       so many elements of local memory
Its results are the buffers that it stores to. -o NAME=FILE saves one of them.

Examples:
  fragpu run 'i * i' --shape 5
  fragpu run 'a * x(i) + y(i)' a=2.0 x=x.npy y=y.npy -o z.npy
  fragpu run life.glsl wrap:cells=start.npy --steps 500 --feed cells -o end.png
  fragpu run 'vec4(1 - x(i).rgb, 1)' x=photo.jpg -o negative.png
  fragpu run add.cl a=a.npy b=b.npy sum=zeros:1000 --global 1000 -o sum.npy)";

/// CLI11's own conversion takes -1 for a huge count, and 010 for 8.
std::size_t parse_count(std::string_view flag, std::string_view text) {
    const std::optional<std::size_t> count = formats::count_in(text);
    if (!count) fail(Errc::bad_argument, flag, " '", text, "' is not a count, such as 100");
    return *count;
}

std::uint32_t parse_max_turns(std::string_view text) {
    const std::size_t turns = parse_count("--max-turns", text);
    if (turns > UINT32_MAX) fail(Errc::bad_argument, "--max-turns is at most ", UINT32_MAX);
    return static_cast<std::uint32_t>(turns);
}

Checks parse_checks(std::string_view text) {
    const bool both = text == "nan,bounds" || text == "bounds,nan";
    if (!both && text != "nan" && text != "bounds")
        fail(Errc::bad_argument, "--check '", text, "' is not nan, bounds or nan,bounds");
    return {.nan = both || text == "nan", .bounds = both || text == "bounds"};
}

/// A flag that takes one word each time, and so leaves the words after it to the positionals.
void add_repeatable(CLI::App& command, const std::string& flag, std::vector<std::string>& values,
                    const std::string& value_name, const std::string& help) {
    command.add_option(flag, values, help)->type_name(value_name)->allow_extra_args(false);
}

void add_optional(CLI::App& command, const std::string& flag, std::optional<std::string>& value,
                  const std::string& value_name, const std::string& help) {
    command
        .add_option_function<std::string>(
            flag, [&value](const std::string& text) { value = text; }, help)
        ->type_name(value_name);
}

void add_info(CLI::App& app) {
    app.add_subcommand("info", "Show the OpenGL and OpenCL devices and their limits")->callback(info);
}

void add_demo(CLI::App& app) {
    const auto options = std::make_shared<DemoOptions>();
    CLI::App& command = *app.add_subcommand("demo", "Run the reference workloads, checked against OpenCL");
    command
        .add_option("name", options->name,
                    "vector-add, mandelbrot, double-add, or rule0 to rule255. Default: four")
        ->type_name("");
    command.add_option("--out", options->out, "The folder for the pictures")
        ->type_name("DIR")
        ->capture_default_str();
    command.callback([options] { demo(*options); });
}

void add_bench(CLI::App& app) {
    const auto options = std::make_shared<BenchOptions>();
    CLI::App& command = *app.add_subcommand("bench", "Time the workloads beside OpenCL and a C++ loop");
    command
        .add_option("name", options->filter,
                    "Run only the rows whose names contain this; or ordinary, for kernels as users write "
                    "them; or 10x, for ten times the sizes")
        ->type_name("");
    command.add_option("--json", options->json, "Save the times as JSON too")->type_name("FILE");
    command.callback([options] { bench(*options); });
}

void add_opencl_c_flags(CLI::App& command, RunOptions& options) {
    add_optional(command, "--global", options.global, "SIZES",
                 "OpenCL C's global size, such as 1000 or 640,480");
    add_optional(command, "--local", options.local, "SIZES",
                 "Its work-groups' size. Default: fragpu chooses");
    add_optional(command, "--offset", options.offset, "IDS", "Its first global id. Default: 0");
    add_repeatable(command, "-D", options.definitions, "NAME=VALUE", "Define a macro for it");
    add_repeatable(command, "-I", options.include_folders, "DIR", "Look there too for what it includes");
    add_optional(command, "--build-options", options.build_options, "TEXT",
                 "Its other options, such as -cl-fast-relaxed-math");
}

void add_run(CLI::App& app) {
    const auto options = std::make_shared<RunOptions>();
    CLI::App& command =
        *app.add_subcommand("run", "Run an expression or a kernel file on arrays, tables and pictures");
    command
        .add_option("kernel", options->kernel, "An expression, a GLSL file that defines gpu(), or a .cl file")
        ->type_name("")
        ->required();
    command.add_option("arguments", options->arguments, "Its numbers and arrays")->type_name("NAME=VALUE");
    add_repeatable(command, "-o,--output", options->outputs, "FILE",
                   "Save a result as .npy, .npz, .csv, .tsv, .txt, .png, .jpg or .tif;\nonce for each "
                   "result, or one .npz for all. Default: print it");
    add_optional(command, "--shape", options->shape, "EXTENTS",
                 "The result's shape, such as 480,640. Default: the first array's");
    add_repeatable(
        command, "--type", options->types, "TYPE",
        concat("The result's type: ", type_names, ".\nDefault: the kernel's, or the first array's"));
    command
        .add_option_function<std::string>(
            "--steps", [options](const std::string& text) { options->steps = parse_count("--steps", text); },
            "Run N times; needs --feed, except for OpenCL C")
        ->type_name("N");
    add_repeatable(command, "--feed", options->feeds, "NAME",
                   "The array that a result replaces after each step");
    command
        .add_option_function<std::string>(
            "--check", [options](const std::string& text) { options->checks = parse_checks(text); },
            "nan, bounds or nan,bounds: fail where a NaN first arises,\nor where an array is read outside "
            "itself")
        ->type_name("CHECKS");
    command
        .add_option_function<std::string>(
            "--max-turns", [options](const std::string& text) { options->max_turns = parse_max_turns(text); },
            "Fail once an element's loops have taken N turns in all.\nDefault: 2^26, of the loops that might "
            "never end")
        ->type_name("N");
    add_optional(command, "--colour-map,--colormap", options->colour_map, "MAP",
                 concat("For a picture of scalars: ", colour_map_names,
                        ".\nDefault: viridis, or grey if the first array is a picture"));
    add_optional(command, "--range", options->range, "LOW,HIGH",
                 "The values that a picture spans, or auto for the least to the greatest.\nDefault: 0,1 for "
                 "colours and for floats from a picture, else auto");
    add_optional(command, "--depth", options->depth, "BITS",
                 "8 or 16 bits a sample in a picture, or 32 for floats in a .tif.\nDefault: the first "
                 "array's, else 8; but a .tif keeps the numbers");
    add_optional(command, "--quality", options->quality, "N",
                 "The quality of a .jpg, from 1 to 100. Default: 95");
    add_optional(command, "--separator", options->separator, "NAME",
                 "What is between the cells of the tables read: comma, semicolon,\ntab, space or a "
                 "character. Default: found from each table");
    add_optional(command, "--decimal", options->decimal, "MARK",
                 "Their decimal mark: point or comma. Default: found from each table");
    add_opencl_c_flags(command, *options);
    command.footer(run_footer);
    command.callback([options] {
        options->kernel.erase(0, options->kernel.find_first_not_of(' '));
        run(*options);
    });
}

/// The words in reverse, as CLI11 takes them. A space keeps `-x(i)` from being read as the flag -x.
std::vector<std::string> words_of(int argc, char** argv) {
    const bool may_have_expression = std::none_of(argv, argv + argc, names_opencl_c);
    std::vector<std::string> words;
    for (int k = argc - 1; k > 0; --k) {
        const std::string word = argv[k];
        const bool negates = may_have_expression && word.starts_with('-') && !word.starts_with("--") &&
                             !formats::format_named(word) && word.find_first_of("( *") != std::string::npos;
        words.push_back(negates ? ' ' + word : word);
    }
    return words;
}

/// Only for help and mistakes. A command's own words are not for CLI11 to read.
void add_cl(CLI::App& app) {
    app.add_subcommand("cl", "Run an OpenCL program with fragpu as its only platform")
        ->add_option("command", "The program and its arguments")
        ->type_name("")
        ->required();
}

int dispatch(int argc, char** argv) {
    if (char** const command = command_after_cl(argv)) return run_on_own_platform(command);

    CLI::App app("Array kernels on OpenGL fragment shaders", "fragpu");
    app.set_version_flag("--version", "fragpu " FRAGPU_VERSION);
    app.require_subcommand(0, 1);
    app.footer("`fragpu COMMAND --help` describes a command.");
    add_info(app);
    add_demo(app);
    add_run(app);
    add_cl(app);
    add_bench(app);

    try {
        app.parse(words_of(argc, argv));
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const auto commands = app.get_subcommands();
        std::cerr << "fragpu: " << error.what() << "\nSee `fragpu "
                  << (commands.empty() ? "" : commands.front()->get_name() + ' ') << "--help`.\n";
        return usage_status;
    }
    if (!app.get_subcommands().empty()) return EXIT_SUCCESS;
    std::cerr << app.help();
    return usage_status;
}

}  // namespace
}  // namespace fragpu::cli

/// On Windows, fragpu.manifest makes the arguments UTF-8.
int main(int argc, char** argv) {
    fragpu::cli::print_in_utf8();
    try {
        const int status = fragpu::cli::dispatch(argc, argv);
        if (std::cout.flush()) return status;
        std::cerr << "fragpu: cannot write to standard output\n";
    } catch (const std::bad_alloc&) {
        std::cerr << "fragpu: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "fragpu: " << error.what() << '\n';
    }
    return EXIT_FAILURE;
}
