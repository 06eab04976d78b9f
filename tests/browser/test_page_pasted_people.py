"""A list of people, as it is pasted into the page. Node runs the page's own reader."""

import json
import shutil
import subprocess
from importlib.resources import files

import pytest

from tests.core.exports.tools import lacking

READ = """
import { readFileSync } from "node:fs";
import { namesakes, peopleIn } from "./people.js";
import { readTable } from "./table.js";
function read(text) {
  try {
    const people = peopleIn(readTable(text), ["Day"]);
    const enrolled = [{ learner: "u-19", name: "Kim Park" }];
    const pairs = namesakes(people, enrolled).map(({ person, other }) => [person, other]);
    return { people, asked: pairs.map((pair) => pair.map(({ learner }) => learner)) };
  } catch (problem) {
    return { refusal: problem.detail };
  }
}
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(read)));
"""
ANA, GUS = ("ana@example.org", "Ana Díaz"), ("gus@example.org", "Gus Grant")
BOTH = [(*ANA, None), (*GUS, None)]
IN_COHORTS = [(*ANA, "night"), (*GUS, "Day")]
NAMED = [(name, name, None) for _, name in (ANA, GUS)]

READ_AS = {
    "Ana Díaz\r\n\r\n Gus\u00a0Grant \r\n": NAMED,
    "\ufeffName\n1. Ana Di\u0301az\n2) Gus Grant": NAMED,
    "1\tAna Díaz\t\n2\tGus Grant\t": NAMED,
    "Díaz, Ana\nGrant, Gus": [(name, name, None) for name in ("Díaz, Ana", "Grant, Gus")],
    '"Ana Díaz" <Ana@Example.org>; Gus Grant <mailto:gus@example.org>': BOTH,
    "Ana Díaz - ana@example.org\ngus@example.org (Gus Grant)": BOTH,
    "ana@example.org\tAna Díaz\ngus@example.org\tGus Grant\nANA@example.org\tAna Diaz": BOTH,
    "ana@example.org, gus@example.org.": [(ANA[0], None, None), (GUS[0], None, None)],
    "Staff, March\n\nSurname\tFirst name\tE-mail\tShift\tPhone\n"
    "Díaz\tAna\tana@example.org\tnight\t1\nGrant\tGus\tgus@example.org\tday\t2": IN_COHORTS,
    'sep=;\nName;Email;Cohort\n"Ana\nDíaz";ana@example.org;night\n;;\n'
    "Name;Email;Cohort\nGus Grant;gus@example.org;DAY": IN_COHORTS,
    "| Name | Work email | Team |\n|---|---|---|\n"
    "| Ana Díaz | ana@example.org | night |\n| Gus Grant | gus@example.org | Day |": IN_COHORTS,
    'Employee ID,Name\n="007","Grant, Gus"': [("007", "Grant, Gus", None)],
}
REFUSED = {
    " \n": "Paste the people first",
    "Ana Díaz, Gus Grant, Kim Park": "may be several people",
    "Ana Díaz\tnight\nGus Grant\tday": "Say above each column",
    "Ana Díaz\tStudent\nGus Grant\tStudent": "Say above each column",
    "Ana Díaz,ana@example.org,night\nGus Grant,gus@example.org,day": "Say above each column",
    "Name\tTeam\tShift\nAna Díaz\tA\tnight": "Say above each column",
    "Name,Cohort\nGrant, Gus,day": "Line 2 has more cells",
    "Name\tEmail\nAna Díaz\tana@example": "on line 2, is not a whole email address",
    "Ana Díaz ana@example": "on line 1, is not a whole email address",
    "Gus Grant\nAna Díaz\nGus Grant": "the second time on line 3",
    "Ana Díaz <a@example.org>\nGus Grant <a@example.org>": "is in the list twice",
    "Name\tEmail\nAna Díaz\tana@example.org\nTotal: 1": "Line 3 looks like a total",
    "Ana D\ufffdaz": "damaged",
    "\n".join(f"Learner {number}" for number in range(5001)): "up to 5,000 people",
    "a" * 200_000: "over 200 characters",
    "," * 200_000: "Paste the people first",
}
ASKED = {
    "Gus Grant\ngus grant": [["gus grant", "Gus Grant"]],
    "Ana Díaz\nDiaz, Ana": [["Diaz, Ana", "Ana Díaz"]],
    "Gus Grant\nGus Grant <gus@example.org>": [["gus@example.org", "Gus Grant"]],
    "kim park\nU-19": [["kim park", "u-19"], ["U-19", "u-19"]],
    "u-19\nGus Grant <gus@example.org>\nGus Grant <grant@example.org>": [],
}


@pytest.fixture(scope="module")
def read():
    node = shutil.which("node") or lacking("needs Node on PATH")
    texts = [*READ_AS, *REFUSED, *ASKED]
    output = subprocess.check_output(
        [node, "--input-type=module", "--eval", READ],
        input=json.dumps(texts).encode(),
        cwd=str(files("maxgrad_service") / "static" / "enrolling"),
    )
    return dict(zip(texts, json.loads(output), strict=True))


def short(text):
    return text[:30]


@pytest.mark.parametrize("text", READ_AS, ids=short)
def test_people_are_read_as_they_are_pasted(read, text):
    assert read[text] == {
        "people": [
            dict(zip(("learner", "name", "cohort"), one, strict=True)) for one in READ_AS[text]
        ],
        "asked": [],
    }


@pytest.mark.parametrize("text", REFUSED, ids=short)
def test_what_is_unclear_is_refused_with_its_cause(read, text):
    assert REFUSED[text] in read[text]["refusal"]


@pytest.mark.parametrize("text", ASKED, ids=short)
def test_two_spellings_of_what_may_be_one_person_raise_a_question(read, text):
    assert read[text]["asked"] == ASKED[text]
