"""What `fragpu bench` reports. Its figures depend on the machine, so only their relations are checked."""
import json
import pathlib
import subprocess
import sys

from harness import ProgramTest

CHART = pathlib.Path(__file__).parents[3] / "benchmarks" / "chart.py"


class Bench(ProgramTest):
    def test_the_automaton_races_the_quicker_kernel_on_a_named_engine(self):
        engine = {"FRAGPU_ENGINE": "fragment"}
        table = self.output("bench", "rule90, a step", "--json", "run.json", env=engine)
        self.assertRegex(table, r"(?s)rule90, a step +fragment .*plain .*local memory .*rule90, a step +\d")

        (row,) = json.loads((self.folder / "run.json").read_text())["rows"]
        self.assertEqual(row["engine"], "fragment")
        times = row["milliseconds"]
        kernels = times["OpenCL, plain, an int a cell"], times["OpenCL, local memory, an int a cell"]
        self.assertEqual(times["OpenCL"], min(kernels))

        chart = subprocess.check_output([sys.executable, CHART, "here=run.json"], cwd=self.folder).decode()
        self.assertIn("here, fragment engine", chart)
        self.assertIn(f">{min(kernels) / times['fragpu']:.2f}<", chart)

    def test_an_ordinary_kernel_races_its_own_opencl_c_on_fragpu(self):
        table = self.output("bench", "ordinary heat_step, even", "--json", "run.json")
        self.assertRegex(table, r"heat_step, even +OpenCL C on fragpu +[\d.]+x +at most 1.30x +(met|MISSED)")

        (row,) = json.loads((self.folder / "run.json").read_text())["rows"]
        self.assertGreater(row["milliseconds"]["OpenCL C on fragpu"], 0)
