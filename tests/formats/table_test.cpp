// Tables as people save and type them. cli/program/tables_test.py has the ones that NumPy writes and reads.
#include "formats/table.hpp"

#include <random>
#include <sstream>

#include "formats/open_choice.hpp"
#include "formats/refuses.hpp"
#include "support/text.hpp"

namespace fragpu::formats {
namespace {

Table table_in(const std::string& text, const TableOptions& options = {}) {
    std::istringstream in(text);
    return read_table(in, options);
}

std::string written(const HostArray& array, char separator = ' ') {
    std::ostringstream out;
    write_table(out, array, separator);
    return out.str();
}

/// The values with spaces between them, then any warnings; or the error.
std::string outcome(const std::string& text, const TableOptions& options = {}) try {
    const Table table = table_in(text, options);
    return written(table.array) + join(table.warnings);
} catch (const Error& error) {
    return error.what();
}

TEST(Tables, AreWrittenByAxis) {
    const std::vector<std::uint8_t> values{1, 2, 3, 65};
    EXPECT_EQ(written({{4}, values}), "1\n2\n3\n65\n");
    EXPECT_EQ(written({{2, 2}, values}, ','), "1,2\n3,65\n");
    EXPECT_EQ(written({{2, 1, 2}, values}), "1 2\n\n3 65\n");
    EXPECT_EQ(written({{3, 0}, std::vector<float>()}), "");
    EXPECT_EQ(written({{}, std::vector{0.1 + 0.2}}), "0.30000000000000004\n");
    EXPECT_EQ(written({{1, 3}, std::vector{0.1f, -NAN, -INFINITY}}), "0.1 nan -inf\n");
}

TEST(Tables, EveryFormGivesTheCleanOnesValues) {
    for (const char* text : {
             "1.5,-2\n3,4000.25",
             "\uFEFF1.5,-2\r\n3,4000.25\r\n\x1a",
             "1.5,-2\r3,4000.25\r",
             "1.5\t-2\n3\t4000.25\n",
             "1.5|-2\n3|4000.25\n",
             "1.5;-2\n3;4000.25\n",
             "a;b\n1,5;-2\n3;4000,25\n",
             "1,5\t-2\n3\t4000,25\n",
             "1,5 -2\n3 4000,25\n",
             "\"1,5\",-2\n3,\"4000,25\"\n",
             "sep=;\n1,5;-2\n3;4.000,25\n",
             "1,5;-2\n3;4 000,25\n",
             "1,5;\u22122\n3;4\u00A0000,25\n",
             "1.5,-2\n3,\"4,000.25\"\n",
             "   1.5000000e+00  -2.0000000e+00\n\t3.0D0 \t +4.00025E3 \n",
             " 1.5 , \"-2\" \n\"3\",\t4000.25\n",
             "1.5,-2,\n3,4000.25,\n,,\n,,\n",
             "\n\n1.5,-2\n\n  \n,\n3,4000.25\n\n",
             "# one, \"two\n% three\n1.5,-2  # four, 5\n #6,7\n3,4000.25\n# end",
             "Results\n\n1.5,-2\n3,4000.25\n",
             "Results, May 2024\n1.5,-2\n3,4000.25\n",
             "2024 results\nx,y\n1.5,-2\n3,4000.25\n",
             "\"Big\" results; 5\" pipe\nx,y\n1.5,-2\n3,4000.25\n",
             "\"open\nx,y\n1.5,-2\n\"3\",4000.25\n",
             "Device,A7\nSamples,2\n\nx,y\n1.5,-2\n3,4000.25\n",
             "Report,\n,\nx,y\nm,kg\n1.5,-2\n3,4000.25\n",
             "\"x, in\n# m\",\"\"\"y\"\"\"\n1.5,-2\n3,4000.25\n",
             "450nm,500nm\n1.5,-2\n3,4000.25\n",
             "Gr\xF6\337e;\x95\x5C\n1,5;-2\n3;4000,25\n",
             "Sensor 1  Sensor 2\n1.5 -2\n3 4000.25\n",
             ",x,y\n0,1.5,-2\n1,3,4000.25\n",
             ",0,1\n0,1.5,-2\n1,3,4000.25\n",
             "\"\",\"x\",\"y\"\n\"first\",1.5,-2\n\"second\",3,4000.25\n",
             "\"x\" \"y\"\n\"1\" 1.5 -2\n\"2\" 3 4000.25\n",
             "     x        y\n0  1.5    -2.00\n1  3.0  4000.25\n",
             "\"x\"\t\"y\"\n\"1\"\t1.5\t-2\n\"2\"\t3\t4000.25\n",
             "Sales\n,2010,2020\nA,1.5,-2\nB,3,4000.25\n",
             "true,predicted\n1.5,-2\n3,4000.25\n",
             "Na,CO2\n1.5,-2\n3,4000.25\n",
             ",,x,y\n,,1.5,-2\n,,3,4000.25\n",
         }) {
        EXPECT_EQ(outcome(text), "1.5 -2\n3 4000.25\n") << text;
    }
}

TEST(Tables, OneColumnHasOneAxis) {
    for (const char* text : {"1.5\n2\n", "x\n1.5\n\n2\n", "Sensor 1\n1.5\n2\n", "1,5;\n2;\n", "\"1,5\"\n2\n",
                             ",x\n0,1.5\n1,2\n", ",0\n2024-05-01,1.5\n2024-05-02,2\n"}) {
        EXPECT_EQ(outcome(text), "1.5\n2\n") << text;
        EXPECT_EQ(table_in(text).array.extents, Extents{2}) << text;
    }
    EXPECT_EQ(table_in("7").array.extents, Extents{1});
    EXPECT_EQ(table_in("100,200,300").array.extents, (Extents{1, 3}));
}

TEST(Tables, WordsThatAreNumbers) {
    EXPECT_EQ(outcome("NaN,-Inf,+infinity\nTRUE,false,-0\n.5,5.,1e-400"), "nan -inf inf\n1 0 -0\n0.5 5 0\n");
}

TEST(Tables, DamageIsNamedAndNeverDropped) {
    const std::pair<const char*, const char*> cases[] = {
        {"a,b\n1,2\n3,\n", "row 3, column 2 ('b') is empty; write nan"},
        {"1,,3\n4,5,6\n", "row 1, column 2 is empty"},
        {",2,3\n4,5,6\n", "row 1, column 1 is empty"},
        {",2,3\n", "row 1, column 1 is empty"},
        {"1\t\t3\n4\t5\t6\n", "row 1, column 2 is empty"},
        {"a,b,c\n1,2,\n3,4,\n", "row 2, column 3 ('c') is empty"},
        {"a,b\n,2\n,4\n", "row 2, column 1 ('a') is empty"},
        {"a\n\"\"\n2\n", "row 2, column 1 ('a') is empty"},
        {"1,2x\n3,4\n5,6\n", "row 1, column 2: '2x' is not a number; if the row is a header"},
        {",a\nMon,\nTue,1\n", "row 2, column 2 ('a') is empty"},
        {"a,b\nn.a.,n.a.\n1,2\n", "row 2, column 1 ('a'): 'n.a.' is not a number; write nan"},
        {"a,b\n<0.1,<0.1\n1,2\n", "row 2, '<0.1,<0.1', has no numbers; write nan"},
        {"a,b\n-,-\n1,2\n", "row 2, '-,-', has no numbers"},
        {"<5\n6\n7\n", "row 1, column 1: '<5' is not a number"},
        {"12 kg\n13\n14\n", "row 1"},
        {"a,b\nNA,NA\n1,2\n", "row 2, column 1 ('a'): 'NA' is not a number; write nan"},
        {"1,2\n#DIV/0!,4\n", "row 2, column 1: '#DIV/0!' is not a number"},
        {"1 2\n3 #N/A\n", "row 2, column 2: '#N/A' is not a number"},
        {"1,2\n3,4\nTotal,6\n", "row 3, column 1: 'Total' is not a number"},
        {"1,2\n\"3,4\n5,6\n", "row 2, column 1: '\"3' is not a number"},
        {"\"a\nb\",c\n\n1,2\n0x10,4\n", "row 5, column 1 ('a b'): '0x10' is not a number"},
        {"1,2\n3,4,5.5\n6,7.5\n", "row 2, '3,4,5.5', has 3 cells, but the table has 2 columns"},
        {"1 2\n3 4 5\n6 7 8\n", "row 1, '1 2', has 2 cells, but the table has 3 columns"},
        {"a,b\n1,5,2,5\n", "row 1 has 2 names, but row 2 has 4 cells"},
        {"a\tb\n1 234\t5\n", "row 1 has 2 names, but row 2 has 3 cells"},
        {"1,5;2\n3;4.5\n",
         "mixes decimal points and commas: row 2, column 2: '4.5' and row 1, column 1: '1,5'"},
        {"1e999\n", "row 1, column 1: '1e999' is too large"},
        {"a,b\n$1,$2\n", "no numbers: row 2 is '$1,$2'"},
        {"# nothing\n", "no rows"},
        {"", "empty"},
        {"\377\3761", "UTF-16"},
    };
    for (const auto& damage : cases)
        EXPECT_TRUE(refuses([&] { table_in(damage.first); }, damage.second)) << damage.first;
    EXPECT_TRUE(refuses([] { table_in(std::string("1\0", 2)); }, "not text"));
    EXPECT_TRUE(refuses([] { table_in("1\n2.5\n", {ElementType::int32}); },
                        "row 2, column 1: '2.5' does not fit in int"));
}

TEST(Tables, MarksThatCouldMeanEitherAreAskedAbout) {
    struct Case {
        const char* text;
        const char* with_point;
        const char* with_comma;
    };
    for (const Case& each :
         {Case{"1,234;5\n", "1234 5\n", "1.234 5\n"}, Case{"1.234;5\n", "1.234 5\n", "1234 5\n"},
          Case{"\"1,234\",5\n", "1234 5\n", "1.234 5\n"},
          Case{"x\n1,234\n5,678\n", "1234\n5678\n", "1.234\n5.678\n"},
          Case{"1,000\n2,500\n", "1000\n2500\n", "1\n2.5\n"}}) {
        EXPECT_THROW(table_in(each.text), OpenChoice) << each.text;
        EXPECT_EQ(outcome(each.text, {.decimal_mark = '.'}), each.with_point);
        EXPECT_EQ(outcome(each.text, {.decimal_mark = ','}), each.with_comma);
    }
    EXPECT_EQ(outcome("x\n1,5\n2,5\n"), "row 2: '1,5' can be one number, or 2 cells");
    EXPECT_THROW(table_in("x\n\n1,5\n\n2,5\n"), OpenChoice);
    EXPECT_THROW(table_in("x\n1 234,5\n"), OpenChoice);
    EXPECT_EQ(outcome("x\n1 234,5\n", {.decimal_mark = ','}), "1234.5\n");
    EXPECT_EQ(outcome("x\n1,5\n2,5\n", {.separator = ','}), "1 5\n2 5\n");
    EXPECT_EQ(outcome("1,5\n2,5\n"), "1 5\n2 5\n");
    EXPECT_THROW(table_in("2.5\t1,234\n"), OpenChoice);
    // Other cells can settle it.
    EXPECT_EQ(outcome("1,234;0,125\n"), "1.234 0.125\n");
    EXPECT_EQ(outcome("1.234;1.234,5\n"), "1234 1234.5\n");
}

TEST(Tables, RowsThatCouldMeanEitherArePointedOut) {
    const std::pair<const char*, const char*> cases[] = {
        {"0,1\n0.5,1.5\n", "0 1\n0.5 1.5\nrow 1, '0,1', is read as data"},
        {"0,1,2\n7,3,9\n", "0 1 2\n7 3 9\nrow 1, '0,1,2', is read as data"},
        {"x\nabout 1\n2\n", "2\nrow 2, 'about 1', is taken as a heading"},
        {",x\n0.5,1\n0.75,2\n", "1\n2\ncolumn 1 has no name"},
    };
    for (const auto& [text, start] : cases) EXPECT_TRUE(outcome(text).starts_with(start)) << outcome(text);
    EXPECT_TRUE(
        outcome("A,1\nTotal,1\n", {.columns = "2"}).starts_with("1\n1\nrow 2, 'Total,1', is read as data"));
    EXPECT_TRUE(outcome("land,2020,2025\nA,1,2\n", {.columns = "2"}).starts_with("2020\n1\nrow 1"));
    EXPECT_TRUE(outcome("day,0\n2024-05-01,1\n", {.columns = "2"}).starts_with("0\n1\nrow 1"));
}

TEST(Tables, ColumnsAreChosenByNameOrNumber) {
    const std::string text = "name,x,\"y, m\",Z,note\nA b,1,2,3,\n\"c, d\",4,5,6,fine\n";
    const std::pair<const char*, const char*> cases[] = {
        {"x", "1\n4\n"},
        {"y, m", "2\n5\n"},
        {"z, X", "3 1\n6 4\n"},
        {"2-4", "1 2 3\n4 5 6\n"},
        {"4,x", "3 1\n6 4\n"},
        {"w", "it has no column 'w'; its columns are 1 to 5, called 'name', 'x', 'y, m', 'Z', 'note'"},
    };
    for (const auto& [columns, values] : cases) EXPECT_EQ(outcome(text, {.columns = columns}), values);
    for (const char* columns : {"0", "6", "3-2", "x,"})
        EXPECT_TRUE(outcome(text, {.columns = columns}).starts_with("it has no column"));
    EXPECT_EQ(outcome("# t,v\n1 2\n", {.columns = "v"}), "2\n");
    EXPECT_EQ(outcome("gate,v\nHall 5 #12,3\n", {.columns = "v"}), "3\n");
    EXPECT_EQ(outcome("Title,,\n,,\nA,1,2\n", {.columns = "2-"}), "1 2\n");
    EXPECT_EQ(outcome("A,1,2\n", {.columns = "2-"}), "1 2\n");
    EXPECT_EQ(outcome("a,a\n1,2\n", {.columns = "a"}), "2 columns are called 'a'; choose one by its number");
    EXPECT_THROW(table_in(text), OpenChoice);
}

TEST(Tables, WhatIsWrittenReadsBack) {
    std::mt19937 random(1);
    const double samples[] = {0, 1, 5, 100, 234, 1.234, -0.0, 0.1, 1e21, -1.0 / 3, 5e-324, 1.7e308, INFINITY};
    for (int trial = 0; trial < 2000; ++trial) {
        const std::size_t rows = 1 + random() % 3;
        const std::size_t columns = 1 + random() % 3;
        std::vector<double> values(rows * columns);
        for (double& value : values) value = samples[random() % std::size(samples)];
        const HostArray array{columns == 1 ? Extents{rows} : Extents{rows, columns}, values};
        const std::string text = written(array, ",\t "[trial % 3]);
        ASSERT_EQ(written(table_in(text).array), written(array)) << text;
    }
}

TEST(Tables, WholeNumbersAreRoundedOnlyOnRequest) {
    EXPECT_EQ(outcome("-9007199254740994\n1e23"), "-9007199254740994\n1e+23\n");
    EXPECT_EQ(outcome("9007199254740993"),
              "row 1, column 1: '9007199254740993' would be rounded, to 9007199254740992");
    EXPECT_EQ(outcome("9007199254740993", {ElementType::float64}), "9007199254740992\n");
}

TEST(Tables, FloatsAreRoundedOnce) {
    EXPECT_EQ(outcome("7.038531e-26", {ElementType::float32}), "7.038531e-26\n");
    for (const double value : {0.1, 19.99, 16777216.0, double{0.1f}})
        EXPECT_TRUE(is_short_enough_for_float(value));
    for (const double value : {16777217.0, 0.123456789, 1e39, 1e-50})
        EXPECT_FALSE(is_short_enough_for_float(value));
}

}  // namespace
}  // namespace fragpu::formats
