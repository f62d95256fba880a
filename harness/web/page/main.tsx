import { render, type VNode } from "preact";
import { ClassScreen } from "./class/screen.js";
import { listenForKeys } from "./keys.js";
import { enter } from "./navigation.js";
import { Prose } from "./parts.js";
import { inTurn, keepInStep, refresh } from "./server.js";
import { course, current, dialog, message, outage, tour } from "./state.js";
import { EndOfList } from "./student/end-of-list.js";
import { StudentScreen } from "./student/screen.js";
import { TopBar } from "./top-bar.js";

function Page(): VNode {
  return (
    <>
      <TopBar />
      {outage.value && (
        <p class="outage" role="alert">
          <b>Nothing can be saved now. </b>
          <Prose text={outage.value} />
        </p>
      )}
      <Screen />
      <StatusLine />
      <Dialog />
    </>
  );
}

function Screen(): VNode {
  if (!course.value) return <main />;
  if (!current.value) return <ClassScreen all={course.value} />;
  return tour.value.isAtEnd ? (
    <EndOfList all={course.value} />
  ) : (
    <StudentScreen view={current.value} all={course.value} />
  );
}

function StatusLine(): VNode {
  const { tone = "note", text = "Every decision is saved as you make it." } = message.value ?? {};
  return (
    <footer class={tone}>
      <span role="status">
        <Prose text={text} />
      </span>
    </footer>
  );
}

let opened = 0;

/** A new key each time, so that a dialog never starts with the last one's fields. */
function Dialog(): VNode {
  return <div key={dialog.value && ++opened}>{dialog.value}</div>;
}

listenForKeys();
render(<Page />, document.body);
keepInStep();
await inTurn(refresh);
const linked = course.value?.rows.find(({ student }) => `#${encodeURIComponent(student)}` === location.hash);
if (linked) enter(linked.student);
// Ahead of need, so that the first report opens as quickly as the others.
void Promise.allSettled([import("./documents/pdf.js"), import("./documents/word.js")]);
