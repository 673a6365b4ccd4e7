"""Tests the installed package."""

import json
import os
import tempfile
import unittest
from pathlib import Path

import pandas as pd

import stepscope

START_US = 1736405443756311  # As nanoseconds, a double cannot hold it.


def write_trace(file, length, name="=cmd|<b>é"):
    events = []
    for step in range(3):
        start = START_US + 1000 * step
        for category, label in (("user_annotation", f"ProfilerStep#{step}"), ("cpu_op", name)):
            events.append({"ph": "X", "cat": category, "name": label, "pid": 1, "tid": 1,
                           "ts": f"{start}.001", "dur": length})
    file.write_text(json.dumps({"traceEvents": events}))
    return file


class PackageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        os.environ.update(STEPSCOPE_INDEX_DIR=str(cls.folder / "index"), LC_ALL="C.UTF-8")
        cls.demo = stepscope.open(demo=True)
        cls.small = stepscope.open(write_trace(cls.folder / "-a b.json", 500.5))

    def test_keeps_nanoseconds_and_texts_exact(self):
        slices = self.small.report("slices", where="category=cpu_op")
        self.assertEqual(slices["start_ns"].dtype, "Int64")
        self.assertEqual(slices["start_ns"].tolist(), [(START_US + 1000 * n) * 1000 + 1 for n in range(3)])
        self.assertEqual(set(slices["name"]), {"=cmd|<b>é"})

    def test_takes_types_from_the_declarations(self):
        steps = self.small.report("steps", rank=0)
        self.assertEqual(steps["step_us"].tolist(), [500.5] * 3)
        self.assertEqual(steps["counted"].dtype, "boolean")
        self.assertEqual(steps["batch"].dtype, "Int64")
        self.assertTrue(steps["batch"].isna().all())
        empty = self.small.report("collectives")
        self.assertEqual((len(empty), empty["bytes"].dtype, empty["name"].dtype), (0, "Int64", "string"))

    def test_answers_queries(self):
        frame = self.small.sql("-- two\nSELECT count(*) AS n, NULL AS m, 1.5 AS x FROM slices")
        self.assertEqual(list(frame.columns), ["n", "m", "x"])
        self.assertEqual((frame.iloc[0, 0], frame.iloc[0, 2]), (6, 1.5))
        self.assertIs(frame.iloc[0, 1], pd.NA)

    def test_explains_and_predicts(self):
        self.assertEqual(self.demo.findings().loc[0, ["rule", "rank"]].tolist(), ["slow-rank", 5])
        self.assertGreater(self.demo.what_if(without=["loader"])["gain_us"][0], 0)
        self.assertEqual(self.small.what_if({"=cmd*": 0.5})["gain_us"][0], 250.25)
        self.assertEqual(set(self.demo.report("kernels", rank=[1, 2])["rank"]), {1, 2})

    def test_compares(self):
        slower = stepscope.open(write_trace(self.folder / "slower.json", 700.5))
        self.assertEqual(slower.compare(self.small)["delta_us"][0], 200)

    def test_displays_the_summary_as_text(self):
        run = stepscope.open(write_trace(self.folder / "<i>.json", 1))
        self.assertIn("&lt;i&gt;.json", run._repr_html_())

    def test_raises_our_messages(self):
        with self.assertRaisesRegex(stepscope.Error, "No such file"):
            stepscope.open(self.folder / "absent")
        with self.assertRaisesRegex(stepscope.UsageError, "no rank 9"):
            self.demo.report("steps", rank=9)
        with self.assertRaisesRegex(stepscope.UsageError, "nonsense"):
            self.demo.report("nonsense")
        with self.assertRaisesRegex(stepscope.UsageError, "no such table"):
            self.demo.sql("SELECT * FROM absent")

    def test_fails_on_an_unreadable_rank_unless_told_otherwise(self):
        job = self.folder / "job"
        job.mkdir()
        trace = json.loads(write_trace(job / "rank0.json", 5).read_text())
        stated = {"distributedInfo": {"rank": 0, "world_size": 2}}
        (job / "rank0.json").write_text(json.dumps({**stated, **trace}))
        (job / "rank1.json").write_text("")
        with self.assertRaisesRegex(stepscope.Error, "rank1.json"):
            stepscope.open(job)
        with self.assertWarnsRegex(stepscope.ProfileWarning, "rank1.json"):
            self.assertEqual(len(stepscope.open(job, partial=True).report("steps")), 3)


if __name__ == "__main__":
    unittest.main()
