import { render } from "preact-render-to-string";
import { expect, test } from "vitest";
import { crosswordKind } from "../../harness/judges/crossword/kind.js";
import { FaultGroups } from "../../harness/report/html/class/patterns.js";
import { resultOf } from "./fixtures.js";

test.each([
  ["style", "naming"],
  ["crash", "IndexError"],
])("the topic of a %s fault is shown once", (code, topic) => {
  const html = render(
    FaultGroups({
      results: [resultOf("ada", [{ code, topic, message: "" }])],
      titles: crosswordKind.faultTitles,
    }),
  );
  expect(html.match(new RegExp(topic, "gi"))).toHaveLength(1);
});
