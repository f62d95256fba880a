import type { VNode } from "preact";
import { type Command, commands, Key } from "../commands.js";
import { Dialog } from "./dialog.js";

const ITEMS = { keys: ["1 to 9"], label: "Apply a rubric item, or take it off; with Shift, items 10 to 18" };

export function HelpDialog(): VNode {
  const on = (screen: Command["on"]): Command[] => commands.filter((command) => command.on === screen);
  const groups = {
    "A student": [ITEMS, ...on("student")],
    "The class": on("class"),
    Anywhere: on(undefined),
  };
  return (
    <Dialog wide title="Keys">
      <div class="keys">
        {Object.entries(groups).map(([heading, own]) => (
          <section>
            <h3>{heading}</h3>
            {own.map(({ keys, label }) => (
              <p>
                <span>
                  {keys.map((name) => (
                    <Key name={name} />
                  ))}
                </span>
                {label}
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
