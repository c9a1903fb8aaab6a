import { expect, test } from "vitest";
import { namesOf, parseJunit } from "./junit-results.js";

function brief(xml) {
  const tests = parseJunit(xml);
  const names = [...namesOf(tests, (text) => text).values()];
  return tests.map(({ verdict, message }, at) => [names[at], verdict, message].filter(Boolean).join(": "));
}

test("Node's tests differ by their suites alone, one still to do is no failure, and a failure may be only text", () => {
  const suite = (name, body) =>
    `<testsuite name="${name}"><testcase classname="test" name="sends">${body}</testcase></testsuite>`;
  const xml = `<testsuites>${suite("a", "<failure>\n No reply\n at x</failure>")}${suite("b", '<skipped type="todo"/><failure/>')}</testsuites>`;
  expect(brief(xml)).toEqual(["a > sends: fail: No reply", "b > sends: skipped"]);
});

test("reads failures, errors and skips at any depth, and names a test by its class only where it must", () => {
  const xml = `\n<?xml version="1.0"?><testsuites><testsuite name="s"><testsuite name="inner">
    <testcase classname="a" name="same"/><testcase classname="b" name="same"><error message="Boom&#10;at line 2"/></testcase>
    <testcase name="x &gt; y"><skipped message="later"/></testcase>
    <testcase name="noisy"><system-out><![CDATA[<failure/> \x1b[31m]]> &#27;&#x1B;</system-out></testcase>
    <testcase name="twice"><failure/></testcase><testcase name="twice"/>
    </testsuite><error message="Of the suite, and of no test"/></testsuite></testsuites>`;
  expect(brief(xml)).toEqual([
    "a > same: pass",
    "b > same: fail: Boom",
    "x > y: skipped",
    "noisy: pass",
    "twice: fail",
  ]);
});

test("a disabled test of GoogleTest or CTest is skipped, and does not pass", () => {
  const xml = `<testsuite><testcase name="a" status="run"/><testcase name="b" status="notrun" result="suppressed"/>
    <testcase name="c" status="disabled"><system-out>Disabled</system-out></testcase></testsuite>`;
  expect(brief(xml)).toEqual(["a: pass", "b: skipped", "c: skipped"]);
});

test.each([
  ["cut short", '<testsuite><testcase name="a">'],
  ["no XML", "3 passed"],
  ["an entity of its own", '<!DOCTYPE t [<!ENTITY a SYSTEM "file:///x">]><t><testcase name="&a;"/></t>'],
  ["too many tests", `<t>${"<testcase/>".repeat(20_001)}</t>`],
])("refuses a file that is %s", (_what, xml) => {
  expect(() => parseJunit(xml)).toThrow();
});
