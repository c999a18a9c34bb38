"""Doxygen's links, with Doxygen itself as a judge where it is installed."""

import shutil
import subprocess

import pytest

HEADERS = {
    "pump.h": """
        namespace well {
        /// A machine.
        class Machine {
         public:
          /// Start it.
          void StartMotor();
        };
        /// A pump. \\anchor priming_notes
        class Pump : public Machine {
         public:
          /// Stop it.
          void StopMotor();
        };
        class Valve : public vendor::Part {};
        }
        """,
}


def write(sandbox, comment):
    tank = f"""
        /// A tank.
        class Tank {{
         public:
          /// Fill it. {comment}
          void Fill();
          /// How full it is.
          int water_level;
        }};
        """
    return sandbox.write(HEADERS | {"tank.h": tank})


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        (r"\ref well::Pump::StopMoter", ["safe well::Pump::StopMotor"]),
        (r"@copydoc Pump::StartMoter()", ["safe Pump::StartMotor"]),
        (r"\see Tank::Fill(), Pump#Stopmotor", ["safe Pump#StopMotor"]),
        ("Raises #water_levle.", ["safe water_level"]),
        (r"\sa water_top_level", ["unsafe water_level"]),
        (r"\ref Pump::Explode", []),
        ("Calls Pump::StopMotro().", ["safe Pump::StopMotor"]),
        (r"\ref primnig_notes", ["unsafe priming_notes"]),
    ],
)
def test_a_broken_link(sandbox, comment, expected):
    (finding,) = write(sandbox, comment).findings(select=("cross-ref",))
    assert [f"{f.safety.value} {f.edits[0].text}" for f in finding.alternatives()] == expected


@pytest.mark.parametrize(
    "comment",
    [
        r"\ref Pump::StartMotor and \ref priming_notes",
        r"\sa Valve::Open, std::vector::push_bak, vendor_function",
        r"\see Fills are described elsewhere.",
        r"\see https://example.org/#water_levle",
        r"\code #water_levle \endcode and `#water_levle`",
    ],
)
def test_a_link_that_stands(sandbox, comment):
    assert write(sandbox, comment).findings(select=("cross-ref",)) == []


@pytest.mark.skipif(not shutil.which("doxygen"), reason="needs Doxygen")
def test_doxygen_warns_before_the_fix_and_not_after(sandbox):
    def warnings():
        settings = "QUIET=YES\nGENERATE_LATEX=NO\nHAVE_DOT=NO\nOUTPUT_DIRECTORY=../built\n"
        done = subprocess.run(
            ["doxygen", "-"], input=settings, cwd=sandbox.root, text=True, capture_output=True
        )
        return [line for line in done.stderr.splitlines() if "resolve" in line]

    write(sandbox, r"Unlike \ref well::Pump::StartMoter it raises #water_levle.")
    assert warnings()
    sandbox.apply(select=("cross-ref",))
    assert warnings() == []


def test_the_prose_of_a_page_declares_no_name(sandbox):
    write(sandbox, r"\ref Pump::StopMoter").write({"a.md": "See Pump::StopMoter."})
    assert len(sandbox.findings(select=("cross-ref",))) == 1


def test_an_automatic_link_may_name_the_python_counterpart(sandbox):
    header = (
        "struct A {\n/// Unlike wait_for_reply(), it blocks.\nvoid f();\nvoid waitForReply();\n};\n"
    )
    assert len(sandbox.write({"a.h": header}).findings(select=("cross-ref",))) == 1
    sandbox.write({"a.py": "def wait_for_reply(): ...\n"})
    assert sandbox.findings(select=("cross-ref",)) == []


def test_another_case_of_the_first_letter_may_be_another_thing(sandbox):
    header = "class Mill {\n/// See \\ref gearBox.\nvoid Run();\nclass GearBox {};\n};\n"
    findings = sandbox.write({"m.h": header}).findings(select=("cross-ref",))
    assert [next(each.alternatives()).basis for each in findings] == ["near-name"]


def test_the_same_words_outweigh_a_word_less(sandbox):
    header = (
        "enum PumpFlowRate {};\nvoid PumpFlowRateReset();\n/// \\ref PumpResetFlowRate\nvoid f();\n"
    )
    [finding] = sandbox.write({"a.h": header}).findings(select=("cross-ref",))
    [fix] = finding.alternatives()
    assert (fix.basis, fix.edits[0].text) == ("same-words", "PumpFlowRateReset")


@pytest.mark.parametrize(
    ("text", "mended"),
    [("StopMoter", "StopMotor"), ("its StopMoter()", "its StopMotor()"), ("stop", "stop")],
)
def test_the_text_of_a_link_follows_its_target(sandbox, text, mended):
    write(sandbox, rf"\link Pump::StopMoter {text} \endlink").apply(select=("cross-ref",))
    assert rf"\link Pump::StopMotor {mended} \endlink" in sandbox.read("tank.h")
